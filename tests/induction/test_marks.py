"""What is speech in a transcription, and what the inventory makes of it."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induction.composing import nfc
from induction.inventory import Inventory
from induction.phonemes import split_phonemes
from induction.reading import Reading, detect_reading
from induction.transcription import Transcriber

OTHERS = ["nala bori wanu", "sepa kimo tesu", "sepa bori luma"]


def shown(text, others=(), inventory=None, hand_cuts=None, **choices):
    """The phonemes, with a slash at each known cut."""
    transcriber = Transcriber(detect_reading([text, *others], **choices), inventory)
    sentence = transcriber.sentence(text, hand_cuts=hand_cuts)
    return " ".join("/ " * (place in sentence.cuts) + item for place, item in enumerate(sentence.phonemes))


@pytest.mark.parametrize(
    "spaced",
    [
        *("k̲' a x̱ʼ i", "ḵ' a ṭʼ u", "ǀʼ a ǂʼ i", "a ⁿʃ a ⁿr a", "ᶬf u ᵑǂ a ᶢǃ u", "ʰk a ˀm a ʰt a"),
        *("k a· l· a", "tʰ r a tⁿ a", "kʷʰ l á ⁿd a"),
    ],
)
def test_phonemes_stay_whole(spaced):
    assert split_phonemes(spaced.replace(" ", "")) == unicodedata.normalize("NFC", spaced).split()


@pytest.mark.parametrize("layout", ["n a # k i # t u", "# n a # k i # t u #", "na#ki#tu", "na # ki # tu"])
@pytest.mark.parametrize("mark", "#|_/")
def test_boundaries_are_boundaries(layout, mark):
    text = layout.replace("#", mark)
    transcriber = Transcriber(detect_reading([text, text.replace("k", "s")]))
    sentence = transcriber.sentence(text)
    assert (sentence.phonemes, sentence.cuts, sentence.segmented) == ([*"nakitu"], [2, 4], True)
    assert transcriber.slices(text, sentence.cuts) == ["na", "ki", "tu"]
    assert transcriber.cuts(sentence.phonemes, text.replace(" ", "").split(mark)) == [2, 4]


def test_marks_between_phrases_leave_the_words_to_the_model():
    text = " | ".join([" ".join("nalaboriwanusepa")] * 2)
    sentence = Transcriber(detect_reading([text])).sentence(text)
    assert (sentence.cuts, sentence.segmented) == ([16], False)


def test_a_click_and_a_vowel_are_no_boundaries():
    assert shown("t a | a m", ["| u i k a", "s a | o"]) == "t a | a m"
    assert shown("D 6 k # z", ["y u s i D I s", "l U k & t I t", "w A t s D & t"]) == "D 6 k # z"
    assert shown("n a # k i", letters="#") == "n a # k i"


@pytest.mark.parametrize(
    "remark", ["xxx", "(laughs)", "[AUDIENCE]", "(0.5)", "((both laugh))", "{noise}", "<cough>", "[a (b) c]"]
)
def test_a_remark_gives_no_phonemes_and_stays_in_the_text(remark):
    text = f"nala {remark} tesu"
    transcriber = Transcriber(detect_reading([text, *OTHERS]))
    sentence = transcriber.sentence(text)
    assert sentence == transcriber.sentence("nala tesu")
    assert transcriber.slices(text, [4]) == [f"nala {remark.replace(' ', '')}", "tesu"]
    assert transcriber.cuts(sentence.phonemes, text.split()) == [4]
    assert shown(f"n a {remark} t e", ["s e p a k i m o"]) == "n a t e"


def test_brackets_hold_speech_where_the_file_or_the_linguist_says_so():
    assert shown("<nala> yit(a)", OTHERS) == "n a l a / y i t a"
    assert shown("[nala tu]", ["[sepa kimo]", "[bori luma]"]) == "n a l a / t u"
    assert shown("ka (tu) [cough] mi", OTHERS, remarks="[") == "k a / t u / m i"
    assert shown("ka <nala> mi", OTHERS, remarks="<>") == "k a / m i"


def test_signs_are_letters_only_in_sampa():
    assert shown("tɛ̃_mo >ka+tu", OTHERS) == "t ɛ̃ m o / k a t u"
    assert shown("t_h{tSi", ["b_<@Nk{", "mEn}S"]) == "t_h { t S i"


def test_a_reading_that_was_stored_without_remarks_keeps_its_bracketed_speech():
    assert Transcriber(Reading("words")).phonemes("ka (tu)") == [*"katu"]


@pytest.mark.parametrize("mark", "\u200e\u200f\u00ad\u200d\u2060\u202a")
def test_invisible_marks_vanish_even_inside_a_phoneme(mark):
    text = f"{mark}t{mark}ʰan{mark}ga {mark} mi"
    assert shown(text, OTHERS, Inventory(["ng"])) == "tʰ a ng a / m i"
    assert shown(text, OTHERS, hand_cuts=[text.index("g")]) == "tʰ a n / g a m i"


def test_a_multigraph_reaches_over_no_break():
    ng = Inventory(["ng"])
    assert shown("makan gula tanga", OTHERS, ng) == "m a k a n / g u l a / t a ng a"
    assert shown("makangula", inventory=ng, hand_cuts=[5]) == "m a k a n / g u l a"
    assert shown("a n # g a # n g a", inventory=ng) == "a n / g a / ng a"
    assert shown("an,ga", inventory=ng) == "a n g a"
    assert Transcriber(Reading(), ng).hand_cuts("makangula", ["makan", "gula"]) == [5]


@pytest.mark.parametrize("listed", ["ng", "nɡ"])
def test_a_merge_reaches_multigraphs_and_longer_symbols(listed):
    assert shown("nganɡagʷa", inventory=Inventory([listed], {"g": "ɡ"})) == "nɡ a nɡ a ɡʷ a"
    assert shown("nganɡa", inventory=Inventory([listed], {"g": "ɡ", listed: "ŋ"})) == "ŋ a ŋ a"
    assert shown("nkanca", inventory=Inventory(["nk"], {"c": "k"})) == "nk a nk a"


@pytest.mark.parametrize("ignore_tone", [False, True])
def test_a_profile_is_applied_once(ignore_tone):
    inventory = Inventory(["nj"], {"y": "j", "j": "dʒ", "nj": "ɲ"}, ignore_tone)
    transcriber = Transcriber(Reading(), inventory)
    phonemes = transcriber.phonemes("yajanyanja")
    assert phonemes == ["j", "a", "dʒ", "a", "n", "j", "a", "ɲ", "a"] == [*transcriber.typed("yajanyanja")]
    assert transcriber.word("jadʒa") == ("j", "a", "dʒ", "a")
    for words in (["ja", "dʒanjaɲa"], ["ya", "janyanja"]):
        assert transcriber.cuts(phonemes, words) == [2]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text("\u0301\u0323\u0344\u0f73\u034f\u093e", min_size=20, max_size=90), min_size=2))
def test_piles_of_marks_compose_as_python_composes_them(piles):
    text = "a".join(piles)
    assert nfc(text) == unicodedata.normalize("NFC", text)


def test_python_gets_a_pile_of_marks_in_order(monkeypatch):
    given, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: given.append(text) or normalize(form, text)
    )
    assert len(nfc("x" + "\u0301\u0323" * 500)) == 1001
    assert max(given, key=len) == "x" + "\u0323" * 500 + "\u0301" * 500


def test_a_hand_cut_parts_letters_that_would_make_one_phoneme():
    assert shown("taⁿʃa", hand_cuts=[3]) == "t aⁿ / ʃ a"
    assert shown("aḵ'a", hand_cuts=[2]) == "a ḵ / ' a"
    assert shown("tʰa", hand_cuts=[1]) == "tʰ / a"
