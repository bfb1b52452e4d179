import unicodedata
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induction.errors import InductionError
from induction.inventory import Inventory
from induction.phonemes import split_phonemes
from induction.reading import detect_reading
from induction.transcription import Transcriber
from induction.translations import glosses, translation_spans, translation_words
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
    texts = lines(name)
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
@given(
    st.lists(st.text("atʃ͡ʰ́ː:?.,' _-K5#()\u00ad", min_size=1, max_size=20), min_size=1, max_size=4),
    st.booleans(),
)
def test_slices_give_back_the_text(texts, ignore_tone):
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    transcriber = Transcriber(detect_reading(texts), Inventory(["at"], ignore_tone=ignore_tone))
    for text in texts:
        count = len(transcriber.phonemes(text))
        assert len(transcriber.offsets(text)) == count
        unspaced = dict.fromkeys(map(ord, f" {transcriber.reading.boundaries}"))
        spelt = "".join(transcriber.slices(text, range(1, count)))
        assert spelt.translate(unspaced) == text.translate(unspaced)


def test_translations_lose_capitals_and_punctuation():
    text = "“L’été, c'est ICI!” हिन्दी"
    assert translation_words(text) == ["l", "été", "c", "est", "ici", "हिन्दी"]
    assert [text[start:end].lower() for start, end in translation_spans(text)] == translation_words(text)


def lines(name, column=1):
    return [
        line.split("\t")[column]
        for line in shared(f"corpora/{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    ]


@pytest.mark.parametrize("name", ["griko", "japhug", "mboshi", "tsez", "europarl", "brent"])
def test_some_spaces_are_told_from_all(name):
    random, whole = Random(0), lines(f"{name}.words")[:1000]
    partial = [
        "".join(word + " " * (random.random() < 0.5) for word in line.split()).strip() for line in whole
    ]
    assert [detect_reading(texts).spacing for texts in (whole, whole[:100], partial)] == [
        "words",
        "words",
        "some",
    ]


def test_short_words_among_spaced_phonemes_are_not_phonemes():
    spaced = lines("mboshi")
    sentences = read(*lines("mboshi.words")[:200], *spaced[200:])
    assert [" ".join(sentence.phonemes) for sentence in sentences] == spaced
    assert not any(sentence.segmented for sentence in sentences[200:])


@pytest.mark.parametrize("name", ["griko", "tsez", "griko.words", "tsez.words"])
@pytest.mark.parametrize("layout", ["‘{}.’", "'{}.'", "{}?!", "¿{}? ", "“{},” ", "({}):"])
def test_real_lines_read_alike_when_capitalised_and_punctuated(name, layout):
    texts = lines(name)[:330]
    marked = [
        layout.format(text[0].upper() + text[1:]) if number % 4 else text for number, text in enumerate(texts)
    ]
    plain = [
        pair
        for pair in zip(read(*marked), read(*texts), texts, strict=True)
        if pair[2][0].upper().lower() == pair[2][0]
    ]
    assert [found for found, _, _ in plain] == [wanted for _, wanted, _ in plain]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["mbì||e a|ò"], "m b ì | | e a | ò"),
        (["ana? bapa? tida? ada", "ini bapa? saya"], "a n a ? b a p a ? t i d a ? a d a"),
        (["ka: ma: ta:", "ni ka: to"], "k a: m a: t a:"),
        (["he'i: ko 8:30", "upe ára", "che róga"], "h e ' i k o 8 3 0"),
        (["Ana tida @@", *["Ini rumah saya yang baru"] * 30], "a n a t i d a @ @"),
        (["m a55 k e21 a55 p o35"], "m a55 k e21 a55 p o35"),
        (["HH AH L OW W ER L D"] * 60, "HH AH L OW W ER L D"),
    ],
)
def test_what_is_a_letter(texts, expected):
    assert phonemes(*texts)[0] == expected


def test_the_linguist_can_overrule_the_guesses():
    reading = detect_reading(["Nala! tida?"], letters="?", keep_case=True)
    assert Transcriber(reading).phonemes("Nala! tida?") == [*"Nalatida?"]


def test_a_definition_gives_its_glosses():
    assert glosses("Tomorrow; other (f.), the next day") == ["tomorrow", "other", "the next day"]


def test_a_listed_word_loses_its_capitals_as_a_text_does():
    transcriber = Transcriber(detect_reading(["İki kedi"]))
    assert [*transcriber.word("İki")] == transcriber.phonemes("İki") == [*"iki"]
