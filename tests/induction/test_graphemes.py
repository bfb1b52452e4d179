from induction.corpus import Pair, Sentence
from induction.graphemes import in_graphemes
from induction.pipeline import induce


def test_letters_keep_their_accents_and_the_cuts_between_phonemes():
    (sentence,) = in_graphemes([Sentence(["ts", "ɛ́", "mb", "a"], ["x"], [2], True)])
    assert sentence == Sentence(["t", "s", "ɛ́", "m", "b", "a"], ["x"], [3], True)


def test_a_spelling_replaces_the_transcription_unless_it_has_no_letters():
    sentences = [Sentence(["ŋ", "a", "tʃ", "i"], ["x"], [1])] * 3
    spelt, blank, marks = in_graphemes(sentences, ["Nga chi.", "", "..."])
    assert spelt == Sentence([*"ngachi"], ["x"], [3], True)
    assert blank == marks == Sentence([*"ŋatʃi"], ["x"], [1])


def test_a_run_on_graphemes_divides_known_words_alike():
    outcome = induce(
        [Sentence(["ts", "a"], ["x"]), Sentence(["o"], ["y"])],
        options={"graphemes": True},
        known=[Pair(("ts", "a"), "x")],
        spellings=["", "oo"],
    )
    assert ["".join(words) for words in outcome.words] == ["tsa", "oo"]
    assert outcome.corpus.known == (Pair(("t", "s", "a"), "x"),)
