"""From stems to families: the word types of one lexeme.

Words with one stem and one best term make a seed. Each word is then weighed against the seeds that it
resembles, which joins stems that alternate or were transcribed differently, and parts chance likenesses.
"""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.lexemes.spans import EDIT, Forms, Matches
from induction.lexemes.stems import Stems
from induction.lexemes.tables import association, best_of, distinct, join, renumber, summed
from induction.lexemes.text import UNKNOWN, Text
from induction.lexemes.weights import Evidence

_LIKELY = 0.5
_VARIATION = 0.2  # the share of its phonemes in which two transcriptions of a word may differ
_KNOWN_FIRST = 100  # added to a known seed's strength, so that every relative meets it
_WEAKEST = -5.0  # of a seed's strength


class Seeds(NamedTuple):
    head: Ints  # the word most linked to the term
    term: Ints
    strength: Floats
    size: Ints  # in word types
    of_word: Ints  # [word type], or -1 for one with no link


class Kinship(NamedTuple):
    """Pairs of a word and a seed that it may belong with."""

    seeds: Seeds
    word: Ints
    seed: Ints
    evidence: Evidence
    sure: Flags  # it is a variant transcription of the seed's head, or an inflection of a known head


class Families(NamedTuple):
    of_word: Ints  # [word type]
    pull: Floats  # [word type], the highest probability that it belongs to another family


def find_kinship(text: Text, forms: Forms, stems: Stems) -> Kinship:
    groups = renumber(forms.spans.string[stems.span])
    seeds = _seeds(text, forms, groups)
    word, seed = _pairs(text, forms, stems, seeds)
    stem = stems.span[seeds.head[seed]]
    found = forms.match(stem, word)
    alike = (found.shared >= 2) | (found.cost == 0) | (forms.spans.size[stem] - found.cost / EDIT >= 2)
    alike &= found.shared > 0
    word, seed, found = word[alike], seed[alike], Matches(*(column[alike] for column in found))
    head = seeds.head[seed]
    whole = forms.match(forms.spans.firsts[head] + forms.spans.lengths[head] - 1, word)
    evidence = _likeness(forms, stems, word, head, found, whole)
    evidence |= _meaning(text, groups, seeds, word, seed)
    shared = forms.spans.at(word, found.in_word, found.in_word + found.shared)
    _, _, holders = distinct(seed, forms.spans.string[shared])
    together = evidence["together"]
    evidence["others with that stretch together"] = (
        np.bincount(holders, together)[holders] - together + 0.3
    ) / np.bincount(holders)[holders]
    evidence["shared with the stem and together"] = evidence["shared with the stem"] * together
    variant = evidence["same term"] & _nearly_same(forms, word, head, whole)
    inflection = (text.owners[head] != UNKNOWN) & _share_a_stem(forms, stems, word, head, whole)
    inflection &= evidence["like term"] | (evidence["linked"] > _LIKELY)
    return Kinship(seeds, word, seed, evidence, variant | inflection)


def _share_a_stem(forms: Forms, stems: Stems, word: Ints, head: Ints, whole: Matches) -> Flags:
    """The head holds nearly all of the word's stem, or the word nearly all of the head."""
    size = np.minimum(forms.spans.size[stems.span[word]], forms.spans.lengths[head])
    return whole.shared >= np.maximum(size - 1, np.clip(size, 2, 3))


def _nearly_same(forms: Forms, word: Ints, head: Ints, whole: Matches) -> Flags:
    lengths = forms.spans.lengths
    cost = whole.cost + EDIT * (lengths[word] - whole.end + whole.start)
    return cost <= EDIT * _VARIATION * np.minimum(lengths[word], lengths[head])


