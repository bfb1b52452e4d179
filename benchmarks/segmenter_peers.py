"""CPU time of the original segmenters, where an environment variable names a binary.

A whole run takes up to half an hour, so a peer does a few sweeps and its time is scaled to the full number.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.cpu import children_seconds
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


class Peer(NamedTuple):
    variable: str
    arguments: str  # {sweeps} is filled in; the files are `spaced`, `joined` and `grammar`
    timed_sweeps: int
    full_sweeps: int

    def seconds(self, corpus: EncodedCorpus) -> float | None:
        binary = os.environ.get(self.variable)
        if not binary:
            return None
        with tempfile.TemporaryDirectory() as folder:
            _write_inputs(corpus, Path(folder))
            before = children_seconds()
            subprocess.run(
                [Path(binary).resolve(), *self.arguments.format(sweeps=self.timed_sweeps).split()],
                input=Path(folder, "spaced").read_bytes(),
                cwd=folder,
                check=True,
                capture_output=True,
            )
        used = children_seconds() - before
        return used * self.full_sweeps / self.timed_sweeps


def pgibbs(timed_sweeps: int, full_sweeps: int) -> Peer:
    arguments = "-sampmeth block -blocksize 50 -usepy true -iters {sweeps} spaced out"
    return Peer("FIELDLEX_PGIBBS", arguments, timed_sweeps, full_sweeps)


def dpseg(model: str) -> Peer:
    arguments = (
        "--data-file joined --output-file out --burnin-iterations {sweeps} --anneal-iterations {sweeps} "
        "--anneal-start-temperature 10 --hypersamp-ratio 0 --trace-every 0 "
    )
    return Peer("FIELDLEX_DPSEG", arguments + model, 100, 2000)


DPSEG_UNIGRAM = dpseg("--ngram 1 --b1 20")
DPSEG_BIGRAM = dpseg("--ngram 2 --b1 3000 --b2 100")
PY_CFG = Peer(
    "FIELDLEX_PYCFG",
    "grammar -E -D -P -R -1 -d 0 -a 0.0001 -b 10000 -e 1 -f 1 -g 100 -h 0.01 -n {sweeps}",
    4,
    150,
)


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
