"""Plain lines in which each sentence takes several: its transcription, perhaps glosses, and a translation."""

import re
from itertools import groupby
from statistics import mode

from lexicon_app.formats import languages
from lexicon_app.formats.documents import Mapping, Skipped
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.source import Source, clean

_NUMBER = re.compile(r"\(?(\d{1,5}[a-z]?)[.)]\s+(?=\S)")
_QUOTED = re.compile(r"""[‘'"“`«].*[’'"”»][.?!]?$""")
_SENTENCE_END = re.compile(r"\w\w[.?!] +\w")
_MOST_LINES = 5
_SAMPLE = 600

Block = list[tuple[int, str]]  # lines, with their numbers


def interlinear(source: Source) -> Grid | None:
    """Blocks that empty lines part, or lines that take turns, if each plainly ends in a translation."""
    numbered = list(enumerate(source.lines[:_SAMPLE], 1))
    sizes = [0, *range(2, _MOST_LINES + 1)]
    size = next((size for size in sizes if _fits(_blocks(numbered, size), 3 if size else 2)), None)
    if size is None:
        return None
    blocks = _blocks(list(enumerate(source.lines, 1)), size)
    usual = mode(map(len, blocks))
    odd = [block for block in blocks if len(block) != usual]
    if size and odd:  # then a line is missing somewhere, and every pair after it would be wrong
        return None
    blocks = [block for block in blocks if len(block) == usual]
    columns = {
        f"line {at + 1}": [clean(" ".join(block[at][1].split())) for block in blocks] for at in range(usual)
    }
    numbers = [_NUMBER.match(cell) for cell in columns["line 1"]]
    columns["line 1"] = [
        cell[n.end() :] if n else cell for cell, n in zip(columns["line 1"], numbers, strict=True)
    ]
    return Grid(
        "Interlinear lines",
        columns,
        lambda row: f"line {blocks[row][0][0]}",
        Mapping("line 1", f"line {usual}", ""),
        ids=[number[1] if number else "" for number in numbers],
        skipped=[
            Skipped(f"line {block[0][0]}", f"not a block of {usual} lines like the others") for block in odd
        ],
        annotated=True,
    )


def _blocks(lines: list[tuple[int, str]], size: int) -> list[Block]:
    """With no size, as empty lines part them."""
    if not size:
        return [list(block) for filled, block in groupby(lines, lambda line: bool(line[1].strip())) if filled]
    filled = [line for line in lines if line[1].strip()]
    return [filled[at : at + size] for at in range(0, len(filled), size)]


def _fits(blocks: list[Block], fewest: int) -> bool:
    size = mode(map(len, blocks)) if blocks else 0
    usual = [block for block in blocks if len(block) == size]
    if not 2 <= size <= _MOST_LINES or len(usual) < max(fewest, 0.7 * len(blocks)):
        return False
    first, last = ([block[at][1].strip() for block in usual] for at in (0, -1))
    return translates(first, last) and not any("\t" in line for line in last)


def translates(first: list[str], last: list[str]) -> bool:
    """Whether the second lines are in a common translation language, or quoted, and the first are not."""
    quoted = [sum(bool(_QUOTED.match(line)) for line in side) / len(side) for side in (first, last)]
    major = [languages.from_text(side[:200])[1] for side in (first, last)]
    return (major[1] > 0.6 and major[0] < 0.25) or (quoted[1] > 0.7 and quoted[0] < 0.3)


def doubts(cells: list[str]) -> list[str]:
    """Of lines that are about to be read as one untranslated sentence each."""
    sample = [cell[:2000] for cell in cells[:_SAMPLE] if cell]
    if 3 * sum(bool(_SENTENCE_END.search(cell)) for cell in sample) > len(sample):
        return ["This looks like running prose, and each line will be one sentence. Give each its own line."]
    if languages.from_text(sample)[1] > 0.35:
        return [
            "Some lines read like translations, yet every line will be a transcription. Put each translation "
            "beside its sentence in a table, or on the line below it, or in a file of its own."
        ]
    return []
