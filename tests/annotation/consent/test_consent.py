import re
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.urls import reverse

from annotation.agreement.figures import agreement
from annotation.consent.withdrawing import withdraw_voice
from annotation.judging import inbox
from annotation.judging.deck import next_cards
from annotation.judging.sessions import create_session
from annotation.judging.tables import judgments_csv
from annotation.models import Judgment
from annotation.speakers.roster import add_speaker, speaker_for
from annotation.speakers.spoken_words import audio_of, save_word
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.models import Alteration, Utterance
from lexicon_app.runs.lifecycle import remove_run
from lexicon_app.texts.imports import import_file, import_records
from lexicon_app.texts.recordings import add_recordings
from lexicon_app.texts.uploads import hold_upload
from tests.planted import sound

pytestmark = pytest.mark.usefixtures("entries")


@pytest.fixture(params=["text", "voice"])
def story(request, project):
    return request.param, project.corpora.get(name="story.tsv").pk if request.param == "text" else "voice-2"


def test_withdrawn_sentences_take_their_own_words_with_them(project, change, story, entries, speakers, judge):
    for speaker in speakers[:2]:
        judge(speaker, entries[10], "correct", corrected_gloss="hidden")

    def traces():
        places = [export(project, "csv"), judgments_csv(project), repr(next_cards(speakers[2])).encode()]
        return [b"zandu" in place for place in places], agreement(project).judged

    assert traces() == ([True] * 3, 1)
    change("withdraw", *story)
    assert traces() == ([False] * 3, 0)
    assert project.current_run.words.count() == 10
    assert list(project.entries.listed()) == entries[:10]
    change("restore", *story)
    assert traces() == ([True] * 3, 1)
    assert (project.entries.listed().count(), project.current_run.words.count()) == (13, 12)


def test_words_come_back_even_if_their_run_was_removed_meanwhile(
    project, change, story, entries, speakers, judge
):
    judge(speakers[0], entries[10], "correct")
    change("withdraw", *story)
    remove_run(project.current_run)
    change("restore", *story)
    assert list(project.entries.listed()) == [entries[10]]


def test_a_withdrawal_stops_a_run_that_has_read_the_text(project, change, story):
    run = project.runs.create(number=2, status="running")
    change("withdraw", *story)
    run.refresh_from_db()
    assert run.status == "cancelled"


def test_a_withdrawn_judge_is_gone_until_brought_back(project, change, entries, speakers, judge):
    entry = entries[0]
    judge(speakers[0], entry, "correct")
    judge(speakers[1], entry, "incorrect", corrected_gloss="face")
    save_word(entry, speaker=speakers[1], upload=sound())

    def traces():
        entry.refresh_from_db()
        found = (
            agreement(project).pairs,
            audio_of(entry),
            b"face" in export(project, "csv") + judgments_csv(project),
        )
        return entry.status, list(map(bool, found))

    change("withdraw", "judge", speakers[1].pk)
    assert traces() == ("confirmed", [False] * 3)
    change("restore", "judge", speakers[1].pk)
    assert traces() == ("disputed", [True] * 3)


@pytest.mark.django_db(transaction=True)
def test_erasing_sentences_deletes_their_files_and_no_judgment(
    project, change, story, entries, speakers, judge
):
    kept, erased = add_recordings(project, [sound("t0.wav"), sound("s0.wav", pitch=220)])
    stored = [kept.file.name, erased.file.name, project.corpora.get(name="story.tsv").file.name]
    judge(speakers[0], entries[10], "correct")
    assert "that you downloaded" in change("erase", *story)
    assert [default_storage.exists(name) for name in stored] == [True, False, False]
    assert (Utterance.objects.count(), Judgment.objects.count()) == (10, 1)
    change("withdraw", "voice", "voice-1")
    change("restore", "voice", "voice-1")
    assert list(project.entries.listed()) == entries[:10]
    database = Path(connection.settings_dict["NAME"])
    assert not any(b"hopi" in file.read_bytes() for file in database.parent.glob(f"{database.name}*"))


