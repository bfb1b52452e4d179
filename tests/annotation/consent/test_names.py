"""People's names stay out of exports, unless they choose to be named."""

import io
from zipfile import ZipFile

import pytest

from annotation.consent.withdrawing import withdraw_voice
from annotation.judging.tables import judgments_csv
from annotation.models import Judgment
from annotation.speakers.roster import update_speaker
from lexicon_app.archives.projects import project_stream
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.voices import voice_names

pytestmark = pytest.mark.usefixtures("entries")


@pytest.mark.parametrize("then", ["", "withdraw", "erase"])
def test_a_renamed_judges_earlier_name_stays_out_of_exports(project, change, entries, speakers, judge, then):
    update_speaker(speakers[0], name="Benuli Sipuru")
    import_records(project, name="for Benuli", records=[Record("mata", "eye")], replace=False)
    judge(speakers[1], entries[0], "correct", note="Sipuru agrees")
    update_speaker(speakers[0], name="Elder")
    if then:
        change(then, "judge", speakers[0].pk)
    project.refresh_from_db()
    exports = judgments_csv(project) + export(project, "flextext")
    assert b"Judge 1 agrees" in exports and b"for Voice" in exports
    if then:
        with ZipFile(io.BytesIO(b"".join(project_stream(project)))) as archive:
            exports += b"".join(map(archive.read, archive.namelist()))
    assert b"Benuli" not in exports and b"Sipuru" not in exports


def test_a_name_that_passed_to_another_judge_is_theirs(project, change, entries, speakers, judge):
    update_speaker(speakers[0], name="Benuli")
    update_speaker(speakers[0], name="Elder")
    update_speaker(speakers[1], name="Benuli", named=True)
    judge(speakers[1], entries[0], "correct", note="Benuli agrees")
    assert b"Benuli agrees" in judgments_csv(project)
    change("erase", "judge", speakers[0].pk)
    assert b"Benuli agrees" in judgments_csv(project)


def test_a_voice_can_choose_to_be_named(project, change):
    change("name", "voice", "voice-1")
    assert [name == public for name, public in sorted(voice_names(project).items())] == [True, False]
    change("unname", "voice", "voice-1")
    assert voice_names(project)["voice-1"] != "voice-1"


def test_a_name_stays_out_of_exports_once_it_is_erased(project, change, session, entries, speakers, judge):
    update_speaker(speakers[1], name="Benuli")
    for name, voice in [("for Benuli", "Sipuru"), ("own", "Kemi Talowe")]:
        import_records(project, name=name, records=[Record("mata", speaker=voice)], replace=False)
    project.sessions.update(name="Benuli's morning")
    judge(speakers[0], entries[0], "correct", note="Kemi, Sipuru and Benuli agree")
    for erased in [("judge", speakers[1].pk), ("text", project.corpora.get(name="own").pk)]:
        change("withdraw", *erased, confirmed="1")
        change("erase", *erased)
    assert project.speakers.filter(erased=True) and not project.corpora.filter(name="own")
    project.refresh_from_db()
    exports = judgments_csv(project) + export(project, "flextext")
    assert b"agree" in exports and not any(name in exports for name in (b"Benuli", b"Kemi"))
    assert "Sipuru" in Judgment.objects.get().note


def test_a_removed_texts_voices_stay_out_of_exports(project, session, entries, speakers, judge):
    records = [Record("mata", speaker="Kemi"), Record("kaki", speaker="Oremi")]
    import_records(project, name="own", records=records, replace=False)
    import_records(project, name="for Kemi", records=[Record("mata", speaker="Sipuru")], replace=False)
    entries[0].attestations.create(corpus=(own := project.corpora.get(name="own")), voice="Kemi")
    project.sessions.update(name="After Oremi's story")
    update_speaker(speakers[0], consent_note="Oremi was there")
    judge(speakers[0], entries[0], "correct", note="Kemi and Oremi agree")
    remove_corpus(own)
    project.refresh_from_db()
    exports = judgments_csv(project) + export(project, "flextext")
    assert b"agree" in exports and not any(name in exports for name in (b"Oremi", b"Kemi"))
    assert Judgment.objects.get().note == "Kemi and Oremi agree"
    assert project.speakers.get(pk=speakers[0].pk).consent_note == "Oremi was there"


@pytest.mark.parametrize("way", ["text", "sentence", "label"])
def test_a_voice_that_has_left_the_texts_stays_out_of_later_notes_and_names(
    project, entries, speakers, judge, way
):
    records = [Record("mata", speaker="Kemi"), Record("kaki", speaker="Oremi")]
    own = import_records(project, name="own", records=records).corpus
    if way == "text":
        remove_corpus(own)
    else:
        relabelled = [Record("kaki", speaker="Sipuru")] if way == "label" else []
        import_records(project, name="own", records=[records[0], *relabelled], replace=True)
    import_records(project, name="for Oremi", records=[Record("lulu")])
    judge(speakers[0], entries[0], "correct", note="Oremi agrees")
    project.refresh_from_db()
    exports = judgments_csv(project) + export(project, "flextext")
    assert b"agrees" in exports and b"for Voice" in exports and b"Oremi" not in exports


def test_an_erased_judge_is_not_named_by_sentence_ids(project, change, speakers):
    update_speaker(speakers[1], name="Benuli")
    import_records(project, name="own", records=[Record("mata", "eye", "benuli_017")], replace=False)
    change("withdraw", "judge", speakers[1].pk, confirmed="1")
    change("erase", "judge", speakers[1].pk)
    project.refresh_from_db()
    flex = export(project, "flextext")
    assert b"_017" in flex and b"benuli" not in flex


def test_an_archive_does_not_remember_a_withdrawn_voice_of_a_removed_text(project):
    remove_corpus(import_records(project, name="own", records=[Record("mata", speaker="Oremi")]).corpus)
    withdraw_voice(project, "Oremi", withdrawn=True)
    with ZipFile(io.BytesIO(b"".join(project_stream(project)))) as archive:
        assert not any(b"Oremi" in archive.read(name) for name in archive.namelist())
