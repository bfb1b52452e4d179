"""Which tiers or columns to read: as asked, else by habit, else as the format settles, else as proposed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexicon_app.formats import languages, names, proposal
from lexicon_app.formats.documents import ROLES, SEVERAL, Mapping
from lexicon_app.formats.proposal import Profile
from lexicon_app.formats.source import Source, clean


class Chosen(NamedTuple):
    parts: list[list[str]]  # for each role, the names to read
    doubts: list[str]

    def mapping(self, source: Source) -> Mapping:
        transcription, translation, spelling = map(SEVERAL.join, self.parts)
        return Mapping(transcription, translation, spelling, source.encoding)


class Layout:
    """How a file's columns lie to one another. Here, as in a table, each lies beside all the others."""

    def __init__(self, format: str, names: Iterable[str], profiles: list[Profile]) -> None:
        self.format = format
        self.names = list(names)  # all that can be asked for
        self.profiles = profiles  # those that can be proposed

    def profile(self, name: str) -> Profile | None:
        return next((column for column in self.profiles if column.name == name), None)

    def beside(self, name: str) -> list[Profile]:
        return self.profiles

    def other_speakers(self, first: Profile, taken: list[str]) -> Iterator[str]:
        """The further transcriptions that go with one that was proposed."""
        return iter(())


def choose(source: Source, layout: Layout, settled: Mapping, mapping: Mapping) -> Chosen:
    given = [resolve(source, wanted, layout.names) for wanted in mapping[:3]]
    _fill(given, _habitual(source, layout))
    unasked = [parts is None for parts in given]
    _fill(given, [None if name is None else [name] if name else [] for name in settled[:3]])
    texts = _transcriptions(source, layout, given) if given[0] is None else given[0]
    if not texts:
        raise source.error("choose a transcription")
    parts = [texts, given[1] or [], given[2] or []]
    for name in texts:
        _propose_beside(source, layout, name, parts, [each is None for each in given])
    if both := set(parts[0]) & set(parts[1]):
        raise source.error(f"“{min(both)}” cannot be both the transcription and the translation")
    text, meaning = (layout.profile(names[0]) if names else None for names in parts[:2])
    doubts = [*_doubts_of_transcription(text, meaning)] if text and given[0] is None else []
    if text and meaning and unasked[1]:
        others = [column for column in layout.beside(text.name) if column.name not in texts]
        doubts += _doubts_of_translation(meaning, proposal.translations(others, text))
    return Chosen(parts, doubts)


def resolve(source: Source, wanted: str | None, known: list[str]) -> list[str] | None:
    """The file's own spelling of each requested name."""
    if not wanted:
        return None if wanted is None else []
    spelt = {name.casefold().lstrip("\\"): name for name in reversed(known)}
    found = []
    for part in _split(wanted, known):
        if not (name := part if part in known else spelt.get(clean(part).casefold().lstrip("\\"))):
            listed = ", ".join(f"“{name}”" for name in known)
            raise source.error(f"there is no tier, marker or column “{part}”; the file has {listed}")
        found.append(name)
    return list(dict.fromkeys(found))


def _split(wanted: str, known: list[str]) -> list[str]:
    return [wanted] if wanted in known else wanted.split(SEVERAL) if wanted else []


def _fill(given: list[list[str] | None], offered: list[list[str] | None]) -> None:
    for role, parts in enumerate(offered):
        if given[role] is None and not {name for taken in given for name in taken or ()} & set(parts or ()):
            given[role] = parts


def _habitual(source: Source, layout: Layout) -> list[list[str] | None]:
    habits, earlier = source.preferences.habits, source.preferences.earlier
    before: list[list[str] | None] = (
        [_split(name or "", layout.names) for name in earlier[:3]] if earlier else []
    )
    if before and before[0] and all(name in layout.names for parts in before for name in parts or ()):
        return before
    habit = habits.get(layout.format, {})
    found: list[list[str] | None] = []
    for role in ROLES:
        parts = _split(habit.get(role) or "", layout.names)
        fits = bool(parts) and all(_fits(role, layout.profile(name)) for name in parts)
        # That another file had no translation says nothing about this one.
        found.append(parts if fits or (role, habit.get(role)) == ("spelling", "") else None)
    return found


def _fits(role: str, column: Profile | None) -> bool:
    """A name that served in one file can hold ids, or the other language, in the next."""
    if not column or column.prose <= 0.25:
        return False
    return role == "translation" or column.major < 0.8 or bool(column.words & names.TRANSCRIPTION)


def _transcriptions(source: Source, layout: Layout, given: list[list[str] | None]) -> list[str]:
    taken = [name for parts in given for name in parts or ()]
    first = layout.profile(proposal.transcription([c for c in layout.profiles if c.name not in taken]))
    if not first:
        raise source.error("no transcription was found")
    return [first.name, *layout.other_speakers(first, taken)]


def _propose_beside(
    source: Source, layout: Layout, name: str, parts: list[list[str]], wanted: list[bool]
) -> None:
    """Add one transcription's translation and spelling. Every speaker's is in the first one's language."""
    texts, translations, spellings = parts
    text, near = layout.profile(name), [column for column in layout.beside(name) if column.name not in texts]
    if wanted[1]:
        found = proposal.translations([column for column in near if column.name not in spellings], text)
        first = layout.profile(translations[0]) if translations else None
        if language := first.language if first else "":
            found = [column for column in found if column.language in ("", language)]
        _add(translations, proposal.translation(found, language or source.preferences.language))
    if wanted[2]:
        _add(spellings, proposal.spelling([c for c in near if c.name not in translations], text))


def _add(parts: list[str], name: str) -> None:
    if name and name not in parts:
        parts.append(name)


def _doubts_of_transcription(text: Profile, meaning: Profile | None) -> Iterator[str]:
    if text.morphemic and not text.words & names.PHONEMIC:
        yield f"“{text.name}” looks like morphemes. Is there a transcription with whole words?"
    elif text.major > 0.8 and text.count > 2 and not text.words & (names.PHONEMIC | {"ipa"}):
        yield f"“{text.name}” reads like a translation or notes. Is it the transcription?"
    elif meaning and not (
        text.words & names.TRANSCRIPTION or text.phonetic or _is_clearly_translation(meaning)
    ):
        yield f"Nothing shows which is which. Is “{text.name}” the transcription, or “{meaning.name}”?"


def _is_clearly_translation(column: Profile) -> bool:
    return bool(column.words & (names.TRANSLATION | languages.NAMES)) or column.major > 0.3


def _doubts_of_translation(meaning: Profile, candidates: list[Profile]) -> Iterator[str]:
    fullest = max(
        (c for c in candidates if not c.words & names.OTHER), key=lambda c: c.filled, default=meaning
    )
    if fullest.filled > 1.5 * meaning.filled:
        yield (
            f"“{meaning.name}” was taken for its language, though “{fullest.name}” translates far more. "
            "Which should the models use?"
        )


def best_translation(source: Source, columns: dict[str, list[str]], among: Iterable[str]) -> str:
    """For a format that says which columns are translations."""
    profiles = [proposal.profile(name, columns[name], tag_in(name)) for name in among if any(columns[name])]
    return proposal.translation(profiles, source.preferences.language or "en")


def tag_in(name: str) -> str:
    """FLExText, Pangloss and CLDF columns are named for their language, as in `gls:fr`."""
    return name.partition(":")[2] if name.startswith(("gls:", "lit:", "TRANSL:", "Translated_Text:")) else ""
