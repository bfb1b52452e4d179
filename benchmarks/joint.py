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

from benchmarks import aligner_peers, corpora, processes
from induction.control import Control
from induction.corpus import Pair, Sentence, spell
from induction.experiments.noise import mishear
from induction.pipeline import Outcome, induce

_QUALITY = [
    (name, None) for name in ("mboshi", "mboshi_toneless", "japhug", "griko", "tsez", "europarl", "brent")
]
FIELD = "arta", "bora", "jinghpaw", "kalamang", "kurdish", "sanzhi"
_NOISY = {"europarl_errors10": "europarl", "europarl_errors25": "europarl", "mboshi_heard": "mboshi"}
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
        for key in filter(scores[0].__contains__, ["token_f", "right@500", "right@1000", "best@2000"]):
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


def errors(seeds: range) -> None:
    for name, clean in _NOISY.items():
        runs = [plain(name, None, seed) for seed in seeds]
        show(f"{name}: right@1000", (right_at(clean, run, 1000) for run in runs))
        show("  the clean corpus's", (right_at(clean, plain(clean, None, seed), 1000) for seed in seeds))
        show(
            "  CPU time over the clean corpus's",
            (run.cpu / plain(clean, None, seed).cpu for seed, run in zip(seeds, runs, strict=True)),
            2,
        )


def right_at(clean: str, run: Run, depth: int) -> float:
    """A noisy corpus's words spell no reference, so only its lexicon is scored."""
    words = [row[1].split() for row in corpora.rows(f"{clean}.words", 1)]
    return corpora.score(clean, words, [entry[:2] for entry in run.outcome.lexicon])[f"right@{depth}"]


def misheard(sentences: list[Sentence], rate: float, seed: int) -> list[Sentence]:
    heard = mishear([sentence.phonemes for sentence in sentences], rate, np.random.default_rng(seed), None)
    return [sentence._replace(phonemes=row.phonemes) for sentence, row in zip(sentences, heard, strict=True)]


def slips(seeds: range) -> None:
    """A slip is right if it restores a sentence exactly. One that the corpus had already counts as wrong."""
    for name in FIELD:
        sentences = corpora.sentences(name)
        verdicts = []
        for seed in seeds:
            typed = misheard(sentences, 0.003, seed)
            for number, start, end, reading, _, _ in timed(typed, seed).outcome.analysis.slips:
                phonemes = typed[number].phonemes
                verdicts.append([*phonemes[:start], *reading, *phonemes[end:]] == sentences[number].phonemes)
        show(f"{name} with 0.3% of errors: right among {len(verdicts)} slips", [100 * mean(verdicts or [0])])


def field(seeds: range) -> None:
    def unmarked(name: str, seed: int) -> float:
        return score(name, plain(name, None, seed))["token_f"]

    def marked(name: str, seed: int) -> float:
        return score(name, timed(segmented(name, 30) + corpora.sentences(name)[30:], seed), 30)["token_f"]

    for label, measure in ("token_f", unmarked), ("first 30 segmented, token_f on the others", marked):
        figures = np.array([[measure(name, seed) for seed in seeds] for name in FIELD])
        for name, row in [*zip(FIELD, figures, strict=True), ("field corpora", figures.mean(axis=0))]:
            show(f"{name}: {label}", row)


def translations(seeds: range) -> None:
    bare = [sentence._replace(translation=[]) for sentence in corpora.sentences("mboshi")]
    before = [score("mboshi", timed(bare, seed))["token_f"] for seed in seeds]
    after = [score("mboshi", plain("mboshi", None, seed))["token_f"] for seed in seeds]
    show("mboshi without its translations: token_f", before)
    show("  gain from them", np.subtract(after, before))


def site(seeds: range) -> None:
    for name in FIELD[: len(seeds)]:
        own = timed(corpora.sentences(name), threads=os.cpu_count() or 1).wall
        show(
            f"{name}: from the button to the lexicon, over the model's {own:.1f} s",
            [processes.site_seconds(name) / own],
            2,
        )


def speed(seeds: range) -> None:
    part = mean(plain("europarl", 1000, seed).cpu for seed in seeds)
    if find_spec("eflomal"):
        ours, eflomal = np.transpose(
            [
                (processes.induce_seconds("europarl", seed), processes.eflomal_seconds("europarl"))
                for seed in seeds
            ]
        )
        show("europarl, fieldlex induce as a whole process: CPU s", ours)
        show("eflomal on its reference words, as a whole process: CPU s", eflomal)
        show("  ratio", ours / eflomal, 2)
        show(
            "  pialign over joint, first 1000 (not run: scaled from eflomal)",
            [_PIALIGN_PER_EFLOMAL * eflomal.mean() / part],
        )
    if binary := os.environ.get("FIELDLEX_PIALIGN"):
        forms, glosses, *_ = zip(*corpora.sentences("europarl", 1000), strict=True)
        show(
            "  pialign over joint, first 1000",
            [aligner_peers.pialign(Path(binary), forms, glosses)[0] / part],
        )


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


_PARTS = (
    *(cold, scale, quality, translations, errors, slips, field),
    *(speed, site, sample, known, judged, doubt, threads),
)


def main() -> None:
    parts = {part.__name__: part for part in _PARTS}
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
