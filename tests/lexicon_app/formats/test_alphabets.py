import re
import unicodedata
from uuid import UUID

import pytest

from lexicon_app.formats.writers import printable
from lexicon_app.formats.writers.alphabets import Alphabet, proposed_alphabet
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Sense


@pytest.mark.parametrize(
    "typed, words",
    [
        ("a n ng ny o", "-a na nó no-o nga Ngo nya oa"),
        ("a aa b", "ab áb abaa áa aab ba"),
        ("A a, N n, Ñ ñ, O o", "ána ano no ña"),
        ("a i/ɨ k", "ia ɨi ik ka"),
        ("k k' a", "kk ka k’k kʼa k'ak a"),
        ("g h", "ɡa ge ha"),
        ("t a", "12 ta a ba ɛ fa"),
    ],
)
@pytest.mark.parametrize("normal", ["NFC", "NFD"])
def test_words_sort_by_the_letters_as_typed(typed, words, normal):
    ordered = unicodedata.normalize(normal, words).split()
    assert sorted(set(ordered), key=Alphabet(typed).key) == ordered


def test_a_word_stands_under_its_first_letter():
    initials = map(Alphabet("a n ng i/ɨ").initial, ["Ńga", "=na", "ɨ", "zo", "12", "山"])
    assert list(initials) == ["ng", "n", "i", "z", "", ""]


def test_the_proposed_order_keeps_added_letters_beside_their_kin():
    assert proposed_alphabet(["zɔ́ŋɛ", "Ngoña", "fe-ne"], ["ng", "ch"]) == "a e ɛ f n ng ñ ŋ o ɔ z"
    assert proposed_alphabet(["йод", "ёж", "ил", "ba"]) == "д е ж и й л о a b"


def test_a_raised_letter_is_filed_as_the_letter_unless_it_is_listed():
    words = ["ᵐba", "na", "ⁿdaku", "ne", "ᵑɡo"]
    alphabet = Alphabet(proposed := proposed_alphabet(words))
    assert proposed == "a b d e g k m n ŋ o u" and sorted(words, key=alphabet.key) == words
    assert [each.initial("ⁿdaku") for each in (alphabet, Alphabet("n ⁿd"))] == ["n", "ⁿd"]


def test_the_reverse_index_files_a_ligature_as_its_letters():
    senses = [Sense(UUID(int=1), gloss) for gloss in ("oui", "œil", "odeur")]
    page = printable.write(Dictionary("", Languages(), [Headword(UUID(int=2), "ma", "ma", senses)]))
    assert re.findall(">(oui|œil|odeur|Œ œ)<", page.decode())[3:] == ["odeur", "œil", "oui"]
