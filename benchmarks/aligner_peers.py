"""Run GIZA++ and pialign, from binaries built elsewhere, with the settings of Adams et al. (2015)."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.cpu import children_seconds

Rows = Sequence[Sequence[str]]

# Moses's training script passes these by default.
_GIZA = "-m1 5 -m2 0 -mh 5 -m3 3 -m4 3 -model4smoothfactor 0.4 -nodumps 1 -nsmooth 4 -onlyaldumps 1 -p0 0.999"
_PIALIGN = "-base coocll -coocdisc 5 -probwidth 1e-6 -batchlen 40 -maxsentlen 100 -printmax 20"


def giza(binary: Path, forms: Rows, glosses: Rows) -> tuple[float, list[int], list[int]]:
    """CPU seconds, then each form's and each gloss's position on the other side, or -1.

    plain2snt.out, snt2cooc.out and mkcls must lie beside the binary.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = _write(Path(name), forms, glosses)
        seconds = _run(folder, binary.with_name("plain2snt.out"), "f e")
        for side in "fe":
            seconds += _run(folder, binary.with_name("mkcls"), f"-c50 -n2 -p{side} -V{side}.vcb.classes opt")
        for source, target in "ef", "fe":
            text = f"{source}_{target}.snt"
            vocabularies = f"{source}.vcb {target}.vcb"
            seconds += _run(folder, binary.with_name("snt2cooc.out"), f"{vocabularies} {text}", "pairs")
            files = f"-s {source}.vcb -t {target}.vcb -c {text} -CoocurrenceFile pairs -o {target}"
            seconds += _run(folder, binary, f"{files} {_GIZA}")
        return seconds, _positions(folder / "f.A3.final", forms), _positions(folder / "e.A3.final", glosses)


def pialign(binary: Path, forms: Rows, glosses: Rows) -> tuple[float, list[tuple[str, str, list[float]]]]:
    """CPU seconds, and the phrase table's phonemes, glosses and scores."""
    with tempfile.TemporaryDirectory() as name:
        folder = _write(Path(name), forms, glosses)
        seconds = _run(folder, binary, f"{_PIALIGN} f e out.")
        rows = [line.split("|||") for line in (folder / "out.1.pt").read_text(encoding="utf-8").splitlines()]
    return seconds, [(row[0].strip(), row[1].strip(), [*map(float, row[2].split())]) for row in rows]


def _write(folder: Path, forms: Rows, glosses: Rows) -> Path:
    for name, rows in ("f", forms), ("e", glosses):
        (folder / name).write_text("".join(" ".join(row) + "\n" for row in rows), encoding="utf-8")
    return folder


def _run(folder: Path, binary: Path, arguments: str, output: str = "log") -> float:
    before = children_seconds()
    environment = {"USER": "benchmark", **os.environ}  # GIZA++ crashes without one
    with (folder / output).open("wb") as file:
        subprocess.run(
            [binary, *arguments.split()],
            cwd=folder,
            env=environment,
            stdout=file,
            stderr=subprocess.DEVNULL,
            check=True,
        )
    return children_seconds() - before


def _positions(path: Path, rows: Rows) -> list[int]:
    """Every third line lists, for NULL and then each source word, the target positions it generates."""
    found = []
    for row, line in zip(rows, path.read_text(encoding="utf-8").splitlines()[2::3], strict=True):
        positions = [-1] * len(row)
        for source, targets in enumerate(re.findall(r"\(\{([\d ]*)\}\)", line), -1):
            for target in targets.split():
                positions[int(target) - 1] = source
        found += positions
    return found
