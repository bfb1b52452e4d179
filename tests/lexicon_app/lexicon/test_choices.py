"""What glossing a word does to the dictionary, and what is left when the choice goes."""

import pytest

from lexicon_app.errors import UserError
from lexicon_app.lexicon.sense_choices import sense_choices
from lexicon_app.models import WordAnalysis
from tests.grouped import dictionary
from tests.lexicon_app.lexicon.conftest import read


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize(("translation", "form"), [("Budi eats", "makan"), ("fish eaten cat", "dimakan")])
def test_a_rejection_is_named_and_not_overruled(project, gloss, say, translation, form, everywhere):
    say("makan", "eat", "incorrect")
    before = dictionary(project)
    assert sense_choices(project, form=form, gloss="eat")[0].note == "rejected"
    with pytest.raises(UserError, match="rejected"):
        gloss(translation, form, "eat", everywhere=everywhere)
    assert dictionary(project) == before and not WordAnalysis.objects.exists()


def test_everywhere_does_not_settle_a_dispute(project, gloss, say):
    say("makan", "eat", "incorrect")
    say("makan", "eat", "correct", speaker=1)
    assert sense_choices(project, form="makan")[0].note == "disputed"
    with pytest.raises(UserError, match="disputed"):
        gloss("Budi eats", "makan", "eat", everywhere=True)
    assert gloss("Budi eats", "makan", "eat").entry.status == "disputed"


def test_a_form_that_was_rejected_and_corrected_takes_its_sense_and_stays_rejected(project, gloss, say, edit):
    say("besar", "big", "correct")
    edit("besar", form="besaar")
    say("besar", "big", "incorrect")
    gloss("house big", "besar", "big", everywhere=True)
    assert read("child big")[1] == ("besar", "big", "confirmed")
    assert project.entries.get(form="besar", gloss="big").status == "rejected"
