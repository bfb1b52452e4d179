"""How well the default model's words are grouped into lexemes, and at what cost.

usage: python -m benchmarks.lexemes [table | scale | fit] [--seeds N]

table  Each corpus with the weights that ship, and with weights fitted on the other languages alone
scale  Time and memory against the size of the corpus
fit    Refit induction/lexemes/weights.json on every language
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.joint import segmented
from induction.control import Control
from induction.lexemes import Grouping, find_lexemes
from induction.pipeline import Outcome, induce
from lexicon_app.commands.corpus_file import write_lexemes

FIELD = ["arta", "bora", "jinghpaw", "kalamang", "kurdish", "sanzhi"]
NAMES = [*FIELD, "tsez"]
MEASURES = ["new@250", "new@1000", "family_f", "stem@250"]


class Run(NamedTuple):
    outcome: Outcome
    seconds: float  # of a new process, until the model has finished
    grouping_seconds: float  # that follow, with loading the kernels and the lemmas


def translations(name: str, first: int | None = None) -> list[str]:
    return [translation for *_, translation in corpora.rows(name, first)]


def _induce(name: str, given: bool, seed: int) -> Outcome:
    return induce(segmented(name) if given else corpora.sentences(name), control=Control(seed))


def _timed(name: str, given: bool, seed: int) -> Run:
    outcome = _induce(name, given, seed)
    outcome.word_list()
    seconds = time.process_time()
    find_lexemes(outcome, translations(name), language="en")
    return Run(outcome, seconds, time.process_time() - seconds)


def run(name: str, given: bool, seed: int) -> Run:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_timed, name, given, seed).result()


def score(name: str, grouping: Grouping) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_lexemes(Path(folder), grouping)
        command = [
            sys.executable,
            str(corpora.SHARED / "score.py"),
            str(corpora.path(name)),
            f"--lexemes={folder}/lexemes.tsv",
        ]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def table(seeds: range) -> None:
    # Imported here, or the timed processes would load the grouping before their clocks are read.
    from benchmarks.lexeme_weights import Lesson, fit
    from induction.lexemes.grouping import Study, group
    from induction.lexemes.text import read_text
    from induction.lexemes.weights import fitted

    figures = defaultdict(list)
    _timed("arta", True, 0)  # compiles
    for seed in seeds:
        lessons = []
        for name, given in product(NAMES, (False, True)):
            if seed:
                outcome = _induce(name, given, seed)
            else:
                outcome, seconds, grouping_seconds = run(name, given, seed)
                figures[name, given, "run s"] = [seconds]
                figures[name, given, "grouping s"] = [grouping_seconds]
            text = read_text(outcome, translations(name), "en")
            lessons.append(Lesson(name, given, Study.of(text, outcome.corpus.symbols)))
        others = {name: fit([item for item in lessons if item.name != name]) for name in NAMES}
        for name, given, study in lessons:
            left_out, shipped = (score(name, group(study, weights)) for weights in (others[name], fitted()))
            for measure in MEASURES:
                figures[name, given, measure].append(left_out[measure])
                figures[name, given, f"shipped {measure}"].append(shipped[measure])
        print(f"Seed {seed} is done", file=sys.stderr)
    _print(figures)


def _print(figures: dict[tuple[str, bool, str], list[float]]) -> None:
    print("Left out (with the weights that ship)")
    print("| Corpus | Words |", " | ".join(MEASURES), "| Run, CPU s | Grouping adds |")
    for given, names in product((False, True), [*([name] for name in FIELD), FIELD, ["tsez"]]):
        mean = {
            key: fmean(value for name in names for value in figures[name, given, key])
            for _, _, key in figures
        }
        cells = [f"{mean[key]:.1f} ({mean[f'shipped {key}']:.1f})" for key in MEASURES]
        cost = f"{mean['run s']:.1f}", f"{mean['grouping s'] / mean['run s']:.0%}"
        label = "field corpora" if names == FIELD else names[0]
        print("|", " | ".join([label, "given" if given else "found", *cells, *cost]), "|")


def scale(_: range) -> None:
    print("| Sentences of spanish, words given | Word types | CPU s | Peak MB |")
    _timed("arta", True, 0)
    for size in 5_000, 15_000, 45_000:
        outcome, typed = induce(segmented("spanish", size)), translations("spanish", size)
        types, start = len(outcome.word_list()), time.process_time()
        find_lexemes(outcome, typed, language="en")
        seconds = time.process_time() - start
        tracemalloc.start()
        find_lexemes(outcome, typed, language="en")
        print(f"| {size:,} | {types:,} | {seconds:.1f} | {tracemalloc.get_traced_memory()[1] / 2**20:.0f} |")
        tracemalloc.stop()


def refit(seeds: range) -> None:
    from benchmarks.lexeme_weights import Lesson, fit
    from induction.lexemes.grouping import Study
    from induction.lexemes.text import read_text
    from induction.lexemes.weights import FILE

    lessons = []
    for name, given in product(NAMES, (False, True)):
        outcome = _induce(name, given, len(seeds))  # a seed that the table does not use
        lessons.append(
            Lesson(
                name, given, Study.of(read_text(outcome, translations(name), "en"), outcome.corpus.symbols)
            )
        )
    FILE.write_text(json.dumps(fit(lessons)._asdict(), indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parts = {"table": table, "scale": scale, "fit": refit}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts, default="table")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    parts[arguments.part](range(arguments.seeds))


if __name__ == "__main__":
    main()
