import numpy as np
import pytest

from induction.alignment.glossing import gloss
from induction.control import Control
from induction.corpus import CUT, Sentence, encode
from tests.induction.planted import plant


@pytest.mark.parametrize("translated", [1.0, 0.6])
def test_finds_the_planted_glosses_and_links(translated):
    planted = plant(translated=translated)
    analysis = gloss(planted.corpus, planted.cuts, Control())
    links = list(map(tuple, analysis.links.tolist()))
    assert planted.recovered(analysis.candidates) == 1
    assert len(planted.links ^ set(links)) < 0.08 * len(planted.links)
    assert links == sorted(links)
    assert all(planted.sentences[sentence].translation for sentence, _, _ in links)
    assert all(entry.length == len(entry.form) and 0 < entry.confidence < 1 for entry in analysis.candidates)


def test_without_translations_only_the_cuts_come_back():
    planted = plant(20, translated=0)
    analysis = gloss(planted.corpus, planted.cuts, Control())
    assert np.array_equal(analysis.cuts, planted.cuts)
    assert analysis.links.shape == (0, 3)
    assert analysis.candidates == []


def test_glosses_a_word_list():
    corpus = encode([Sentence("mai", ["water"]), Sentence("kuta", ["dog"]), Sentence("mai", ["water"])])
    analysis = gloss(corpus, corpus.given == CUT, Control())
    assert [(entry.form, entry.gloss) for entry in analysis.candidates] == [("mai", "water"), ("kuta", "dog")]
    assert analysis.links.tolist() == [[0, 0, 0], [1, 0, 0], [2, 0, 0]]
