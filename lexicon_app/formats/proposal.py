"""Propose which column is the transcription and which the translation, from names and content together."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from lexicon_app.formats import languages, names

SAMPLE = 200
_IPA = re.compile("[ŋɐ-ʯʰ-ʸː˥-˩]")
_LOOK_ALIKES = str.maketrans("ɑɐæɛəɪɨɔʊɯŋɲʃʒɾɹɡɣβɓɗjq", "aaaeeiioounnszrrggbbdyk")
_GLOSS = re.compile(r"[-.:=]\d?[A-Z]{2,}|[A-Z]{2,}[-.:=]\w|\b[123](?:SG|PL|sg|pl)")
_AFFIX = re.compile(r"(?<!\S)[-=]\w|\w[-=](?!\S)")
_LEAST_OF_FULLEST = 0.25  # for a translation to be taken for its language


@dataclass(eq=False)
class Profile:
    name: str
    words: frozenset[str]
    sample: list[str]
    count: int  # of filled cells
    filled: float  # how much of the file it covers: cells, or for a tier milliseconds
    prose: float  # from 0 for numbers, labels and glosses to 1 for sentences
    major: float  # from 0 to 1, how much it reads like English, French and so on
    language: str  # its tag, where the file says or the content shows it
    phrasal: bool  # most cells have several words
    labels: bool  # numbers or ids
    morphemic: bool
    glossed: bool
    translated: bool = False  # a tier that is named as a translation belongs to it
    aligned: bool = True  # its cells line up with those of another column
    tag: str = ""  # as the file declares it

    @cached_property
    def phonetic(self) -> bool:
        return 5 * sum(bool(_IPA.search(cell)) for cell in self.sample) > len(self.sample)

    @cached_property
    def _runs(self) -> set[str]:
        text = unicodedata.normalize("NFD", "".join(self.sample)[:3000].casefold()).translate(_LOOK_ALIKES)
        letters = "".join(sign for sign in text if unicodedata.category(sign) in ("Ll", "Lo"))
        return {letters[at : at + 4] for at in range(len(letters) - 3)}

    def likeness(self, other: "Profile") -> float:
        """The share of runs of four letters that the two have in common, however they are spelt."""
        return len(self._runs & other._runs) / max(min(len(self._runs), len(other._runs)), 1)


def profile(name: str, cells: list[str], tag: str = "") -> Profile:
    count = len(cells) - cells.count("")
    sample = [cell[:300] for cell in islice(filter(None, cells), SAMPLE)]
    words, text = names.words(name), " ".join(sample)
    if len(name.split()) > 2:  # as in “traducción en español”
        words -= {"en", "de", "es"}
    language, major = languages.from_text(sample)
    phrasal = 2 * sum(" " in cell and not cell[-1].isdigit() for cell in sample) > len(sample)
    labels = _are_labels(sample) and not (words & names.PHONEMIC and any(map(str.isalpha, text)))
    if phrasal and "ref" in words and not labels:  # ELAN's templates call the top tier so, whatever it holds
        words = words - {"ref"} | {"text"}
    opening = text[:2000]
    tokens = opening.count(" ") + 1
    return Profile(
        name,
        words,
        sample,
        count,
        count,
        0.0 if labels else _prose(sample),
        major,
        languages.from_name(words) or language or languages.from_tag(tag),
        phrasal,
        labels,
        bool(words & names.MORPHEMIC) or 7 * len(_AFFIX.findall(opening)) > tokens,
        7 * len(_GLOSS.findall(opening)) > tokens,
        tag=tag,
    )


def _are_labels(sample: list[str]) -> bool:
    """Numbers, or ids such as `story.012`. Words with tone digits differ in their letters too."""
    if not any(map(str.isalpha, "".join(sample))):
        return True
    numbered = [cell for cell in sample if re.search(r"\d[a-z]?$", cell[-2:])]
    stems = {re.sub(r"\d+[a-z]?$|\d", "", cell) for cell in numbered}
    if len(sample) == 1:
        return bool(re.fullmatch(r"\S*[._-]\d+", sample[0]))
    return len(numbered) > 0.8 * len(sample) and len(stems) <= 1 + len(set(numbered)) / 10 < len(
        set(numbered)
    )


def _prose(sample: list[str]) -> float:
    letters = sum(map(str.isalpha, "".join(sample)))
    labels = sum(" " not in cell and cell[-1].isdigit() and cell.isascii() for cell in sample) / len(sample)
    variety = len(set(sample)) / len(sample)
    return min(1.0, 0.3 + letters / len(sample) / 20) * min(1.0, 2 * variety) * (1 - 0.9 * labels)


def transcription(profiles: list[Profile]) -> str:
    candidates = [c for c in profiles if c.filled and not c.labels and not _is_translation(c, profiles)]
    most = max((column.filled for column in candidates), default=0)
    first = next((column for column in profiles if column.prose > 0.3), None)

    def score(column: Profile) -> float:
        by_name = (
            2.0 * bool(column.words & names.TRANSCRIPTION and column.prose > 0.15)
            + 1.5 * bool(column.words & names.PHONEMIC)
            - 4.0 * bool(column.words & names.TRANSLATION)
            - 2.0 * bool(column.words & names.OTHER)
            - (2.0 + 1.5 * column.major) * bool(column.words & languages.NAMES)
        )
        by_content = 3 * column.prose + 2 * column.filled / most - 1.5 * column.major + column.phonetic
        analysis = 4.0 * (column.morphemic or column.glossed)
        # All else being equal, the transcription comes first.
        return by_name + by_content - analysis + 5 * column.translated + 0.8 * (column is first)

    return _best((score(column), column) for column in candidates)


def _is_translation(column: Profile, profiles: list[Profile]) -> bool:
    """Beyond doubt, so that it is not taken even when the transcription's own column was left empty."""
    if column.words & names.TRANSLATION:
        return "translation" in column.words or column.major > 0.8
    empty = any(not other.filled and not other.words & names.OTHER for other in profiles)
    alone = not any(other.prose > 0.15 and other is not column for other in profiles)
    return bool(column.words & languages.NAMES) and column.major > 0.8 and empty and alone


