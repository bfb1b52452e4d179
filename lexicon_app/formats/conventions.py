"""Transcribers' conventions that are not speech: fillers, judgment marks, speaker prefixes and quotes."""

import re
from collections import Counter

_FILLER = re.compile(r"<p:?>|\*{3,}|%(?:ignore|junk)%|<(?:sil|eps|SIL)>")
_SILENCE = re.compile(r"(?<!\S)(?:sil|SIL|spn)(?!\S)")
_STYLED = re.compile(r"\|[a-z]{1,3}\{([^{}]*)\}|\bfv:(\S+)|\|[biuv]([^|]*)\|r")
_PREFIX = re.compile(r"([^\s:]{1,20}):\s+(?=\S)")
_PSEUDONYM = re.compile("Voice-[0-9a-f]{6}")
_QUOTED = re.compile(r"""[‘`]([^‘`]*)’|“([^“”]*)”|"([^"]*)"|«([^«»]*)»|[`']((?:[^']|(?<=\w)'(?=\w))*)'""")
_JUDGED = re.compile(r"(?:\*[*?]?\s?|#|\?\*|\?(?![aeiouAEIOU@]))(?=[^\s*?#])(?!.*\*$)")  # *this* is emphasis
PAUSES = frozenset({"sil", "SIL", "sp", "spn", "pau", "{SL}", "<P>"})  # as aligners label a whole interval


def drop_fillers(cells: list[str]) -> list[str]:
    if sum(map(PAUSES.__contains__, cells)) > 2:  # once or twice, it may be a word
        cells = ["" if cell in PAUSES else cell for cell in cells]
    joined = "\n".join(cells)
    if "sil" in joined or "SIL" in joined or "spn" in joined:
        cells = _drop_silences(cells)
    if not any(sign in joined for sign in "<*%"):
        return cells
    return [" ".join(_FILLER.sub(" ", cell).split()) if _FILLER.search(cell) else cell for cell in cells]


def _drop_silences(cells: list[str]) -> list[str]:
    """Among spaced phonemes, or at the edge of most lines. Anywhere else, `sil` may be a word."""
    edges = sum(cell[:4].lower() == "sil " or cell[-4:].lower() == " sil" for cell in cells)
    everywhere = 2 * edges > len(cells) > 2

    def bare(cell: str) -> str:
        rest = _SILENCE.sub(" ", cell).split()
        spaced = len(rest) > 2 and len("".join(rest)) < 1.6 * len(rest)
        return " ".join(rest) if everywhere or spaced else cell

    return [bare(cell) if _SILENCE.search(cell) else cell for cell in cells]


def rejected(transcriptions: list[str], timed: bool) -> set[int]:
    """The rows marked as unacceptable, unless the sign is a letter here, as it is in SAMPA.

    A `?` is more often a glottal stop or an unheard word, so it counts only in notes that also use `*`.
    """
    marked = [row for row, cell in enumerate(transcriptions) if cell[:1] in "*?#" and _JUDGED.match(cell)]
    counts = Counter(transcriptions[row][0] for row in marked)
    signs = {sign for sign, count in counts.items() if not _is_letter(sign, count, transcriptions)}
    if timed or "*" not in signs:
        signs &= {"*"} if timed else {"#"}
    return {row for row in marked if transcriptions[row][0] in signs}


def _is_letter(sign: str, initial: int, transcriptions: list[str]) -> bool:
    inside = re.compile(rf"[\w ][{sign}]\w| [{sign}] \S")
    return 2 * sum(1 for cell in transcriptions if sign in cell and inside.search(cell)) >= initial


def split_speaker(cell: str, speakers: set[str]) -> tuple[str, str]:
    """Part `BM: text` into speaker and text. A colon also marks length, so only known speakers count."""
    match = _PREFIX.match(cell)
    return (match[1], cell[match.end() :]) if match and match[1] in speakers else ("", cell)


def prefixed_speakers(cells: list[str]) -> set[str]:
    """Initials in capitals that open a good part of the cells, and the pseudonyms that exports give."""
    prefixes = [match[1] for cell in cells if ":" in cell and (match := _PREFIX.match(cell))]
    initials = [prefix for prefix in prefixes if prefix.isupper() and prefix.isalnum()]
    exported = set(filter(_PSEUDONYM.fullmatch, prefixes))
    hidden = sum(prefix in exported for prefix in prefixes)
    common = len(initials) + hidden > max(1, (len(cells) - cells.count("")) / 4)
    return exported | (set(initials) if common else set())


def unstyled(text: str) -> str:
    """Without Toolbox's `|fv{word}`, `fv:word` and `|bword|r`, which ELAN keeps when it imports."""
    styled = "|" in text or "fv:" in text
    return _STYLED.sub(lambda match: match[match.lastindex or 0], text) if styled else text


def unquote(translation: str) -> str:
    match = _QUOTED.fullmatch(translation)
    return match[match.lastindex or 0].strip() if match else translation
