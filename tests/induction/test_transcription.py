import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induction.errors import InductionError
from induction.phonemes import split_phonemes
from induction.reading import detect_reading
from induction.transcription import Inventory, Transcriber
from induction.translations import translation_spans, translation_words
from tests.shared_data import shared


def read(*texts, inventory=None, spacing=None):
    transcriber = Transcriber(detect_reading(texts, spacing), inventory)
    return [transcriber.sentence(text) for text in texts]


def phonemes(*texts, **choices):
    return [" ".join(sentence.phonemes) for sentence in read(*texts, **choices)]


@pytest.mark.parametrize(
    "spaced", ["tʰ a t͡ʃ aː̃ m ɛ́", "k' a ' a", "a ⁿd a ˥˩", "t_h i: r\\ @ 6", "m a 5 5", "k͡pʷ ə̃́ ˈ l̥"]
)
def test_phonemes_stay_whole(spaced):
    assert split_phonemes(spaced.replace(" ", "")) == spaced.split()
    assert split_phonemes(unicodedata.normalize("NFD", spaced)) == spaced.split()


@pytest.mark.parametrize(
    ("texts", "spacing"),
    [
        (["d i: z 6 h aU s", "? I C b I n"], "phonemes"),
        (["tɛ́makʰa, bolo.", "makʰa? bolotɛ́"], "none"),
        (["ni hao ma", "wo hen hao"], "words"),
        (["nihaomawohenhaoxiexie nijiaoshenmemingzi"], "some"),
    ],
)
def test_spacing_is_recognised(texts, spacing):
    assert detect_reading(texts).spacing == spacing


@pytest.mark.parametrize(
    ("punctuated", "clean"),
    [
        (["“t ɛ́ m a, k a?”", "k a ʔ a !", "( m a ) — t a ."], ["t ɛ́ m a k a", "k a ʔ a", "m a t a"]),
        (["Tɛ́ma, ka'a?", "¿Ma55ta: bo!"], ["tɛ́maka'a", "ma55tabo"]),
        (["? I C b I n d a:.", "v i: ? a l t?"], ["? I C b I n d a:", "v i: ? a l t"]),
    ],
)
def test_sentence_punctuation_changes_nothing(punctuated, clean):
    assert read(*punctuated) == read(*clean)


def test_sampa_marks_are_letters():
    assert phonemes("?ICbInda:", "vi:?altbIstdu:", "tIda?") == [
        "? I C b I n d a:",
        "v i: ? a l t b I s t d u:",
        "t I d a ?",
    ]


@pytest.mark.parametrize("name", ["brent", "tsez", "japhug", "europarl", "mboshi"])
def test_spaced_corpora_keep_every_symbol(name):
    lines = shared(f"corpora/{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    texts = [line.split("\t")[1] for line in lines]
    assert phonemes(*texts) == texts


def test_segmented_and_unsegmented_sentences_mix():
    spaced, worded, joined = read("ts a ɪ t ʊ ŋ d a s b u x", "das tsaɪt bux", "dasbuxtsaɪt")
    assert not spaced.segmented and not joined.segmented
    assert (worded.phonemes[3], worded.cuts, worded.segmented) == ("ts", [3, 7], True)


def test_spaces_can_be_only_some_boundaries():
    (sentence,) = read("ni haoma", spacing="some")
    assert (sentence.cuts, sentence.segmented) == ([2], False)


def test_inventory_joins_merges_and_drops_tone():
    inventory = Inventory(["mb", "ts"], {"g": "ɡ"}, ignore_tone=True)
    assert phonemes("mbátsʰǐ˥gača55", inventory=inventory) == ["mb a tsʰ i ɡ a č a"]
    assert phonemes("m b á g a", inventory=inventory) == ["mb a ɡ a"]


def test_hand_cuts_outlive_a_change_of_inventory():
    text = "a m b a m b a"
    reading = detect_reading([text])
    cut = Transcriber(reading).offsets(text)[4]
    assert Transcriber(reading, Inventory(["mb"])).sentence(text, hand_cuts=[cut]).cuts == [3]


def test_words_must_spell_the_phonemes():
    transcriber = Transcriber(detect_reading(["t s a ts a"]))
    assert transcriber.cuts(["t", "s", "a", "ts", "a"], ["t", "sa,", "tsa"]) == [1, 3]
    with pytest.raises(InductionError, match="do not spell"):
        transcriber.cuts(["t", "a"], ["ti"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text("atʃ͡ʰ́ː:?.,' _-K5", min_size=1, max_size=20), min_size=1, max_size=4), st.booleans())
def test_slices_give_back_the_text(texts, ignore_tone):
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    transcriber = Transcriber(detect_reading(texts), Inventory(["at"], ignore_tone=ignore_tone))
    for text in texts:
        count = len(transcriber.phonemes(text))
        assert len(transcriber.offsets(text)) == count
        assert "".join(transcriber.slices(text, range(1, count))) == text.replace(" ", "")


def test_translations_lose_capitals_and_punctuation():
    text = "“L’été, c'est ICI!” हिन्दी"
    assert translation_words(text) == ["l", "été", "c", "est", "ici", "हिन्दी"]
    assert [text[start:end].lower() for start, end in translation_spans(text)] == translation_words(text)
