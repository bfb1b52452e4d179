"""From a corpus to the aligner's sides, and from what it links back to candidates and word links."""

from collections.abc import Sequence

import numpy as np

from induction.alignment.grid import Side
from induction.analysis import Candidate
from induction.arrays import Flags, Floats, Ints, offsets, word_edges
from induction.corpus import EncodedCorpus, spell


def translation_side(corpus: EncodedCorpus) -> Side:
    return Side(corpus.translations, corpus.translation_starts)


def word_side(corpus: EncodedCorpus, cuts: Flags) -> tuple[Side, Ints]:
    """The words that `cuts` marks, and the phoneme at which each begins, with the corpus's end."""
    return Side.of(corpus.words(cuts)), word_edges(cuts)


def word_links(corpus: EncodedCorpus, cuts: Flags, links: Ints) -> Ints:
    """`Analysis.links`, from rows of (phoneme, translation token) that are counted through the corpus."""
    word = np.cumsum(cuts) - 1
    tokens = max(len(corpus.translations), 1)
    words, glosses = np.divmod(np.unique(word[links[:, 0]] * tokens + links[:, 1]), tokens)
    sentence = translation_side(corpus).sentence_of(glosses)
    columns = [sentence, words - word[corpus.starts[sentence]], glosses - corpus.translation_starts[sentence]]
    return np.column_stack(columns).astype(np.int32)


def candidates(
    corpus: EncodedCorpus, spans: Ints, weights: Floats | None = None, by_count: bool = True
) -> list[Candidate]:
    """Count and rank the pairs in rows of (first phoneme, end, first translation token, end).

    Adams et al. rank by joint count. The alternative is P(gloss | form) P(form | gloss) log(1 + count).
    """
    if not len(spans):
        return []
    form_spans, gloss_spans = spans[:, :2], spans[:, 2:]
    forms = [spell([text]) for text in _texts(corpus.symbols, corpus.phonemes, form_spans, "")]
    glosses = _texts(corpus.vocabulary, corpus.translations, gloss_spans, " ")
    form, gloss = Side.of([forms]).tokens, Side.of([glosses]).tokens
    keys = form.astype(np.int64) * len(spans) + gloss
    _, example, pair = np.unique(keys, return_index=True, return_inverse=True)
    count = np.bincount(pair, weights).astype(float)
    # One unseen occurrence of each side keeps a pair that was seen once from looking certain.
    form_count, gloss_count = (np.bincount(ids, weights)[ids[example]] + 1 for ids in (form, gloss))
    association = count**2 / (form_count * gloss_count)
    score = count if by_count else association * np.log1p(count)
    order = np.lexsort([-association, -score])
    columns = example, np.diff(form_spans[example]).ravel(), count, score, np.sqrt(association)
    rows = zip(*(column[order].tolist() for column in columns), strict=True)
    return [Candidate(forms[row], glosses[row], *figures) for row, *figures in rows]


def _texts(names: Sequence[str], tokens: Ints, spans: Ints, gap: str) -> list[str]:
    parts = np.array([name + gap for name in names], dtype=object)[tokens].tolist()
    text, edges = "".join(parts), offsets(map(len, parts))
    return [text[start : end - len(gap)] for start, end in edges[spans].tolist()]


def link_spans(links: Ints, edges: Ints) -> Ints:
    """Rows for `candidates`, from links between the words that begin at `edges` and translation tokens."""
    word, token = links.T
    return np.column_stack([edges[word], edges[word + 1], token, token + 1])
