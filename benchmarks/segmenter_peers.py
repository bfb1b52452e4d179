"""The original segmenters, where an environment variable names a binary."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.cpu import children_seconds
from induction.arrays import Flags
from induction.corpus import EncodedCorpus

_COLLOCATIONS = """\
1 1 Sentence --> Collocs
1 1 Collocs --> Colloc
1 1 Collocs --> Colloc Collocs
Colloc --> Words
1 1 Words --> Word
1 1 Words --> Word Words
Word --> Phonemes
1 1 Phonemes --> Phoneme
1 1 Phonemes --> Phoneme Phonemes
"""


class Sample(NamedTuple):
    sweeps: int
    seconds: float  # of CPU
    cuts: Flags


class Program(NamedTuple):
    binary: Path
    corpus: EncodedCorpus
    seed: int  # above 0, which pgibbs takes to mean the clock

    @contextmanager
    def run(self, arguments: str) -> Iterator[tuple[Path, float]]:
        """Gives the folder that it ran in, and its CPU time. It may read `spaced`, `joined` and `grammar`."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            _write_inputs(self.corpus, folder)
            before = children_seconds()
            subprocess.run(
                [self.binary, *arguments.split()],
                input=(folder / "spaced").read_bytes(),
                cwd=folder,
                check=True,
                capture_output=True,
            )
            yield folder, children_seconds() - before


# Gives the end of a full run, and then the samples on the way there, the earliest first.
Peer = Callable[[Program], Iterator[Sample]]


def dpseg(program: Program, model: str, sweeps: int = 2000) -> Iterator[Sample]:
    """A run is hot until near its end, so an earlier sample is the end of a shorter run."""
    for length in [sweeps, *(sweeps >> halvings for halvings in range(7, 0, -1))]:
        with program.run(
            f"--data-file joined --output-file out --randseed {program.seed} --burnin-iterations {length} "
            f"--anneal-iterations {length} --anneal-start-temperature 10 --hypersamp-ratio 0 "
            f"--trace-every 0 {model}"
        ) as (folder, seconds):
            cuts = _cuts((folder / "out").read_text(encoding="utf-8").split())
        yield Sample(length, seconds, cuts)


def pgibbs(program: Program, sweeps: int = 1000) -> Iterator[Sample]:
    """It samples a sentence at a time, since on a small corpus nearly every block of 50 is rejected."""
    arguments = f"-sampmeth sequence -usepy true -randseed {program.seed} -iters {sweeps} spaced out"
    with program.run(arguments) as (folder, seconds):
        samples = {
            int(file.name.split(".")[1]): _cuts(file.read_text(encoding="utf-8").split())
            for file in folder.glob("out.*.lab")
        }
    return _one_run(samples, seconds)


def py_cfg(program: Program, sweeps: int = 150) -> Iterator[Sample]:
    """wordseg's arguments with -D, and without the Earley filter, which slows this grammar."""
    with program.run(
        "grammar -E -D -R -1 -d 0 -a 0.0001 -b 10000 -e 1 -f 1 -g 100 -h 0.01 "
        f"-r {program.seed} -n {sweeps} -N {sweeps} -C -A out"
    ) as (folder, seconds):
        parses = (folder / "out").read_text(encoding="utf-8").strip().split("\n\n")
    samples = {
        sweep: _cuts(re.findall(r"\(Word([^)]*)\)", trees.replace(" ", "")))
        for sweep, trees in enumerate(parses, 1)
    }
    return _one_run(samples, seconds)


def _one_run(samples: dict[int, Flags], seconds: float) -> Iterator[Sample]:
    """Every sweep is charged an equal share of the time."""
    last = max(samples)
    return (Sample(sweep, seconds * sweep / last, samples[sweep]) for sweep in [last, *sorted(samples)])


def _cuts(words: list[str]) -> Flags:
    return np.array([place == 0 for word in words for place in range(len(word))])


def _write_inputs(corpus: EncodedCorpus, folder: Path) -> None:
    """dpseg takes a character for a phoneme, so each gets a letter of its own."""
    letters = [chr(0x4E00 + number) for number in range(len(corpus.symbols))]
    rows = [
        [letters[phoneme] for phoneme in corpus.phonemes[start:end]]
        for start, end in zip(corpus.starts, corpus.starts[1:], strict=False)
    ]
    files = {
        "spaced": "".join(" ".join(row) + "\n" for row in rows),
        "joined": "".join("".join(row) + "\n" for row in rows),
        "grammar": _COLLOCATIONS + "".join(f"1 1 Phoneme --> {letter}\n" for letter in letters),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
