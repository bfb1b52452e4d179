"""Transcribers' conventions that are not speech: fillers, judgment marks, speaker prefixes and quotes."""

import re
from collections import Counter

_FILLER = re.compile(r"<p:?>|\*{3,}|%ignore%")
_PREFIX = re.compile(r"([^\s:]{1,20}):\s+(?=\S)")
_QUOTED = re.compile(r"""‘([^‘]*)’|“([^“”]*)”|"([^"]*)"|«([^«»]*)»|[`']((?:[^']|(?<=\w)'(?=\w))*)'""")
_JUDGED = re.compile(r"[*?#]{1,2}(?=\s?[^\s*?#])(?!.*\*$)")  # *this* is emphasis


def drop_fillers(cells: list[str]) -> list[str]:
    joined = "\n".join(cells)
    if not any(filler in joined for filler in ("<p", "***", "%ignore%")):
        return cells
    return [" ".join(_FILLER.sub(" ", cell).split()) if _FILLER.search(cell) else cell for cell in cells]


def rejected(transcriptions: list[str]) -> set[int]:
    """The rows marked as unacceptable, unless the sign is a letter here, as it is in SAMPA."""
    marked = [row for row, cell in enumerate(transcriptions) if cell[:1] in "*?#" and _JUDGED.match(cell)]
    counts = Counter(transcriptions[row][0] for row in marked)
    letters = {sign for sign, count in counts.items() if _is_letter(sign, count, transcriptions)}
    return {
        row
        for row in marked
        if transcriptions[row][0] not in letters and not _spaced_stop(transcriptions[row])
    }


def _is_letter(sign: str, initial: int, transcriptions: list[str]) -> bool:
    inside = re.compile(rf"[\w ][{sign}]\w| [{sign}] \S")
    return 2 * sum(1 for cell in transcriptions if sign in cell and inside.search(cell)) >= initial


def _spaced_stop(cell: str) -> bool:
    """Whether this is a glottal stop that opens a row of space-separated phonemes."""
    return cell.startswith("? ") and len(cell) < 3 * len(cell.split())


def split_speaker(cell: str, speakers: set[str]) -> tuple[str, str]:
    """Part `BM: text` into speaker and text. A colon also marks length, so only known speakers count."""
    match = _PREFIX.match(cell)
    return (match[1], cell[match.end() :]) if match and match[1] in speakers else ("", cell)


def prefixed_speakers(cells: list[str]) -> set[str]:
    """Initials in capitals that open a good part of the cells."""
    prefixes = [match[1] for cell in cells if (match := _PREFIX.match(cell))]
    initials = [prefix for prefix in prefixes if prefix.isupper() and prefix.isalnum()]
    return set(initials) if len(initials) > max(1, (len(cells) - cells.count("")) / 4) else set()


def unquote(translation: str) -> str:
    match = _QUOTED.fullmatch(translation)
    return match[match.lastindex or 0].strip() if match else translation
