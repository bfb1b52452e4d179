import pytest

from annotation.consent.erasing import erase_judge
from annotation.speakers.public_names import without_names
from annotation.speakers.roster import add_speaker, update_speaker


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