def _seeds(text: Text, forms: Forms, groups: Ints) -> Seeds:
    word, term, weight = text.linked
    counts, term_counts = text.word_counts, text.term_counts
    pooled = text.linked.pooled(groups).at(groups[word], term)
    by_stem = association(pooled, np.bincount(groups, counts)[groups[word]], term_counts[term])
    alone = association(weight, counts[word], term_counts[term])
    best = best_of(word, np.log(weight / counts[word]) + 0.7 * by_stem + 0.3 * alone, len(counts))
    word, term, weight = text.linked.select(best[best >= 0])
    # Known lexemes are never joined, so each has seeds of its own.
    _, terms, seed = distinct(distinct(groups[word], text.owners[word] + 1)[2], term)
    head = word[best_of(seed, weight - 1e-3 * forms.spans.lengths[word], len(terms))]
    links = summed(seed, weight)
    strength = association(links, np.bincount(seed, counts[word]), term_counts[terms]) + 0.5 * np.log(links)
    of_word = np.full(len(counts), -1)
    of_word[word] = seed
    return Seeds(head, terms, np.maximum(strength, 2 * _WEAKEST), np.bincount(seed), of_word)


def _pairs(text: Text, forms: Forms, stems: Stems, seeds: Seeds) -> tuple[Ints, Ints]:
    """A word meets the best few seeds whose stem it holds or nearly holds, and those of each of its terms."""
    spans, stem = forms.spans, stems.span[seeds.head]
    strength = seeds.strength + _KNOWN_FIRST * (text.owners[seeds.head] != UNKNOWN)
    clipped = np.where(spans.size[stem] >= 4, spans.string[stem - 1], -1)
    long = spans.size >= 2
    routes = [
        (spans.word[long], join(spans.string[long], spans.string[stem], strength, 2)),
        (spans.word[long], join(spans.string[long], clipped, strength, 2)),
        (np.arange(len(stems.span)), join(spans.string[stems.span], spans.string[stem], strength, 4)),
        (text.linked.rows, join(text.linked.columns, seeds.term, strength, 8)),
    ]
    word = np.concatenate([words[asking] for words, (asking, _) in routes])
    seed = np.concatenate([found for _, (_, found) in routes])
    own = np.append(strength, -np.inf)[seeds.of_word[word]]
    wanted = (strength[seed] >= own - 1) & (seeds.head[seed] != word) & (text.owners[word] == UNKNOWN)
    return distinct(word[wanted], seed[wanted])[:2]


def _likeness(forms: Forms, stems: Stems, word: Ints, head: Ints, found: Matches, whole: Matches) -> Evidence:
    spans, stem, own = forms.spans, stems.span[head], stems.span[word]
    shared = spans.at(word, found.in_word, found.in_word + found.shared)
    prefix, suffix = affix_shares(forms, stems, word, found.start, found.end)
    head_prefix, head_suffix = affix_shares(
        forms, stems, head, whole.in_pattern, whole.in_pattern + whole.shared
    )
    return {
        "shared with the stem": np.log1p(spans.surprisal[shared]),
        "shared with the head": np.log1p(
            spans.surprisal[spans.at(word, whole.in_word, whole.in_word + whole.shared)]
        ),
        "stem kept": 1 - found.cost / EDIT / spans.size[stem],
        "head kept": 1 - whole.cost / EDIT / spans.lengths[head],
        "stem's start lost": np.minimum(found.in_pattern, 3),
        "may be its stem": np.sqrt(np.maximum(stems.posterior[shared], 0)) * (found.cost == 0),
        "same stem": spans.string[own] == spans.string[stem],
        "away from its stem": np.minimum(abs(found.start - spans.start[own]), 3),
        "bare": (found.start == 0) & (found.end == spans.lengths[word]),
        "suffix size": np.log1p(spans.lengths[word] - found.end),
        "usual prefix": prefix,
        "usual suffix": suffix,
        "usual affixes": np.minimum(prefix, suffix),
        "head's usual prefix": head_prefix,
        "head's usual suffix": head_suffix,
    }


