"""The benchmark corpora and their scorer, from the folder that FIELDLEX_SHARED names."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from induction.corpus import Sentence

SHARED = Path(os.environ.get("FIELDLEX_SHARED", Path(__file__).parents[2] / "shared"))


def path(name: str) -> Path:
    found = SHARED / "corpora" / f"{name}.tsv"
    if not found.exists():
        sys.exit(f"Skipped: {found.name} is absent. Set FIELDLEX_SHARED to the folder that holds corpora/.")
    return found


def rows(name: str, first: int | None = None) -> list[list[str]]:
    lines = path(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:][:first]]


def sentences(name: str, first: int | None = None) -> list[Sentence]:
    return [Sentence(phonemes.split(), translation.split()) for _, phonemes, translation in rows(name, first)]


def score(
    name: str, words: Sequence[Sequence[str]], lexicon: Iterable[tuple[str, str]] = (), skip: int = 0
) -> dict[str, float]:
    """Score the corpus's first sentences' words, and (form, gloss) pairs, best first.

    If the corpus's dictionary has no gloss of several words, the scorer passes over entries that have one.
    `right@k` and `best@k` are then of the other entries, and `score_lexicon` can count them as wrong.
    """
    ids = [row[0] for row in rows(name, len(words))]
    tables = {
        "words": [("id", "words"), *zip(ids, map(" ".join, words), strict=True)],
        "lexicon": [("form", "gloss"), *lexicon],
    }
    command = [
        sys.executable,
        str(SHARED / "score.py"),
        str(path(name)),
        f"--first={len(ids)}",
        f"--skip={skip}",
    ]
    with tempfile.TemporaryDirectory() as folder:
        for kind, table in tables.items():
            file = Path(folder, kind)
            file.write_text("".join("\t".join(row) + "\n" for row in table), encoding="utf-8")
            command.append(f"--{kind}={file}")
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def score_lexicon(
    name: str, lexicon: Iterable[tuple[str, str]], *, charged: bool = False
) -> dict[str, float]:
    """With `charged` no entry is passed over: a gloss of several words that the dictionary lacks is wrong."""
    if charged and not any(" " in gloss for _, gloss in rows(f"{name}.dictionary")):
        lexicon = [(form, gloss.replace(" ", "_")) for form, gloss in lexicon]
    scores = score(name, [rows(f"{name}.words", 1)[0][1].split()], lexicon)
    return {key: value for key, value in scores.items() if "@" in key}
