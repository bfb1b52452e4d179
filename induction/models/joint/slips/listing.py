"""The slips to show the linguist: words that were probably meant as another form."""

import numpy as np

from induction.analysis import Slip
from induction.arrays import Flags, Floats, sigmoid
from induction.corpus import EncodedCorpus
from induction.kernels.substrings import Substrings
from induction.models.joint.constants import Slips
from induction.models.joint.contexts import logit
from induction.models.joint.slips.correction import Pass, Survey
from induction.models.joint.slips.reading import Reading, new_reading, words_of
from induction.models.joint.state import NULL
from induction.models.joint.words import span_keys


def respellings(corpus: EncodedCorpus, reading: Reading) -> Flags:
    """Whether each word's form differs from what was typed."""
    forms, size = reading.forms, len(corpus.phonemes)
    starts = np.append(reading.edges[:-1], size + forms.starts[:-1])
    ends = np.append(reading.edges[1:], size + forms.starts[1:])
    kinds = new_reading(reading.edges, np.append(corpus.phonemes, forms.phonemes), starts, ends).tokens
    return kinds[: len(reading.tokens)] != kinds[len(reading.tokens) + reading.tokens]


def careful_probabilities(corpus: EncodedCorpus, substrings: Substrings, survey: Survey) -> Floats:
    """P(slip) for each word of the first pass. In a careful text, most near misses are other words."""
    reading, edits = survey.first.reading, survey.edits
    keys = span_keys(substrings, reading.edges[:-1], reading.edges[1:])
    evidence = {
        "odds": logit(survey.first.shares, 0.001),
        "edits": edits.anywhere,
        "edits near an end": edits.anywhere - edits.inner,
        "typed so elsewhere": np.log(np.append(1, np.bincount(substrings.ids))[keys]),
        "count": np.log(reading.counts),
        "length": np.log(reading.lengths),
    }
    terms = [weight * evidence[name] for name, weight in Slips.WEIGHTS.items()]
    return sigmoid(Slips.INTERCEPT + np.sum(terms, axis=0))


def list_readings(corpus: EncodedCorpus, reading: Reading) -> dict[tuple[int, int], tuple[str, ...]]:
    words, side = np.flatnonzero(respellings(corpus, reading)), words_of(corpus, reading)
    sentences = side.side.sentence_of(words)
    places = zip(sentences.tolist(), (words - side.side.starts[sentences]).tolist(), strict=True)
    return {place: side.phonemes[form] for place, form in zip(places, side.side.tokens[words], strict=True)}


def list_slips(corpus: EncodedCorpus, read: Pass, probabilities: Floats) -> list[Slip]:
    reading = read.reading
    words = np.flatnonzero(
        (probabilities >= Slips.LEAST) & (read.glosses != NULL) & respellings(corpus, reading)
    )
    words = words[np.argsort(-probabilities[words], kind="stable")][: Slips.MOST_REPORTED]
    sentences = np.searchsorted(corpus.starts, reading.edges[words], side="right") - 1
    starts, ends = (reading.edges[words + side] - corpus.starts[sentences] for side in (0, 1))
    columns = sentences, starts, ends, reading.tokens[words], read.glosses[words] - 1, probabilities[words]
    return [
        Slip(sentence, start, end, _phonemes(corpus, reading, form), corpus.vocabulary[gloss], probability)
        for sentence, start, end, form, gloss, probability in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]


def _phonemes(corpus: EncodedCorpus, reading: Reading, form: int) -> tuple[str, ...]:
    start, end = reading.forms.starts[form : form + 2]
    return tuple(corpus.symbols[symbol] for symbol in reading.forms.phonemes[start:end])
