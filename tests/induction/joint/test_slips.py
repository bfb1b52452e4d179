from functools import cache

import numpy as np
import pytest

from induction.control import Control
from induction.corpus import CUT, FREE, Pair, Sentence
from induction.experiments.noise import mishear
from induction.models.joint.slips.edits import AT_EDGE, fill, new_room
from induction.occurrences import occurrences
from induction.pipeline import induce
from tests.induction.planted import plant

PLANTED = plant(600, 60)
QUICK = {"chains": 2, "sweeps": 10}


def misheard(sentences, rate):
    heard = mishear([sentence.phonemes for sentence in sentences], rate, np.random.default_rng(0), None)
    return [
        Sentence(row.phonemes, sentence.translation) for row, sentence in zip(heard, sentences, strict=True)
    ]


def is_right(slip):
    return PLANTED.lexicon.get("".join(slip.reading)) in PLANTED.sentences[slip.sentence].translation


@pytest.fixture(scope="module")
def noisy():
    return induce(misheard(PLANTED.sentences, 0.25), options=QUICK)


def test_the_lexicon_has_the_forms_that_the_tokens_agree_on(noisy):
    assert PLANTED.recovered(noisy.lexicon) > 0.9


def test_the_words_stay_as_typed_and_the_entries_find_them(noisy):
    typed = ["".join(sentence.phonemes) for sentence in misheard(PLANTED.sentences, 0.25)]
    assert ["".join(words) for words in noisy.words] == typed
    entry = noisy.lexicon[0]
    (examples,) = occurrences(noisy, [entry])
    assert len(examples) > 1.5 * sum(entry.form in text for text in typed)


def test_the_slips_of_a_noisy_text_are_right_and_best_first(noisy):
    slips, sentences = noisy.analysis.slips, misheard(PLANTED.sentences, 0.25)
    assert np.mean([*map(is_right, slips[:500])]) > 0.97
    assert [slip.probability for slip in slips] == sorted((slip.probability for slip in slips), reverse=True)
    for slip in slips:
        assert tuple(sentences[slip.sentence].phonemes[slip.start : slip.end]) not in {(), slip.reading}
        assert slip.gloss in sentences[slip.sentence].translation


def test_a_clean_corpus_has_no_slips():
    analysis = induce(PLANTED.sentences, options=QUICK).analysis
    assert (analysis.slips, analysis.readings) == ([], {})


@pytest.mark.parametrize("segmented", [False, True])
def test_one_slip_in_a_careful_text_is_reported_and_left_as_typed(segmented):
    form, gloss = next(pair for pair in PLANTED.lexicon.items() if len(pair[0]) >= 6)
    other = next(iter(PLANTED.lexicon))
    slipped = Sentence(other + form[:3] + "x" + form[4:], [PLANTED.lexicon[other], gloss])
    sentences = PLANTED.segmented() if segmented else PLANTED.sentences
    slipped = slipped._replace(cuts=[len(other)] * segmented, segmented=segmented)
    analysis = induce([*sentences, slipped], options=QUICK).analysis
    assert [slip[:5] for slip in analysis.slips] == [(600, len(other), len(other + form), tuple(form), gloss)]
    assert not analysis.readings


def test_a_careful_part_outvotes_a_recogniser_that_always_mishears_a_word():
    form, gloss = next(pair for pair in list(PLANTED.lexicon.items())[8:] if len(pair[0]) >= 6)
    rest = [
        row._replace(phonemes=list("".join(row.phonemes).replace(form, form[:2] + form[3:])))
        if number % 3
        else row
        for number, row in enumerate(PLANTED.sentences[150:])
    ]
    outcome = induce(PLANTED.sentences[:150] + misheard(rest, 0.2), options=QUICK)
    assert next(entry.form for entry in outcome.lexicon if entry.gloss == gloss) == form
    assert 145 <= min(sentence for sentence, _ in outcome.analysis.readings) <= 155


def test_given_cuts_known_words_and_progress_hold_in_a_noisy_text():
    sentences, reports = misheard(PLANTED.sentences[:300], 0.2), []
    sentences[0] = sentences[0]._replace(cuts=[1, 2], segmented=True)
    sentences[1] = sentences[1]._replace(cuts=[1])
    sentences[2] = Sentence("ta" * 40, ["gloss1"], segmented=True)
    control = Control(report=lambda _, done: reports.append(done))
    outcome = induce(sentences, options=QUICK, control=control, known=[Pair(tuple("tatu"), "gloss2")])
    given = outcome.corpus.given
    assert outcome.analysis.readings
    assert (outcome.analysis.cuts == (given == CUT))[given != FREE].all()
    assert np.diff(reports).min() > -1e-9


def test_the_likelihood_sums_every_alignment():
    channel, form, typed = np.random.default_rng(0).random((4, 4)), (0, 1, 2, 1), (1, 1, 0)

    @cache
    def slow(j, t):
        total = float((j, t) == (len(form), len(typed)))
        if t < len(typed):
            total += channel[typed[t], -1] * (1 if 0 < j < len(form) else AT_EDGE) * slow(j, t + 1)
        if j < len(form):
            total += channel[-1, form[j]] * slow(j + 1, t)
        if j < len(form) and t < len(typed):
            total += channel[typed[t], form[j]] * slow(j + 1, t + 1)
        return total

    assert fill(np.int32(form), np.int32(typed), channel, new_room()) == pytest.approx(slow(0, 0))


def test_sentences_of_a_careful_text_stay_as_typed_among_those_of_a_noisy_one():
    noisy = [sentence._replace(text=7) for sentence in misheard(PLANTED.sentences, 0.2)]
    mixed = [noisy[number] if number % 3 else row for number, row in enumerate(PLANTED.sentences)]
    mixed[0] = mixed[0]._replace(phonemes=["x", *mixed[0].phonemes[1:]])
    readings = induce(mixed, options=QUICK).analysis.readings
    assert {sentence % 3 for sentence, _ in readings} == {1, 2}
