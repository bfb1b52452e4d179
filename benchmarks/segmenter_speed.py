"""CPU time to reach each original's quality: `python -m benchmarks.segmenter_speed [MODEL ...]`.

FIELDLEX_DPSEG, FIELDLEX_PGIBBS and FIELDLEX_PYCFG name the binaries. An original is there when a sample is
within one point of both its final scores. pgibbs and py-cfg are charged their mean time a sweep. dpseg
anneals, so it is run anew with twice the sweeps, and its true time may be half. Ours is there when one chain
has both scores in full, as a mean of three seeds, without glossing, compiling or loading.
"""

import argparse
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.segmenter_peers import Peer, Program, Sample, dpseg, pgibbs, py_cfg
from induction.control import Control
from induction.corpus import EncodedCorpus, Sentence, encode
from induction.options import parse
from induction.registry import load_model
from induction.scores import Words, segmentation_scores

_ALLOWANCE = 1.0  # points that an original may be short of its final scores; ours get none
_SEEDS = 3  # ours are scored by their mean, so that one lucky run does not count


class Pair(NamedTuple):
    model: str
    options: dict[str, int]
    variable: str
    peer: Peer


PAIRS = [
    Pair("dpseg", {"order": 1}, "FIELDLEX_DPSEG", partial(dpseg, model="--ngram 1 --b1 20")),
    Pair("dpseg", {"order": 2}, "FIELDLEX_DPSEG", partial(dpseg, model="--ngram 2 --b1 3000 --b2 100")),
    Pair("pyp", {"order": 2}, "FIELDLEX_PGIBBS", pgibbs),
    Pair("adaptor", {}, "FIELDLEX_PYCFG", py_cfg),
]


class Result(NamedTuple):
    sweeps: int  # of all chains together
    seconds: float
    boundary_f: float
    token_f: float

    def reaches(self, goal: "Result", allowance: float = 0.0) -> bool:
        return min(self.boundary_f - goal.boundary_f, self.token_f - goal.token_f) >= -allowance


class Task(NamedTuple):
    corpus: EncodedCorpus
    reference: Words

    def score(self, samples: list[Sample]) -> Result:
        scores = [segmentation_scores(self.corpus.words(one.cuts), self.reference) for one in samples]
        means = (100 * fmean(score[name] for score in scores) for name in ("boundary_f", "token_f"))
        return Result(samples[0].sweeps, fmean(one.seconds for one in samples), *means)


def race(pair: Pair, task: Task, binary: Path, seed: int) -> dict[str, Result | None]:
    theirs = (task.score([sample]) for sample in pair.peer(Program(binary, task.corpus, seed + 1)))
    goal = next(theirs)
    ours = _our_runs(pair, task, seed)
    defaults = next(ours)
    return {
        "original, full run": goal,
        "original, first there": _first_there(theirs, goal, _ALLOWANCE) or goal,
        "ours, first there": _first_there(ours, goal) or _first_there([defaults], goal),
        "ours, defaults": defaults,
    }


def _our_runs(pair: Pair, task: Task, seed: int) -> Iterator[Result]:
    """The defaults, then one chain of 2, 4, 8 ... sweeps for as long as that is less work."""
    model = load_model(pair.model)
    defaults = parse(model.Options, pair.options)
    model.run(task.corpus, replace(defaults, sweeps=4, chains=1), Control())  # so compiling is not timed
    doublings = range(1, (defaults.sweeps * defaults.chains).bit_length())
    for options in [defaults, *(replace(defaults, sweeps=2**power, chains=1) for power in doublings)]:
        samples = []
        for number in range(seed, seed + _SEEDS):
            started = time.process_time()
            cuts = model.run(task.corpus, options, Control(number)).cuts
            samples.append(Sample(options.sweeps * options.chains, time.process_time() - started, cuts))
        yield task.score(samples)


def _first_there(results: Iterable[Result], goal: Result, allowance: float = 0.0) -> Result | None:
    return next((result for result in results if result.reaches(goal, allowance)), None)


def _print(pair: Pair, results: dict[str, Result | None]) -> None:
    full, first, *_ = results.values()
    assert full and first
    for run, result in results.items():
        figures = ["not reached"]
        if result:
            ratios = (full.seconds / result.seconds, first.seconds / result.seconds)
            figures = [str(result.sweeps), f"{result.seconds:.2f}"]
            figures += [f"{figure:.1f}" for figure in (result.boundary_f, result.token_f, *ratios)]
        print(pair.model, pair.options.get("order", ""), run, *figures, sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help="only these models")
    parser.add_argument("--corpus", default="griko")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    # The originals find no glosses, so ours get no translations.
    corpus = encode([Sentence(sentence.phonemes) for sentence in corpora.sentences(arguments.corpus)])
    task = Task(corpus, [words.split() for _, words in corpora.rows(f"{arguments.corpus}.words")])
    print("model\torder\trun\tsweeps\tcpu_s\tboundary_f\ttoken_f\tfull_run_ratio\tfirst_there_ratio")
    for pair in PAIRS:
        if pair.model not in (arguments.models or [pair.model]):
            continue
        if binary := os.environ.get(pair.variable):
            _print(pair, race(pair, task, Path(binary).resolve(), arguments.seed))
        else:
            print(f"Skipped {pair.model}: set {pair.variable} to the original's binary.")


if __name__ == "__main__":
    main()
