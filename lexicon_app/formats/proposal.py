"""Propose which column is the transcription and which the translation, from names and content together."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from lexicon_app.formats import names

SAMPLE = 200


class Profile(NamedTuple):
    name: str
    words: frozenset[str]
    filled: int
    prose: float  # from 0 for numbers, labels and glosses to 1 for sentences
    major: float  # from 0 to 1, how much it reads like English, French and so on
    phrasal: bool  # most cells have several words
    translated: bool = False  # a tier that is named as a translation belongs to it
    aligned: bool = True  # its cells line up with those of another column


def profile(name: str, cells: list[str]) -> Profile:
    filled = len(cells) - cells.count("")
    sample = [cell[:300] for cell in islice(filter(None, cells), SAMPLE)]
    major = min(1.0, 8 * names.major_language_share(sample))
    words = names.words(name)
    phrasal = 2 * sum(" " in cell and not cell[-1].isdigit() for cell in sample) > len(sample)
    if phrasal and "ref" in words:  # ELAN's templates call the top tier so, whatever is typed into it
        words = words - {"ref"} | {"text"}
    return Profile(name, words, filled, _prose(sample), major, phrasal)


def _prose(sample: list[str]) -> float:
    letters = sum(map(str.isalpha, "".join(sample)))
    if not letters:
        return 0.0
    labels = sum(" " not in cell and cell[-1].isdigit() and cell.isascii() for cell in sample) / len(sample)
    variety = len(set(sample)) / len(sample)
    return min(1.0, 0.3 + letters / len(sample) / 20) * min(1.0, 2 * variety) * (1 - 0.9 * labels)


def transcription(profiles: list[Profile]) -> str:
    most = max((column.filled for column in profiles), default=0)
    texts = [column.words for column in profiles if column.prose > 0.15]
    if len(texts) == 1 and "translation" in texts[0]:
        return ""

    def score(column: Profile) -> float:
        by_name = (
            2.0 * bool(column.words & names.TRANSCRIPTION and column.prose > 0.15)
            + 1.5 * bool(column.words & names.PHONEMIC)
            - 4.0 * bool(column.words & names.TRANSLATION)
            - 2.0 * bool(column.words & names.OTHER)
            - 1.5 * bool(column.words & names.MORPHEMIC)
            - (1.0 + 2.5 * column.major) * bool(column.words & names.LANGUAGES)
        )
        by_content = 3 * column.prose + 2 * column.filled / most - 1.5 * column.major
        return by_name + by_content + 5 * column.translated

    return _best(
        (score(column) - 0.8 * _rank(column, profiles), column) for column in profiles if column.filled
    )


def _rank(column: Profile, profiles: list[Profile]) -> bool:
    """Whether other prose precedes the column: all else being equal, the transcription comes first."""
    return column is not next((other for other in profiles if other.prose > 0.3), column)


def translation(profiles: list[Profile]) -> str:
    """The best of the columns other than the transcription, or nothing when none is a translation."""
    candidates = [column for column in profiles if column.filled and _may_translate(column)]
    most = max((column.filled for column in candidates), default=0)

    def score(column: Profile) -> float:
        by_name = (
            2.0 * bool(column.words & names.TRANSLATION)
            + 1.5 * bool(column.words & names.LANGUAGES)
            - 3.0 * bool(column.words & names.OTHER)
        )
        return by_name + 2 * column.prose + 4 * column.filled / most + 0.3 * column.major

    # A column named as the translation and left empty says that the others are something else.
    if any(column.words & names.TRANSLATION for column in profiles):
        candidates = [
            c for c in candidates if c.words & (names.TRANSLATION | names.LANGUAGES) or c.major > 0.8
        ]
    return _best((score(column), column) for column in candidates)


def _may_translate(column: Profile) -> bool:
    if column.words & names.OTHER:
        return bool(column.words & {"gloss", "gl", "lit", "literal"}) and column.major > 0.8
    if column.words & (names.TRANSLATION | names.LANGUAGES):
        return True
    if column.words & (names.TRANSCRIPTION | names.SPELLING):
        return column.major > 0.8 and not column.words & (names.PHONEMIC | names.SPELLING | {"words"})
    return column.prose > 0.25 and (column.aligned or (column.phrasal and column.major > 0.3))


def spelling(profiles: list[Profile]) -> str:
    return next((column.name for column in profiles if column.filled and column.words & names.SPELLING), "")


def _best(scored: Iterable[tuple[float, Profile]]) -> str:
    best = max(scored, key=lambda pair: pair[0], default=None)
    return best[1].name if best else ""
