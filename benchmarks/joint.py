"""The default model's quality, what it learns from the linguist, and its speed.

    python -m benchmarks.joint [PART ...] [--seeds N]

eflomal is timed where it can be imported, and pialign where FIELDLEX_PIALIGN names its binary.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib.util import find_spec
from itertools import accumulate, pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from benchmarks import aligner_peers, corpora
from induction.control import Control
from induction.corpus import Pair, Sentence, spell
from induction.pipeline import Outcome, induce

_QUALITY = [
    (name, None) for name in ("mboshi", "mboshi_toneless", "japhug", "griko", "tsez", "europarl", "brent")
]
_PIALIGN_PER_EFLOMAL = 839 / 12.3  # CPU seconds of the two in the corpora's README


class Run(NamedTuple):
    outcome: Outcome
    cpu: float
    wall: float


def timed(sentences: Sequence[Sentence], seed: int = 0, threads: int = 1, **knowledge: Any) -> Run:
    cpu, wall = time.process_time(), time.perf_counter()
    outcome = induce(sentences, control=Control(seed, threads), **knowledge)
    return Run(outcome, time.process_time() - cpu, time.perf_counter() - wall)


@cache
def plain(name: str, first: int | None, seed: int) -> Run:
    return timed(corpora.sentences(name, first), seed)


def score(name: str, run: Run, skip: int = 0) -> dict[str, float]:
    return corpora.score(name, run.outcome.words, [entry[:2] for entry in run.outcome.lexicon], skip)


def segmented(name: str, first: int | None = None) -> list[Sentence]:
    """The sentences with the reference's cuts."""
    rows = zip(corpora.sentences(name, first), corpora.rows(f"{name}.words", first), strict=True)
    return [
        sentence._replace(cuts=_cuts(sentence, words.split()), segmented=True)
        for sentence, (_, words) in rows
    ]


def _cuts(sentence: Sentence, words: list[str]) -> list[int]:
    places, edges = (
        [*accumulate((len(normalize("NFD", part)) for part in parts[:-1]), initial=0)]
        for parts in (sentence.phonemes, words)
    )
    return np.flatnonzero(np.isin(places, edges)).tolist()


def commonest_words(sentences: list[Sentence], number: int) -> list[Pair]:
    words = Counter(
        tuple(sentence.phonemes[start:end])
        for sentence in sentences
        for start, end in pairwise([*sentence.cuts, len(sentence.phonemes)])
    )
    return [Pair(word) for word, _ in words.most_common(number)]


def show(label: str, figures: Iterable[float], digits: int = 1) -> None:
    values = list(figures)
    each = f"  ({', '.join(f'{value:.{digits}f}' for value in values)})" if len(values) > 1 else ""
    print(f"{label:72}{mean(values):8.{digits}f}{each}", flush=True)


def quality(seeds: range) -> None:
    for name, first in [*_QUALITY, ("europarl", 1000)]:
        runs = [plain(name, first, seed) for seed in seeds]
        scores, label = [score(name, run) for run in runs], f"{name}, first {first}" if first else name
        for key in filter(scores[0].__contains__, ["token_f", "right@500", "best@2000"]):
            show(f"{label}: {key}", (figures[key] for figures in scores))
        show(f"{label}: CPU s", (run.cpu for run in runs))


def sample(seeds: range) -> None:
    for name in "mboshi", "japhug":
        sentences = segmented(name, 200) + corpora.sentences(name)[200:]
        figures = (score(name, timed(sentences, seed), skip=200)["token_f"] for seed in seeds)
        show(f"{name}, first 200 segmented: token_f on the others", figures)


def known(seeds: range) -> None:
    sentences, words = corpora.sentences("mboshi"), commonest_words(segmented("mboshi"), 400)
    before = [score("mboshi", plain("mboshi", None, seed))["token_f"] for seed in seeds]
    after = [score("mboshi", timed(sentences, seed, known=words))["token_f"] for seed in seeds]
    show("mboshi, 400 commonest words known: token_f", after)
    show("  gain", np.subtract(after, before))


def judged(seeds: range) -> None:
    """The dictionary has no gloss of several words, so those entries are passed over, as by the scorer."""
    right = set(map(tuple, corpora.rows("tsez.dictionary")))

    def entries(run: Run) -> list[tuple[str, str]]:
        return [(entry.form, entry.gloss) for entry in run.outcome.lexicon if " " not in entry.gloss]

    before, after = [], []
    for seed in seeds:
        first = plain("tsez", None, seed)
        corpus, top = first.outcome.corpus, entries(first)[:500]
        phonemes = np.array(corpus.symbols, dtype=object)[corpus.phonemes]
        forms = {
            spell(word): tuple(word)
            for word in np.split(phonemes, np.flatnonzero(first.outcome.analysis.cuts))
        }
        confirmed, rejected = (
            [Pair(forms[form], gloss) for form, gloss in top if ((form, gloss) in right) == verdict]
            for verdict in (True, False)
        )
        second = timed(corpora.sentences("tsez"), seed, known=confirmed, rejected=rejected)
        unjudged = [entry for entry in entries(second) if entry not in top]
        before.append(100 * mean(entry in right for entry in entries(first)[500:1000]))
        after.append(100 * mean(entry in right for entry in unjudged[:500]))
    show("tsez: right among entries 501 to 1000", before)
    show("tsez, top 500 judged: right among the best 500 unjudged", after)
    show("  gain", np.subtract(after, before))