def translations(profiles: list[Profile], text: Profile | None = None) -> list[Profile]:
    """Those of the columns other than the transcription, `text`, that could be translations."""
    candidates = [column for column in profiles if column.filled and _may_translate(column, text)]
    # A column named as the translation and left empty says that the others are something else.
    if any(column.words & names.TRANSLATION for column in profiles):
        return [c for c in candidates if c.words & (names.TRANSLATION | languages.NAMES) or c.major > 0.8]
    return candidates


def translation(candidates: list[Profile], language: str = "") -> str:
    """The project's language first. With no project, English among those that are named as translations."""
    most = max((column.filled for column in candidates), default=0)

    def score(column: Profile) -> float:
        named = bool(column.words & names.TRANSLATION)
        wanted = (
            column.language == languages.from_tag(language) if language else named and column.language == "en"
        )
        by_name = 2.0 * named + 1.5 * bool(column.words & languages.NAMES and not named)
        if column.words & names.OTHER:
            by_name -= 3.0
        elif wanted and column.filled >= _LEAST_OF_FULLEST * most:
            by_name += 10.0
        by_content = 2 * column.prose + 4 * column.filled / most + 0.3 * column.major
        return by_name + by_content - 4.0 * (column.language in languages.UNSPACED)

    return _best((score(column), column) for column in candidates)


def _may_translate(column: Profile, text: Profile | None) -> bool:
    if column.words & names.OTHER:
        return bool(column.words & {"gloss", "gl", "lit", "literal"}) and column.major > 0.8
    if column.words & (names.TRANSLATION | languages.NAMES):
        return True
    if column.words & (names.TRANSCRIPTION | names.SPELLING):
        return column.major > 0.8 and not column.words & (names.PHONEMIC | names.SPELLING | {"words", "spch"})
    if column.glossed or column.morphemic or (text and _same_speech(column, text)):
        return False
    return column.prose > 0.25 and (column.aligned or (column.phrasal and column.major > 0.3))


def _same_speech(column: Profile, text: Profile) -> bool:
    return column.likeness(text) > 0.45


def spelling(profiles: list[Profile], text: Profile | None = None) -> str:
    """One that is named so, or else the same sentences in plainer letters than a transcription in IPA."""
    whole = [c for c in profiles if c.filled and not (c.morphemic and not (text and text.morphemic))]
    found = [column for column in whole if column.words & names.SPELLING]
    if not found and text and (text.phonetic or "ipa" in text.words):
        plain = (c for c in whole if c.phrasal and not c.phonetic and not c.words & (names.OTHER | {"words"}))
        found = [column for column in plain if "spch" in column.words or _same_speech(column, text)]
    return found[0].name if found else ""


def _best(scored: Iterable[tuple[float, Profile]]) -> str:
    best = max(scored, key=lambda pair: pair[0], default=None)
    return best[1].name if best else ""
