import pytest

from induction.lemmas import lemma_key, lemmatiser
from induction.translations import clean_gloss, wordings

TRANSLATIONS = [
    "Don't go, I said. The mother-in-law is Ali's.",
    "Water is good. Aujourd'hui il boit l'eau.",
    "“Go to father’s house,” said Ali.",
    "THE WATER IS COLD",
    "I'm here",
]


@pytest.mark.parametrize(
    "gloss",
    [
        "don't go",
        "I",
        "I'm",
        "mother-in-law",
        "Ali",
        "aujourd'hui",
        "l'eau",
        "father’s house",
        "water",
        "unseen",
    ],
)
def test_a_gloss_is_worded_as_the_translations_write_it(gloss):
    assert wordings(TRANSLATIONS)(clean_gloss(gloss)) == gloss


def test_a_lemma_has_the_key_of_its_inflections():
    key = lemma_key("en-GB")
    assert key("Cats") == key("cats") == key("cat") != key("dog")
    assert key("laid") == key(lemmatiser("en")("laid"))
    assert key("Mothers-in-law") == key("mother in law")


def test_a_language_without_lemmas_keeps_its_word_forms():
    assert lemmatiser("tpi")("cats") == "cats" and lemma_key("")("Cats!") == "cats"
