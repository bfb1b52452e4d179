"""From cuts to words with their meanings, through whatever errors the texts have.

A careful text is taken as typed, and its slips are only reported. The words of a noisy one take the forms
that their tokens agree on.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from induction.analysis import Slip
from induction.arrays import Floats
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.kernels.substrings import Substrings
from induction.models.joint.constants import Slips
from induction.models.joint.meanings import Links, Words, link
from induction.models.joint.ranking import Sureness
from induction.models.joint.slips.channels import CAREFUL
from induction.models.joint.slips.correction import correct, survey
from induction.models.joint.slips.listing import careful_probabilities, list_readings, list_slips
from induction.models.joint.slips.reading import as_typed, words_of


class Interpretation(NamedTuple):
    words: Words
    links: Links
    sureness: Sureness
    slips: list[Slip]
    readings: dict[tuple[int, int], tuple[str, ...]]


def interpret(
    corpus: EncodedCorpus,
    sentences: int,
    substrings: Substrings,
    boundaries: Floats,
    cut: Callable[[EncodedCorpus, Control], Floats],
    control: Control,
) -> Interpretation:
    """The corpus has this many sentences, and then its known words. `cut` gives a corpus's P(boundary)."""
    reading = as_typed(corpus, boundaries > 0.5)
    words = words_of(corpus, reading)
    links, everywhere = link(corpus, words, control.part(0, 0.3)), np.ones(len(reading.tokens))
    typed = Interpretation(words, links, Sureness(boundaries, everywhere, everywhere > 0), [], {})
    if len(corpus.symbols) > Slips.MOST_SYMBOLS:
        return typed
    found = survey(corpus, sentences, reading, links, control.part(0.3, 0.4))
    careful = found.first.reading.spread(corpus, found.channels) == CAREFUL
    slips = list_slips(corpus, found.first, careful * careful_probabilities(corpus, substrings, found))
    if careful.all():
        return typed._replace(slips=slips)

    last, spellings, boundaries = correct(corpus, reading, found.channels, cut, control.part(0.4, 0.9))
    words, careful = words_of(corpus, last.reading), last.reading.spread(corpus, found.channels) == CAREFUL
    slips += list_slips(corpus, last, ~careful * last.shares * spellings)
    slips = sorted(slips, key=lambda slip: -slip.probability)[: Slips.MOST_REPORTED]
    # The last pass has the last word on the cuts, and the search before it says how sure they are.
    sureness = Sureness(0.52 * last.reading.cuts + 0.48 * boundaries, spellings, careful)
    links = link(corpus, words, control.part(0.9, 1))
    return Interpretation(words, links, sureness, slips, list_readings(corpus, last.reading))