def affix_shares(forms: Forms, stems: Stems, word: Ints, start: Ints, end: Ints) -> list[Floats]:
    """The log share of the other word types with what comes before these stretches, and with what follows."""
    spans, shares = forms.spans, []
    everyone, starts = np.arange(len(stems.span)), spans.start[stems.span]
    for string, place, own in (
        (spans.before, start, starts),
        (spans.after, end, starts + spans.size[stems.span]),
    ):
        uses = np.bincount(string(everyone, own), minlength=spans.strings + 1)[string(word, place)]
        shares.append(np.log((uses - (place == own[word]) + 0.5) / len(everyone)))
    return shares


def _meaning(text: Text, groups: Ints, seeds: Seeds, word: Ints, seed: Ints) -> Evidence:
    counts, term, own = text.word_counts, seeds.term[seed], seeds.of_word[word]
    together = text.together(np.arange(len(counts)), word, term)
    stem_together = text.together(groups, groups[word], term)
    stem_count = np.bincount(groups, counts)[groups[word]]
    chance = -np.expm1(-text.term_counts[term] / np.count_nonzero(np.diff(text.terms.starts)))
    # Against chance, the odds that half of the stem's tokens are translated by the term.
    odds = stem_together * np.log1p(1 / chance) + stem_count * np.log(0.5)
    onsets = renumber(np.array([key[:4] for key in text.keys]))
    rival = (own >= 0) & (seeds.term[own] != term)
    return {
        "together": together / counts[word],
        "ever together": together > 0,
        "stem together": np.clip(odds, -5, 8),
        "linked": text.linked.at(word, term) / counts[word],
        "same term": (own >= 0) & ~rival,
        "like term": (own >= 0) & (onsets[seeds.term[own]] == onsets[term]),
        "own meaning": np.where(rival, np.maximum(seeds.strength[own], _WEAKEST), _WEAKEST),
        "tokens": np.log(counts[word]),
        "words with its stem": np.log(np.bincount(groups)[groups[word]]),
        "seed's strength": np.maximum(seeds.strength[seed], _WEAKEST),
        "seed's words": np.log(seeds.size[seed]),
        "head's tokens": np.log(counts[seeds.head[seed]]),
        # Types grow about as tokens to this power, so what is left is how much the language inflects.
        "inflection": np.full(
            len(word), np.clip(np.log(np.count_nonzero(text.attested) / text.attested.sum() ** 0.7), 0, 2)
        ),
    }


def gather(text: Text, kinship: Kinship, probabilities: Floats) -> Families:
    """The strongest seeds found families, unless their head belongs to one already.

    Other words join the likeliest founder, or else follow a seed that has joined one.
    """
    # The weights cannot have learnt the sure cases: the references list variants apart, and know no word.
    probabilities = np.maximum(probabilities, 0.9 * kinship.sure)
    seeds, order = kinship.seeds, np.argsort(-probabilities, kind="stable")
    order = order[probabilities[order] > _LIKELY]
    choices = defaultdict(list)
    for word, seed in zip(kinship.word[order].tolist(), kinship.seed[order].tolist(), strict=True):
        choices[word].append(seed)
    size, heads = len(text.forms), seeds.head.tolist()
    labels = np.where(text.owners == UNKNOWN, np.arange(size), size + text.owners).tolist()
    homes = {seed: labels[head] for seed, head in enumerate(heads) if labels[head] >= size}
    founders = set(homes)

    def home(word: int) -> int:
        likely = choices.pop(word, ())
        direct = (homes[seed] for seed in likely if seed in founders)
        through = (homes[seed] for seed in likely if seed in homes)
        return next(chain(direct, through), labels[word])

    for seed in np.argsort(-seeds.strength, kind="stable").tolist():
        head = heads[seed]
        homes[seed] = labels[head] = home(head)
        if labels[head] == head:
            founders.add(seed)
    for word in [*choices]:
        labels[word] = home(word)
    family, pull = renumber(np.array(labels)), np.zeros(size)
    apart = family[seeds.head[kinship.seed]] != family[kinship.word]
    np.maximum.at(pull, kinship.word[apart], probabilities[apart])
    return Families(family, pull)
