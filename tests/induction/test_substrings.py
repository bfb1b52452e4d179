from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from induction.corpus import Sentence, encode
from induction.kernels.substrings import UNIQUE, index_substrings, substring_id


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=5), st.integers(1, 2))
def test_equal_substrings_share_an_id_and_rare_or_long_ones_have_none(texts, min_count):
    corpus = encode([Sentence(text) for text in texts])
    index = index_substrings(corpus.phonemes, corpus.starts, 4, min_count)
    spans = [(a, b) for s, e in pairwise(corpus.starts) for a in range(s, e) for b in range(a + 1, e + 1)]
    counts = Counter(corpus.form(*span) for span in spans)
    named = [corpus.form(at, at + length) for at, length in zip(index.where, index.length, strict=True)]
    assert sorted(named) == sorted(form for form in counts if counts[form] >= min_count and len(form) <= 4)
    for span in spans:
        form = corpus.form(*span)
        assert substring_id(index, *span) == (named.index(form) if form in named else UNIQUE)