@pytest.mark.django_db(transaction=True)
def test_erasing_a_judge(project, change, entries, speakers, judge):
    judge(speakers[0], entries[0], "correct")
    judge(speakers[1], entries[0], "incorrect", corrected_gloss="face")
    save_word(entries[0], speaker=speakers[1], upload=sound())
    stored = speakers[1].spoken_words.get().file.name
    change("erase", "judge", speakers[1].pk)
    assert [each.speaker for each in Judgment.objects.all()] == speakers[:1]
    assert (project.entries.count(), project.entries.listed()[0].status) == (12, "confirmed")
    assert not default_storage.exists(stored)


def test_erasing_sentences_discards_only_the_waiting_files_that_hold_them(project, change, story):
    header = "transcription\ttranslation\tspeaker\n"
    rows = {
        "copy.tsv": "zandumata\tsecret eye\t\nhopizandu\tspirit secret\t\n",
        "other.tsv": "benuwuli\thouse rain\tvoice-1\n",
        "same voice.tsv": "sipolawe\tchild river\tvoice-2\n",
    }
    for name, text in rows.items():
        hold_upload(project, name, (header + text).encode())
    change("erase", *story)
    kept = ["other.tsv", "same voice.tsv"] if story[0] == "text" else ["other.tsv"]
    assert list(project.uploads.values_list("name", flat=True)) == kept


@pytest.mark.parametrize("action", ["erase", "withdraw"])
def test_a_withdrawn_text_takes_its_waiting_version_with_it(project, site, change, action):
    corpus = import_file(project, name="tale.tsv", data=b"benuwuli\thouse rain\nsipolawe\tchild river").corpus
    hold_upload(project, "tale.tsv", b"zandumata\tsecret eye\nhopizandu\tspirit secret")
    change(action, "text", corpus.pk)
    site.post(f"/projects/{project.pk}/texts/{corpus.pk}/remove/")
    assert not project.uploads.exists()


def test_a_withdrawn_texts_distant_version_is_not_shown_in_its_preview(project, site, change):
    rows = "zandumata\tsecret eye\nbenuwuli\thouse rain\nsipolawe\tchild river"
    change("withdraw", "text", import_file(project, name="tale.tsv", data=rows.encode()).corpus.pk)
    upload = hold_upload(project, "tale.tsv", b"zandumata\tsecret eye\nhopi\tspirit\ntoka\tstone\nmiru\tsun")
    page = site.get(f"/projects/{project.pk}/texts/preview/{upload.pk}/").text
    assert "may be a version of “tale.tsv”" in page and "secret" not in page


def test_an_erased_member_is_not_enrolled_again_and_their_number_is_not_reused(
    project, change, site, member, signed_in, api_for, session, entries
):
    user = member("colleague", "speaker")
    erased = speaker_for(user.memberships.get())
    change("erase", "judge", erased.pk)
    for route in ("speakers", "new_session", "consent"):
        assert "colleague" not in site.get(reverse(route, args=[project.pk])).text
    page = signed_in(user).get(reverse("judge", args=[project.pk]), follow=True)
    assert page.status_code == 410
    assert "Your answers have been erased" in page.text and "new code" not in page.text
    verdict = {"entry": entries[0].uuid, "verdict": "correct"}
    assert api_for(user).post(f"/api/v1/projects/{project.pk}/judgments/", verdict).status_code == 400
    assert not project.speakers.filter(name="colleague").exists()
    assert add_speaker(project, name="next").public_name != erased.public_name
    back = {"action": "restore", "kind": "judge", "id": project.speakers.get(user=user).pk}
    assert site.post(reverse("change_consent", args=[project.pk]), back).status_code == 404