def doubt(seeds: range) -> None:
    """Sentences are chosen from a corpus's first half, and its second half is scored."""
    for name in "mboshi", "japhug":
        sentences, answers = corpora.sentences(name), segmented(name)
        half, lengths = len(sentences) // 2, np.array([len(sentence.phonemes) for sentence in sentences])
        figures: dict[str, list[float]] = {}
        for seed in seeds:
            doubts = plain(name, None, seed).outcome.analysis.doubt
            assert doubts is not None
            suggested, shuffled = (
                np.argsort(-doubts[:half])[:100],
                np.random.default_rng(seed).permutation(half),
            )
            choices = {
                "100 suggested sentences": suggested,
                "100 random sentences": shuffled[:100],
                "random sentences with as many phonemes": shuffled[
                    lengths[shuffled].cumsum() <= lengths[suggested].sum()
                ],
            }
            for label, chosen in choices.items():
                mixed = [answers[i] if i in chosen else sentence for i, sentence in enumerate(sentences)]
                figures.setdefault(label, []).append(score(name, timed(mixed, seed), skip=half)["token_f"])
        for label, values in figures.items():
            show(f"{name}, {label} segmented: token_f", values)


def speed(seeds: range) -> None:
    whole, part = (mean(plain("europarl", first, seed).cpu for seed in seeds) for first in (None, 1000))
    show("europarl: CPU s", [whole])
    show("europarl, first 1000: CPU s", [part])
    if find_spec("eflomal"):
        eflomal = mean(_eflomal() for _ in seeds)
        show("eflomal on europarl's reference words: CPU s", [eflomal])
        show("  joint over eflomal", [whole / eflomal], 2)
        show(
            "  pialign over joint, first 1000 (not run: scaled from eflomal)",
            [_PIALIGN_PER_EFLOMAL * eflomal / part],
        )
    if binary := os.environ.get("FIELDLEX_PIALIGN"):
        forms, glosses, *_ = zip(*corpora.sentences("europarl", 1000), strict=True)
        show(
            "  pialign over joint, first 1000",
            [aligner_peers.pialign(Path(binary), forms, glosses)[0] / part],
        )


def _eflomal() -> float:
    from eflomal import Aligner

    forms, glosses = ([row[-1] for row in corpora.rows(name)] for name in ("europarl.words", "europarl"))
    with tempfile.TemporaryDirectory() as folder:
        start = sum(os.times()[:4])
        Aligner().align(forms, glosses, f"{folder}/forward", f"{folder}/reverse")
        return sum(os.times()[:4]) - start


def threads(seeds: range) -> None:
    load = os.getloadavg()[0]
    one, two = (timed(corpora.sentences("europarl"), threads=number) for number in (1, 2))
    same = (one.outcome.words, one.outcome.lexicon) == (two.outcome.words, two.outcome.lexicon)
    show(
        f"europarl: speed of two threads over one (load {load:.1f}, same output: {same})",
        [one.wall / two.wall],
        2,
    )


def scale(seeds: range) -> None:
    (small, _), (large, memory) = (_in_new_process(_cost, "spanish", first) for first in (10_000, None))
    show("spanish, first 10000: CPU s", [small])
    show("spanish: CPU s", [large])
    show("  ratio", [large / small])
    show("  peak memory, MB", [memory], 0)
    rows = corpora.sentences("europarl", 1000)
    joined = int(np.searchsorted(np.cumsum([len(row.phonemes) for row in rows]), 5000)) + 1
    long = Sentence(
        [phoneme for row in rows[:joined] for phoneme in row.phonemes],
        [word for row in rows[:joined] for word in row.translation],
    )
    label = f"europarl, first 1000, with {len(long.phonemes)} phonemes as one utterance: CPU s"
    show(label, [timed([long, *rows[joined:]]).cpu])


def cold(seeds: range) -> None:
    with tempfile.TemporaryDirectory() as folder:
        show(
            "first run on 20 sentences, compiling: CPU s", [_in_new_process(_cost, "europarl", 20, folder)[0]]
        )


def _cost(name: str, first: int | None, kernel_cache: str = "") -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    import resource  # absent on Windows, where the other parts still run

    if kernel_cache:
        os.environ["NUMBA_CACHE_DIR"] = kernel_cache
    else:
        timed([Sentence("a")])
    cpu = timed(corpora.sentences(name, first)).cpu
    return cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def _in_new_process(work: Callable[..., tuple[float, float]], *arguments: object) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main() -> None:
    parts = {
        part.__name__: part for part in (cold, scale, quality, speed, sample, known, judged, doubt, threads)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(parts)} (default: all)")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    timed([Sentence("a")])  # compiles
    for name in arguments.parts or parts:
        parts[name](range(arguments.seeds))


if __name__ == "__main__":
    main()
