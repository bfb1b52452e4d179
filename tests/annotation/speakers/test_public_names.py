import pytest

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.speakers.public_names import without_names
from annotation.speakers.roster import add_speaker, update_speaker
from lexicon_app.formats.documents import Record
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.voices import pseudonym


@pytest.mark.parametrize("longer", ["Talowe (2)", "Talowe Sipuru"])
@pytest.mark.parametrize("named, shown", [(False, "Judge 1"), (True, "Talowe")])
def test_a_whole_name_is_its_bearers_though_it_is_part_of_another(project, longer, named, shown):
    add_speaker(project, name="Talowe", named=named)
    add_speaker(project, name=longer)
    assert without_names(project)(f"Talowe and {longer} (twice)") == f"{shown} and Judge 2 (twice)"


def test_a_name_that_two_share_but_for_its_tones_stays_hidden(project):
    add_speaker(project, name="Tálowe", named=True)
    add_speaker(project, name="Tàlowe")
    assert without_names(project)("ask Talowe") == "ask Judge 2"


@pytest.mark.parametrize("renamed", [False, True])
def test_erasing_a_judge_leaves_what_was_written_of_a_namesake(project, session, renamed):
    first, second = (add_speaker(project, name=name) for name in ("Talowe", "Talowe (2)"))
    if renamed:
        update_speaker(first, name="Oremi")
    project.sessions.update(name="Talowe and Talowe (2)")
    erase_judge(project, second)
    assert project.sessions.get().name == "Talowe and Judge 2"


def record(project, *voices):
    records = [Record("mata", speaker=voice) for voice in voices]
    return import_records(project, name="own", records=records, replace=False).corpus


def test_erasing_a_voice_takes_its_name_out_of_what_others_wrote(project, session, entries, speakers, judge):
    record(project, "Talowe Sipuru", "Oremi Sipuru")
    judgment = judge(speakers[0], entries[0], "correct", note="Talowe says so, not Oremi Sipuru")
    project.sessions.update(name="With Talowe Sipuru")
    erase_voice(project, "Talowe Sipuru")
    judgment.refresh_from_db()
    shown = pseudonym(project, "Talowe Sipuru")
    assert judgment.note == f"{shown} says so, not Oremi Sipuru"
    assert project.sessions.get().name == f"With {shown}"


def test_a_judge_keeps_their_name_when_only_their_voice_is_erased(project, session):
    record(project, "Talowe")
    add_speaker(project, name="Talowe")
    project.sessions.update(name="With Talowe")
    erase_voice(project, "Talowe")
    assert project.sessions.get().name == "With Talowe"


@pytest.mark.parametrize("whole_text", [False, True])
def test_erasing_initials_spares_the_word_that_they_spell(project, session, whole_text):
    text = record(project, "AM")
    project.sessions.update(name="I am with AM")
    if whole_text:
        erase_text(project, text)
    else:
        erase_voice(project, "AM")
    assert project.sessions.get().name == f"I am with {pseudonym(project, 'AM')}"