@pytest.mark.parametrize("answer", ["keep", "erase"])
def test_the_owner_is_asked_about_corrections_that_others_judged(
    project, change, site, entries, speakers, judge, answer
):
    adopted = judge(speakers[0], entries[0], "incorrect", corrected_gloss="visage").correction
    judge(speakers[0], entries[1], "incorrect", corrected_gloss="lagoon")
    create_session(project, entries=[adopted])
    judge(speakers[1], adopted, "correct")
    judge(speakers[1], entries[2], "correct")
    url, fields = reverse("erase", args=[project.pk]), {"kind": "judge", "id": speakers[0].pk}
    page = site.get(url, fields).text
    assert ("visage" in page, "lagoon" in page) == (True, False)
    assert site.post(url, fields | {"understood": "on"}).status_code == 400
    change("erase", "judge", speakers[0].pk, adopted=answer)
    kept, exports = answer == "keep", export(project, "csv") + judgments_csv(project)
    assert (b"visage" in exports, b"lagoon" in exports) == (kept, False)
    assert (project.entries.filter(gloss="visage").exists(), Judgment.objects.count()) == (kept, 1 + kept)


def test_an_erased_meaning_leaves_every_form_and_takes_nobodys_recording(
    project, owner, change, entries, speakers, judge
):
    entry, other = entries[0], entries[1]
    project.entries.filter(pk=other.pk).update(sense=entry.sense)
    said = judge(speakers[0], entry, "incorrect", corrected_gloss="visage")
    inbox.handle(said, user=owner, outcome="corrected")
    assert project.entries.filter(gloss="visage").count() == 2
    save_word(said.correction, speaker=speakers[1], upload=sound())
    change("erase", "judge", speakers[0].pk, adopted="erase")
    project.refresh_from_db()
    assert not project.entries.filter(gloss="visage").exists()
    assert f'"{entry.form}","{entry.gloss}"' in export(project, "csv").decode()
    assert audio_of(entry)


@pytest.mark.parametrize("later", [["cheek"], ["cheek", "brow"]])
def test_erasing_a_correction_keeps_the_one_before_it(
    project, owner, change, entries, speakers, judge, later
):
    def shown():
        project.refresh_from_db()
        pairs = project.entries.listed().values_list("form", "gloss", "rank")
        return list(pairs), export(project, "csv")

    first = judge(speakers[0], entries[0], "incorrect", corrected_gloss="visage")
    inbox.handle(first, user=owner, outcome="corrected")
    before = shown()
    for gloss in later:
        said = judge(speakers[1], entries[0], "incorrect", corrected_gloss=gloss)
        inbox.handle(said, user=owner, outcome="corrected")
    change("erase", "judge", speakers[1].pk, adopted="erase")
    assert shown() == before


def test_an_erased_meaning_leaves_the_forms_and_sentences_that_a_later_run_gave_it(
    project, owner, change, entries, speakers, judge
):
    said = judge(speakers[0], entries[0], "incorrect", corrected_gloss="visage")
    inbox.handle(said, user=owner, outcome="corrected")
    said.correction.refresh_from_db()
    project.entries.create(form="mataku", gloss="visage", sense=said.correction.sense)
    project.entries.create(form="rupa", gloss="visage")
    parse = project.current_run.parses.filter(pk=project.current_run.parses.first().pk)
    parse.update(words=f"{entries[0].form} mataku rupa", glosses="visage\tvisage\tvisage")
    change("erase", "judge", speakers[0].pk, adopted="erase")
    assert [entry.form for entry in project.entries.filter(gloss="visage")] == ["rupa"]
    assert parse.get().glosses == "\t\tvisage"


@pytest.mark.parametrize("answer", ["keep", "erase"])
def test_the_owner_is_asked_about_a_spelling_that_was_taken_from_the_inbox(
    project, owner, site, change, entries, speakers, judge, answer
):
    type_spelling(project, entries[0].form, "earlier")
    said = judge(speakers[0], entries[0], "correct", corrected_form="MAHTAH")
    inbox.handle(said, user=owner, outcome="spelling")
    assert (
        "MAHTAH"
        in site.get(reverse("erase", args=[project.pk]), {"kind": "judge", "id": speakers[0].pk}).text
    )
    change("erase", "judge", speakers[0].pk, adopted=answer)
    spelt = ["earlier", "MAHTAH"] if answer == "keep" else ["earlier"]
    assert project.spellings.get(form=entries[0].form).text == spelt[-1]
    assert list(Alteration.objects.filter(field="typed_spelling").values_list("after", flat=True)) == spelt


