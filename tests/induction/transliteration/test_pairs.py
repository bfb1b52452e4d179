import pytest

from induction.transliteration import prepare_pairs
from induction.transliteration.pairs import split_letters


def prepared(*texts):
    return ["".join(target) for _, target in prepare_pairs((["a"], text) for text in texts)]


def test_capitals_and_punctuation_go():
    assert prepared("“Kalau hujan, Budi  pulang!”", "MEREKA ma'af?") == [
        "kalau hujan budi pulang",
        "mereka ma'af",
    ]


def test_marks_and_capitals_that_stand_inside_words_are_letters():
    assert prepared("Ta:Na ki:.", "Ma:Ni", "Na?a lo:Nu") == ["ta:Na ki:", "ma:Ni", "Na a lo:Nu"]


@pytest.mark.parametrize(
    ("text", "letters"),
    [("bɛ́n̄", ["b", "ɛ́", "n̄"]), ("कि", ["क", "ि"]), ("한", ["\u1112", "\u1161", "\u11ab"])],
)
def test_accents_stay_on_their_letters_while_syllables_come_apart(text, letters):
    assert split_letters(text) == letters
