"""From links to ranked entries. The score is a weighted sum of evidence, and the confidence its sigmoid."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induction.analysis import Candidate
from induction.arrays import Flags, Floats, Ints, sigmoid
from induction.corpus import EncodedCorpus, Pair
from induction.loans import loan_probabilities
from induction.models.joint.constants import Ranking
from induction.models.joint.meanings import Links, Words, gloss_types, group, total

Kin = tuple[tuple[str, ...], str]  # a run of a form's phonemes, and the first letters of its gloss


class Sureness(NamedTuple):
    boundaries: Floats  # [N], P(a word starts here)
    spellings: Floats  # [word], from 0 to 1
    careful: Flags  # [word], it is taken as typed


def rank(
    corpus: EncodedCorpus, words: Words, links: Links, sureness: Sureness
) -> tuple[list[Candidate], Flags]:
    """The entries, best first and none of them rejected, and whether each link's pair is one."""
    if not len(links.word):
        return [], np.zeros(0, bool)
    pair = group(words.side.tokens[links.word], gloss_types(corpus, links.start, links.end))
    word, start, end, _ = example = links.select(np.unique(pair, return_index=True)[1])
    counts, form = np.bincount(pair, links.weight).astype(float), words.side.tokens[word]
    vocabulary = np.array(corpus.vocabulary, dtype=object)[corpus.translations]
    spans = zip(form.tolist(), start.tolist(), end.tolist(), strict=True)
    pairs = [Pair(words.phonemes[kind], " ".join(vocabulary[first:last])) for kind, first, last in spans]
    names = [(words.forms[kind], item.gloss) for kind, item in zip(form.tolist(), pairs, strict=True)]

    evidence = _association(corpus, words, example, counts)
    evidence |= _kinship(words, pairs, counts)
    evidence |= _likeness(
        pairs, np.exp(evidence["share of the form"] + evidence["share of the gloss"]), counts
    )
    sure_cuts = _sure_cuts(sureness.boundaries, words.edges)[links.word]
    evidence["sure cuts"] = np.log(np.bincount(pair, links.weight * sure_cuts) / counts + 1e-3)
    evidence["sure spelling"] = sureness.spellings[word] - 1
    careful = np.minimum(np.bincount(pair, links.weight * sureness.careful[links.word]), 1)
    evidence["pair typed carefully"] = _centred(careful / np.minimum(counts, 1))
    evidence["form typed carefully"] = _centred(total(words.side.tokens, sureness.careful)[word] > 0)
    evidence["confirmed"] = _among(names, corpus.known)
    evidence["confirmed relatives"] = _relatives(pairs, corpus.known)
    evidence["rejected relatives"] = _relatives(pairs, corpus.rejected)
    evidence["gloss judged"] = _glossed_alike(pairs, corpus.known) - _glossed_alike(pairs, corpus.rejected)
    scores = np.sum([weight * evidence[name] for name, weight in Ranking.WEIGHTS.items()], axis=0)

    listed = (counts >= Ranking.LEAST) & (_among(names, corpus.rejected) == 0)
    rows = np.flatnonzero(listed)[np.argsort(-scores[listed], kind="stable")]
    figures = np.column_stack([counts, scores, sigmoid(Ranking.SLOPE * scores + Ranking.INTERCEPT)]).tolist()
    entries = [Candidate._make([*names[row], len(pairs[row].phonemes), *figures[row]]) for row in rows]
    return entries, listed[pair]


def _association(corpus: EncodedCorpus, words: Words, example: Links, counts: Floats) -> dict[str, Floats]:
    form, gloss = words.side.tokens[example.word], gloss_types(corpus, example.start, example.end)
    occurrences = np.bincount(corpus.translations)[corpus.translations[example.start]]
    occurrences = np.where(example.end - example.start > 1, total(gloss, counts), occurrences)
    return {
        "count": np.log(np.log1p(counts)),
        "share of the form": np.log(counts / (np.bincount(words.side.tokens)[form] + 0.5)),
        "share of the gloss": np.log(counts / (occurrences + 0.5)),
    }


def _kinship(words: Words, pairs: list[Pair], counts: Floats) -> dict[str, Floats]:
    """What forms with the same stem say. Any run of phonemes may be the stem, so the best one counts."""
    occurrences: Counter[tuple[str, ...]] = Counter()
    for phonemes, count in zip(words.phonemes, np.bincount(words.side.tokens).tolist(), strict=True):
        occurrences.update(dict.fromkeys(_runs(phonemes, Ranking.STEM), count))
    kin = [_kin(pair, Ranking.STEM) for pair in pairs]
    linked: defaultdict[Kin, float] = defaultdict(float)
    for keys, count in zip(kin, counts.tolist(), strict=True):
        for key in keys:
            linked[key] += count
    share, linked_count = np.array(
        [max((linked[key] / (occurrences[key[0]] + 1), linked[key]) for key in keys) for keys in kin]
    ).T
    return {"share of the stem": np.log(share), "count of the stem": np.log1p(linked_count)}


def _runs(phonemes: tuple[str, ...], size: int) -> set[tuple[str, ...]]:
    return {phonemes[start : start + size] for start in range(max(len(phonemes) - size, 0) + 1)}


def _kin(pair: Pair, size: int) -> list[Kin]:
    return [(run, pair.gloss[: Ranking.GLOSS_STEM]) for run in _runs(pair.phonemes, size)]


def _likeness(pairs: list[Pair], association: Floats, counts: Floats) -> dict[str, Floats]:
    """A form far shorter or longer than usual for its gloss is often a fragment or a phrase."""
    ratios = np.log([len(pair.phonemes) / len(pair.gloss) for pair in pairs])
    usual = np.average(ratios, weights=association * np.log1p(counts))
    entries = [
        (*pair, confidence) for pair, confidence in zip(pairs, np.sqrt(association).tolist(), strict=True)
    ]
    return {"unlike lengths": np.abs(ratios - usual), "sounds alike": np.array(loan_probabilities(entries))}


def _centred(evidence: Floats | Flags) -> Floats:
    """So that it moves no confidence where all the texts are alike."""
    return evidence - evidence.mean()


def _sure_cuts(boundaries: Floats, edges: Ints) -> Floats:
    """P(each word has these edges and no cut between them), taking the gaps as independent."""
    agreeing = np.maximum(boundaries, 1 - boundaries)
    return np.multiply.reduceat(agreeing, edges[:-1]) * np.append(agreeing, 1)[edges[1:]]


def _among(names: list[tuple[str, str]], judged: Sequence[Pair]) -> Floats:
    present = {(pair.form, pair.gloss) for pair in judged}
    return np.array([name in present for name in names], float)


def _relatives(pairs: list[Pair], judged: Sequence[Pair]) -> Floats:
    """Whether a judged pair may have the same root on both sides."""
    present = {key for pair in judged if pair.gloss for key in _kin(pair, Ranking.ROOT)}
    return np.array(
        [bool(present) and not present.isdisjoint(_kin(pair, Ranking.ROOT)) for pair in pairs], float
    )


def _glossed_alike(pairs: list[Pair], judged: Sequence[Pair]) -> Floats:
    present = {pair.gloss for pair in judged}
    return np.array([pair.gloss in present for pair in pairs], float)
