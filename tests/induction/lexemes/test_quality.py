"""Floors on real languages, a few points under what is measured."""

import pytest

from benchmarks import corpora, lexemes
from benchmarks.joint import segmented
from induction.control import Control
from induction.lexemes import find_lexemes
from induction.pipeline import induce
from tests.shared_data import shared


@pytest.mark.parametrize(
    ("name", "given", "floors"),
    [
        ("sanzhi", True, {"new@250": 77, "family_f": 76, "stem@250": 49}),
        ("kurdish", True, {"new@250": 82, "family_f": 72, "stem@250": 59}),
        ("kalamang", False, {"new@250": 62}),
    ],
)
def test_field_corpora(name, given, floors):
    shared(f"corpora/{name}.lexemes.tsv")
    outcome = induce(segmented(name) if given else corpora.sentences(name), control=Control(0))
    scores = lexemes.score(name, find_lexemes(outcome, lexemes.translations(name), language="en"))
    assert {measure: scores[measure] for measure, floor in floors.items() if scores[measure] < floor} == {}
