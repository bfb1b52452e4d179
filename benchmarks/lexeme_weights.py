"""Fitting the grouping's three regressions to the corpora's reference lexemes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks import corpora
from induction.arrays import Flags, Floats, Ints
from induction.lexemes.families import Families
from induction.lexemes.grouping import Study
from induction.lexemes.meanings import find_meanings
from induction.lexemes.morphology import stem_choices
from induction.lexemes.weights import BIAS, Evidence, Weights

_MOST_PAIRS = 8000  # of words and seeds from one corpus
_MOST_STEMS = 500


class Reference:
    def __init__(self, name: str) -> None:
        rows = corpora.rows(f"{name}.lexemes")
        self.stems = [stem for stem, *_ in rows]
        self._accepted = [set(accepted.split()) for _, _, accepted, _ in rows]
        self.holding: defaultdict[str, set[int]] = defaultdict(set)
        for number, (stem, _, _, forms) in enumerate(rows):
            for form in stem, *forms.split():
                self.holding[form].add(number)

    def named(self, form: str, gloss: str) -> set[int]:
        return {row for row in self.holding.get(form, ()) if self._accepted[row].intersection(gloss.split())}


reference = cache(Reference)


class Lesson(NamedTuple):
    name: str
    given: bool  # whether its words are the reference's
    study: Study


class Examples(NamedTuple):
    evidence: Evidence
    right: Flags | Ints
    families: Ints = np.zeros(0, int)  # where one of each family's rows is right


def fit(lessons: Sequence[Lesson]) -> Weights:
    """Families and stems are learnt from true words alone, as the references list no others."""
    weights = Weights(_regress([_kinship(item) for item in lessons if item.given], 0.5, 3e-4), {}, {})
    later = [_senses_and_stems(item, item.study.families(weights)) for item in lessons]
    return weights._replace(
        senses=_regress([senses for senses, _ in later], 0.3, 1e-3),
        stems=_choose([stems for (_, stems), item in zip(later, lessons, strict=True) if item.given]),
    )


def _select(evidence: Evidence, rows: Ints | Flags) -> Evidence:
    return {name: values[rows] for name, values in evidence.items()}


def _kinship(lesson: Lesson) -> Examples:
    text, (seeds, words, of_pair, evidence, _) = lesson.study.text, lesson.study.kinship
    truth = reference(lesson.name)
    named = [truth.named(text.forms[head], text.keys[term]) for head, term in zip(*seeds[:2], strict=True)]
    sides = [
        (truth.holding.get(text.forms[word]), named[seed])
        for word, seed in zip(words.tolist(), of_pair.tolist(), strict=True)
    ]
    rows = np.random.default_rng(0).permutation(np.flatnonzero([all(both) for both in sides]))[:_MOST_PAIRS]
    return Examples(
        _select(evidence, rows), np.array([not sides[row][1].isdisjoint(sides[row][0] or ()) for row in rows])
    )


def _senses_and_stems(lesson: Lesson, families: Families) -> tuple[Examples, Examples]:
    (text, forms, stems, _), truth = lesson.study, reference(lesson.name)
    meanings = find_meanings(text, forms, stems, families)
    owners: dict[int, int] = {}
    true_stems: dict[int, set[str]] = {}
    new = []
    for family, word, term in zip(meanings.family.tolist(), meanings.citation, meanings.term, strict=True):
        rows = truth.named(text.forms[word], text.keys[term])
        new.append(bool(rows) and all(owners.setdefault(row, family) == family for row in sorted(rows)))
        if new[-1] and len(true_stems) < _MOST_STEMS:
            true_stems.setdefault(family, {truth.stems[row] for row in rows})
    choices = stem_choices(text, forms, stems, families.of_word)
    right = np.zeros(len(choices.family), bool)
    for row in np.flatnonzero(np.isin(choices.family, [*true_stems])):
        right[row] = forms.spelt(choices.span[row])[1] in true_stems[choices.family[row]]
    found = np.isin(choices.family, choices.family[right])
    return Examples(meanings.evidence, np.array(new)), Examples(
        _select(choices.evidence, found), right[found], choices.family[found]
    )


def _table(examples: Sequence[Examples]) -> tuple[Floats, Flags]:
    features = np.concatenate([np.column_stack([*item.evidence.values()]) for item in examples])
    return features, np.concatenate([item.right for item in examples]).astype(bool)


def _regress(examples: Sequence[Examples], power: float, penalty: float) -> dict[str, float]:
    """A corpus weighs as its examples to `power`, so that the largest does not speak for all."""
    features, right = _table(examples)
    sizes = np.array([len(item.right) for item in examples])
    shares = np.repeat(sizes ** (power - 1) / np.sum(sizes**power), sizes)
    scaler = StandardScaler().fit(features)
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky").fit(
        scaler.transform(features), right, shares
    )
    slopes = model.coef_[0] / scaler.scale_
    return _named([*examples[0].evidence, BIAS], np.append(slopes, model.intercept_ - slopes @ scaler.mean_))


def _choose(examples: Sequence[Examples]) -> dict[str, float]:
    """A conditional logit: the softmax over each family's rows should favour the right one."""
    features, right = _table(examples)
    family = np.cumsum(np.concatenate([np.diff(item.families, prepend=-1) > 0 for item in examples])) - 1
    wanted = (right / np.bincount(family, right)[family]) @ features

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(features @ weights)
        totals = np.bincount(family, odds)
        value = np.log(totals).sum() - wanted @ weights + weights @ weights / 2
        return value, (odds / totals[family]) @ features - wanted + weights

    return _named(
        [*examples[0].evidence], minimize(loss, np.zeros(len(wanted)), jac=True, method="L-BFGS-B").x
    )


def _named(names: Sequence[str], weights: Floats) -> dict[str, float]:
    return dict(zip(names, weights.round(3).tolist(), strict=True))