def test_erasing_needs_an_owner_who_confirms(site, signed_in, member, project, speakers):
    url, fields = reverse("erase", args=[project.pk]), {"kind": "judge", "id": speakers[0].pk}
    assert (
        signed_in(member("linguist", "linguist")).post(url, fields | {"understood": "on"}).status_code == 403
    )
    assert "that you downloaded" in site.get(url, fields).text
    assert site.post(url, fields).status_code == 400
    assert project.speakers.count() == 3


def test_erasing_a_judge_shows_no_word_of_a_withdrawn_text(
    project, owner, site, change, story, entries, speakers, judge
):
    for outcome, typed in [("spelling", "corrected_form"), ("corrected", "corrected_gloss")]:
        inbox.handle(
            judge(speakers[0], entries[10], "correct", **{typed: "HUSH"}), user=owner, outcome=outcome
        )
    url, fields = reverse("erase", args=[project.pk]), {"kind": "judge", "id": speakers[0].pk}
    assert site.get(url, fields).text.count("zandu") == 2
    change("withdraw", *story)
    page = site.get(url, fields).text
    assert "zandu" not in page and "2 hidden with" in page


def test_erasing_a_voice_lists_every_text_that_uses_its_name(project, site):
    for name, size in [("north", 1), ("south", 2)]:
        records = [Record("mata" * (n + 1), speaker="Speaker 1") for n in range(size)]
        import_records(project, name=name, records=records, replace=False)
    page = site.get(reverse("erase", args=[project.pk]), {"kind": "voice", "id": "Speaker 1"}).text
    assert "north: 1 sentence<" in page and "south: 2 sentences" in page and "story.tsv" not in page


def test_consent_is_recorded_with_a_date(site, project, speakers):
    url, fields = (
        reverse("speaker", args=[project.pk, speakers[0].pk]),
        {"name": "speaker-1", "consent": "spoken"},
    )
    site.post(url, fields)
    assert "already a speaker" in site.post(url, fields | {"name": "speaker-2"}).text
    speakers[0].refresh_from_db()
    assert (speakers[0].name, speakers[0].consent, bool(speakers[0].consent_date)) == (
        "speaker-1",
        "spoken",
        True,
    )


@pytest.mark.parametrize("kind", ["text", "voice", "judge"])
def test_going_back_after_erasing_says_so_and_leads_to_the_project(project, site, change, speakers, kind):
    id = {"text": project.corpora.get(name="story.tsv").pk, "voice": "voice-2", "judge": speakers[1].pk}[kind]
    change("erase", kind, id)
    page = site.get(f"/projects/{project.pk}/settings/consent/erase/", {"kind": kind, "id": id})
    assert "removed or erased" in page.text and f'href="/projects/{project.pk}/"' in page.text


def test_a_texts_page_accounts_for_a_withdrawn_voices_sentences(site, project, entries):
    said = Utterance.objects.filter(corpus__project=project, speaker="voice-2")
    corpus = said.first().corpus
    url = reverse("corpus", args=[project.pk, corpus.pk])
    assert "is withdrawn" not in site.get(url).text
    withdraw_voice(project, "voice-2", withdrawn=True)
    assert f"is withdrawn: {said.filter(corpus=corpus).count()}." in site.get(url).text


def test_a_session_counts_no_withdrawn_or_erased_entry(
    project, change, site, api_for, owner, entries, speakers, story
):
    def sizes():
        listed = api_for(owner).get(f"/api/v1/projects/{project.pk}/sessions/").json()["results"]
        index = re.search(r"<td>(\d+)</td>", site.get(reverse("sessions", args=[project.pk])).text)
        page = re.search(r"(\d+) entries", site.get(reverse("session", args=[project.pk, dealt.pk])).text)
        return {listed[0]["size"], int(index[1]), int(page[1])}

    dealt = create_session(project, entries=entries, speakers=speakers)
    for action, size in [("withdraw", 10), ("restore", 12), ("withdraw", 10), ("erase", 10)]:
        change(action, *story)
        assert sizes() == {size}
