"""On Griko, each segmenter scores at least what a full run of its original does."""

import pytest

from benchmarks import corpora
from induction.control import Control
from induction.corpus import Sentence, encode
from induction.options import parse
from induction.registry import load_model
from induction.scores import segmentation_scores
from tests.shared_data import shared


@pytest.mark.parametrize(
    ("name", "options", "boundary_f", "token_f"),
    [
        ("dpseg", {"order": 1}, 59.5, 29.3),
        ("dpseg", {"chains": 1}, 61.8, 32.1),
        ("pyp", {"chains": 1}, 49.7, 16.5),
        ("adaptor", {"chains": 3}, 56.5, 21.3),
    ],
    ids=["dpseg unigram", "dpseg bigram", "pyp", "adaptor"],
)
def test_the_original_is_matched(name, options, boundary_f, token_f):
    shared("corpora")
    corpus = encode([Sentence(sentence.phonemes) for sentence in corpora.sentences("griko")])
    model = load_model(name)
    found = corpus.words(model.run(corpus, parse(model.Options, options), Control()).cuts)
    scores = segmentation_scores(found, [words.split() for _, words in corpora.rows("griko.words")])
    assert 100 * scores["boundary_f"] >= boundary_f
    assert 100 * scores["token_f"] >= token_f
