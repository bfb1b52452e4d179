"""Read known words, and pairs of spellings, from any supported file."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

from lexicon_app.formats import languages, listings, names, proposal, statuses
from lexicon_app.formats.columns import FORMS, GLOSSES, IDS, holds_sentences
from lexicon_app.formats.documents import ListedWord, Mapping, Preferences, Skipped
from lexicon_app.formats.grid import Grid, check_lengths
from lexicon_app.formats.kinds import kind_of, reader
from lexicon_app.formats.listings import ListedEntry, ListedSense, Listing, Menu
from lexicon_app.formats.other_meanings import listed_languages, with_other_meanings
from lexicon_app.formats.source import DAMAGED, Source
from lexicon_app.formats.tables import is_headerless

_PARTS_OF_SPEECH = ("part of speech", "pos", "ps", "category", "word class")
_SPELLINGS = ("spelling", "orthography", "ortho")
_VARIANTS = ("variants", "variant")
_HOMOGRAPHS = ("homonym", "homograph", "hm")
_PROPOSED = Mapping()
_STATUSES = {"LIFT": statuses.in_lift, "MDF": statuses.in_mdf}


class WordFile(NamedTuple):
    """A word list, or a table of spellings, which is one without senses."""

    listing: Listing
    notes: list[str]  # what a person should check, and what was not read
    format: str
    mapping: Mapping  # as read
    marks: statuses.Marks = []  # empty where the format has no statuses
    skipped: Sequence[Skipped] = ()  # for their marks

    def without(self, is_guess: Callable[[ListedEntry, ListedSense, statuses.Mark], bool]) -> "WordFile":
        """Skips those of its marked senses."""
        if not any(map(any, self.marks)):
            return self
        entries, skipped = [], []
        for entry, marks in zip(self.listing.entries, self.marks, strict=True):
            senses = []
            for sense, mark in zip(entry.senses, marks, strict=True):
                if mark and is_guess(entry, sense, mark):
                    place = entry.headword + "".join(f" ‘{gloss}’" for gloss in sense.glosses)
                    skipped.append(Skipped(place, f"marked as {mark.status}"))
                else:
                    senses.append(sense)
            if senses or not entry.senses:
                entries.append(entry._replace(senses=senses))
        if skipped:
            self.notes.append(
                f"Skipped, being marked as rejected or not confirmed: {len(skipped):,} "
                f"sense{'s' * (len(skipped) > 1)}. "
                "To have one read, change its status in the file to confirmed."
            )
        return self._replace(listing=self.listing._replace(entries=entries), marks=[], skipped=skipped)

    @property
    def words(self) -> list[ListedWord]:
        """One for each sense of each form and variant, without repeats."""
        return list(dict.fromkeys(word for entry in self.listing.entries for word in entry.words))

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [entry.forms[0] for entry in self.listing.entries]


def read_wordlist(name: str, data: bytes, encoding: str | None = None) -> list[ListedWord]:
    return read_word_file(name, data, Mapping(encoding=encoding)).words


def read_word_file(
    name: str, data: bytes, chosen: Mapping = _PROPOSED, language: str = "", every: Preferences | None = None
) -> WordFile:
    """`language` is the project's. Glosses in any other are the main ones only if they are `chosen`.

    With `every`, what else the project knows, the senses have their other languages too.
    """
    source = Source(name, data, chosen.encoding, (every or Preferences())._replace(language=language))
    source.tolerant = True
    kind = kind_of(source)
    if read_listing := reader(kind, "read_listing"):
        read = partial(read_listing, source)
        marked = partial(_STATUSES[kind.title], source) if kind.title in _STATUSES else None
    elif read_table := reader(kind, "read_table"):
        grid = read_table(source)
        read, marked = partial(_listed, source, grid), partial(statuses.in_table, grid)
    else:
        raise source.error(f"this is a text ({kind.title}), not a word list; add it as a text")
    listing = read(chosen)
    others = listed_languages(source, listing, chosen, table=not read_listing) if every else {}
    kept = Mapping(languages=others).kept
    listing = with_other_meanings(listing, kept, lambda name: read(chosen._replace(translation=name)))
    entries = [entry._replace(forms=_filled(entry.forms)) for entry in listing.entries]
    notes = [*source.encoding_doubts(), *_language_notes(listing.glosses, language)]
    if damaged := source.damaged_lines():
        places = ", ".join(place for place, _ in damaged[:20]) + (" and others" if damaged[20:] else "")
        notes.append(f"Damaged characters were read as {DAMAGED} on {places}.")
    if formless := sum(len(sense.glosses) for entry in entries if not entry.forms for sense in entry.senses):
        notes.append(f"Not read, for lack of a form: {formless:,} of the glosses.")
    marks = [*compress(marked(entries), (entry.forms for entry in entries))] if marked else []
    entries = [entry for entry in entries if entry.forms]
    _check_entries(source, entries)
    file = _word_file(source, kind.title, listing._replace(entries=entries), notes)
    return file._replace(mapping=file.mapping._replace(languages=others or None), marks=marks)


def read_pairs(name: str, data: bytes, encoding: str | None = None) -> list[tuple[str, str]]:
    return read_pair_file(name, data, Mapping(encoding=encoding)).pairs


def read_pair_file(name: str, data: bytes, chosen: Mapping = _PROPOSED) -> WordFile:
    """The source and target of each row, as a form and its spelling. A row that lacks either is an error."""
    source = Source(name, data, chosen.encoding)
    kind = kind_of(source)
    if not (read_table := reader(kind, "read_table")):
        raise source.error(f"this is {kind.title}, not a table with a source and a target column")
    grid = read_table(source)
    forms, spellings = _pair_columns(source, grid, chosen)
    for column in (forms.taken, spellings.taken):
        check_lengths(source, grid.columns[column], grid.place)
    pairs = list(zip(grid.columns[forms.taken], grid.columns[spellings.taken], strict=True))
    for row, pair in enumerate(pairs):
        if any(pair) and not all(pair):
            raise source.error(
                f"“{''.join(pair)}” has no {'target' if pair[0] else 'source'}", grid.place(row)
            )
    listing = Listing([ListedEntry([pair], ()) for pair in pairs if all(pair)], forms, spellings=spellings)
    return _word_file(source, kind.title, listing, source.encoding_doubts())


def _word_file(source: Source, format: str, listing: Listing, notes: list[str]) -> WordFile:
    mapping = Mapping(listing.forms.taken, listing.glosses.taken, listing.spellings.taken, source.encoding)
    return WordFile(listing, notes, format, mapping)


def _filled(forms: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys((form.strip(), spelling) for form, spelling in forms if form.strip()))


def _check_entries(source: Source, entries: list[ListedEntry]) -> None:
    if not entries:
        raise source.error("the word list has no entries")
    meanings = (sum(len(sense.glosses) or 1 for sense in entry.senses) or 1 for entry in entries)
    source.check_size(
        sum(len(entry.forms) * count for entry, count in zip(entries, meanings, strict=True)), 1
    )
    longest = [max((text for word in entry.words for text in word), key=len) for entry in entries]
    check_lengths(source, longest, lambda row: f"entry {row + 1}")


def _language_notes(glosses: Menu, language: str) -> list[str]:
    if not (wanted := languages.from_tag(language)):
        return []
    spoken = {choice.name: choice.language for choice in glosses.choices}
    if (taken := spoken.get(glosses.taken)) and taken != wanted:
        return [
            f"These glosses are in “{taken}”, but the project's are in “{language}”, "
            "and exports will tag them so."
        ]
    if not glosses.taken and any(spoken.values()) and wanted not in spoken.values():
        return [f"Only the forms are read, since no glosses are in the project's language, “{language}”."]
    return []


def _content_columns(grid: Grid) -> list[str]:
    ids = names.find(list(grid.columns), *IDS)
    return [name for name, cells in grid.columns.items() if name != ids and not all(map(str.isdigit, cells))]


def _pair_columns(source: Source, grid: Grid, chosen: Mapping) -> list[Menu]:
    columns = _content_columns(grid)
    first = names.find(columns, "source", "phonemes", "ipa", "transcription", "pronunciation", *FORMS)
    first, second = (
        chosen.transcription or first,
        chosen.spelling or names.find(columns, "target", *_SPELLINGS),
    )
    if first == second:  # choosing one of two columns turns them round
        first, second = (first, "") if first == chosen.transcription else ("", second)
    others = [column for column in columns if column not in (first, second)]
    taken = [column or (others.pop(0) if others else "") for column in (first, second)]
    if not all(taken):
        raise source.error("two columns are needed, a source and a target")
    choices = listings.choices_of(grid.columns)
    return [listings.menu(source, choices, column, "") for column in taken]


def _listed(source: Source, grid: Grid, chosen: Mapping) -> Listing:
    columns = list(grid.columns)
    extras = [names.find(columns, *called) for called in (_PARTS_OF_SPEECH, _VARIANTS, _HOMOGRAPHS)]
    spelling = names.find(columns, *_SPELLINGS)
    form, gloss = _proposed_columns(source, grid, chosen.transcription, extras, spelling)
    choices = listings.choices_of(grid.columns)
    forms = listings.menu(source, choices, form, "")
    glosses = _gloss_menu(source, grid, form, gloss, chosen.translation)
    spellings = listings.menu(source, choices, chosen.spelling, spelling)
    blank = [""] * len(grid.columns[form])
    cells = [grid.columns.get(name, blank) for name in (form, glosses.taken, spellings.taken, *extras)]
    entries = [
        ListedEntry(
            [(head, spelt), *((variant, "") for variant in re.split("[;,]", variants))],
            [ListedSense([meaning] if meaning else [], part_of_speech)],
            listings.homograph_number(number),
        )
        for head, meaning, spelt, part_of_speech, variants, number in zip(*cells, strict=True)
    ]
    return Listing(entries, forms, glosses, spellings)


def _proposed_columns(
    source: Source, grid: Grid, chosen: str | None, extras: list[str], spelling: str
) -> tuple[str, str]:
    """The forms and the glosses, whatever their language."""
    columns = list(grid.columns)
    form, gloss = names.find(columns, *FORMS, "phonemes", "ipa"), names.find(columns, *GLOSSES)
    named = bool(chosen or (form and gloss))
    columns = _content_columns(grid)
    if is_headerless(grid):
        form, gloss, *_ = *columns, "", ""
    form, gloss = chosen or form, "" if gloss == chosen else gloss
    profiles = [
        proposal.profile(name, grid.columns[name]) for name in columns if name not in (*extras, spelling)
    ]
    form = form or proposal.transcription([column for column in profiles if column.name != gloss]) or spelling
    gloss = gloss or proposal.translation(proposal.translations([c for c in profiles if c.name != form]))
    if not form:
        raise source.error("no column of forms was found; head the columns “form” and “gloss”")
    if not named and _is_text(grid.columns[form], grid.columns.get(gloss, [])):
        raise source.error("this is a text (sentences), not a word list; add it as a text")
    return form, gloss


def _gloss_menu(source: Source, grid: Grid, form: str, gloss: str, chosen: str | None) -> Menu:
    """A column that is named for the project's language comes before the usual one."""
    choices = [
        choice._replace(
            language=languages.from_name(names.words(choice.name))
            or listings.language_of(grid.columns[choice.name] if choice.name == gloss else [])
        )
        for choice in listings.choices_of(grid.columns)
        if choice.name != form
    ]
    candidates = [choice for choice in choices if choice.filled and (choice.name == gloss or choice.language)]
    candidates.sort(key=lambda choice: choice.name != gloss)
    proposed = listings.propose_glosses(source, candidates)
    return listings.menu(source, choices, None if chosen == form else chosen, proposed)


def _is_text(forms: list[str], glosses: list[str]) -> bool:
    """Definitions have many words too, but then the forms are short."""
    long = 2 * sum(len(form.replace(" ", "")) > 8 and " " in form for form in forms) > len(forms)
    unbroken = 2 * sum(len(form) > 12 for form in forms) > len(forms)
    if not any(glosses):
        return long and 2 * sum(len(form.split()) > 2 for form in forms) > len(forms) > 10
    phrases = 2 * sum(" " in gloss for gloss in glosses) > len(glosses)
    return (long and phrases) or (unbroken and holds_sentences(glosses))
