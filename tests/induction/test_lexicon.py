from induction.analysis import Candidate
from induction.lexicon import extract


def kept(pairs, **filters):
    candidates = [Candidate(form, gloss, len(form), 1.0, 1.0, 0.5) for form, gloss in pairs]
    return [(entry.form, entry.gloss) for entry in extract(candidates, **filters)]


def test_short_forms_go_and_the_order_stays():
    pairs = [("zu", "to"), ("a", "the"), ("ab", "off")]
    assert kept(pairs) == [("zu", "to"), ("ab", "off")]
    assert kept(pairs, min_phonemes=1) == pairs


def test_a_form_keeps_five_glosses_and_a_gloss_five_forms():
    glosses = [("ab", gloss) for gloss in "abcdefg"]
    forms = [(form * 2, "the") for form in "abcdefg"]
    assert kept(glosses + forms) == glosses[:5] + forms[:5]


def test_a_dropped_entry_uses_up_no_place():
    pairs = [("a", "x"), ("ab", "x"), ("ab", "y"), ("cd", "y")]
    assert kept(pairs, max_glosses=1, max_forms=1) == [("ab", "x"), ("cd", "y")]
