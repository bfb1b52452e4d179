"""The IBM pipeline: Model 1, the HMM, Model 3 and Model 4, each started from the one before."""

from typing import NamedTuple

import numpy as np

from induction.alignment import hmm, model1
from induction.alignment.classes import cluster
from induction.alignment.climbing import Search, Tables, expect
from induction.alignment.grid import (
    FIRST_SOURCE,
    FIRST_TARGET,
    LONGEST,
    Grid,
    Side,
    batches,
    new_grid,
    normalise,
)
from induction.alignment.model3 import BINS, backed_off
from induction.alignment.phrases import grow_diag_final_and
from induction.arrays import Floats, Ints
from induction.control import Control

_FERTILITIES = 25
_NEGLIGIBLE = 1e-3
_FERTILITY_STRENGTH, _STEP_STRENGTH = 8.0, 50.0  # observations that the pooled distribution is worth
_EVEN_STEPS = 0.1  # the share of Model 4's distortion that is spread evenly


class Schedule(NamedTuple):
    """Iterations of each model, and their settings. A model with no iterations is left out."""

    model1: int = 5
    hmm: int = 5
    model3: int = 3
    model4: int = 3
    classes: int = 50
    insertion: float = 0.02  # p1, the probability that NULL adds a token after a real one


class Alignment(NamedTuple):
    links: Ints  # [L, 2], a token of the first side and one of the second, counted through the text; sorted
    trace: list[float]  # log-likelihood at each iteration


def align(first: Side, second: Side, schedule: Schedule, control: Control) -> Alignment:
    """Both directions, joined by grow-diag-final-and."""
    forward, backward = both_directions(first, second, schedule, control)
    trace = np.add(forward.trace, backward.trace).tolist()
    return Alignment(grow_diag_final_and(first, second, forward.links, backward.links), trace)


def both_directions(
    first: Side, second: Side, schedule: Schedule, control: Control
) -> tuple[Alignment, Alignment]:
    """One source for each token of the first side, and then for each of the second."""
    forward = one_direction(first, second, schedule, control.part(0.0, 0.6))
    links, trace = one_direction(second, first, schedule, control.part(0.6, 1.0))
    return forward, Alignment(links[np.lexsort(links.T), ::-1], trace)


def one_direction(target: Side, source: Side, schedule: Schedule, control: Control) -> Alignment:
    """Link each token of the first side to the token of the second that generates it, if NULL does not."""
    grid = new_grid(source, target)
    if not len(grid.pieces):
        return Alignment(np.empty((0, 2), np.int64), [])
    table, trace = model1.train(grid, schedule.model1, control.part(0.0, 0.05))
    chain = hmm.train(grid, table, schedule.hmm, control.part(0.05, 0.2))
    alignment = chain.viterbi(control.part(0.2, 0.2))
    trace += chain.trace
    if schedule.model3 or schedule.model4:
        classes = (cluster(side, schedule.classes, control.part(0.2, 0.2)) for side in (source, target))
        search = Search(0, schedule.insertion, _NEGLIGIBLE, *classes)
        trace += _train_fertile(grid, chain.table, search, alignment, schedule, control.part(0.2, 1.0))
    tokens = np.flatnonzero(alignment)
    piece = np.searchsorted(grid.pieces[:, FIRST_TARGET], tokens, side="right") - 1
    sources = grid.pieces[piece, FIRST_SOURCE] + alignment[tokens] - 1
    return Alignment(np.column_stack([tokens, sources]), trace)


def _train_fertile(
    grid: Grid, table: Floats, search: Search, alignment: Ints, schedule: Schedule, control: Control
) -> list[float]:
    """Models 3 and 4. They start from the HMM's `alignment`, and leave their own in its place."""
    models = [0] + [3] * schedule.model3 + [4] * schedule.model4
    trace = []
    tables = _maximise(grid, new_counts(grid, search))
    for iteration, model in enumerate(models):
        counts, likelihood = new_counts(grid, search), 0.0
        for batch in batches(grid):
            control.report(model1.STAGE, iteration / len(models))
            likelihood += expect(batch, tables, search._replace(model=model), alignment, counts)
        learnt = _maximise(grid, counts)
        # Model 3 scatters a word's phonemes, so Model 4 takes its first distortions from the HMM.
        tables = learnt._replace(
            translation=learnt.translation if model else table,
            steps=tables.steps if model == 3 else learnt.steps,
        )
        trace.append(likelihood)
    return trace[1:]


def new_counts(grid: Grid, search: Search) -> Tables:
    steps = search.source_classes.max() + 2, search.target_classes.max() + 1, 2 * LONGEST + 1
    shapes = (len(grid.pair_source),), (len(search.source_classes), _FERTILITIES), (BINS,), steps
    return Tables(*(np.zeros(shape) for shape in shapes))


def _maximise(grid: Grid, counts: Tables) -> Tables:
    steps = np.concatenate([backed_off(part, _STEP_STRENGTH) for part in np.split(counts.steps, [-1])])
    return Tables(
        normalise(grid, counts.translation),
        backed_off(counts.fertility, _FERTILITY_STRENGTH),
        counts.diagonal + 1,
        (1 - _EVEN_STEPS) * steps + _EVEN_STEPS / steps.shape[-1],
    )
