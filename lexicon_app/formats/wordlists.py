"""Read known words, and pairs of spellings, from any supported file."""

import re
from typing import NamedTuple

from lexicon_app.formats import names, proposal
from lexicon_app.formats.columns import FORMS, GLOSSES, IDS, holds_sentences
from lexicon_app.formats.documents import ListedWord
from lexicon_app.formats.grid import Grid, check_lengths
from lexicon_app.formats.kinds import kind_of, reader
from lexicon_app.formats.source import DAMAGED, Source, clean
from lexicon_app.formats.tables import is_headerless

_PARTS_OF_SPEECH = ("part of speech", "pos", "ps", "category", "word class")
_SPELLINGS = ("spelling", "orthography", "ortho")


class WordFile(NamedTuple):
    words: list[ListedWord]  # one for each sense of each form and variant, without repeats
    notes: list[str]  # what a person should check, and what was not read


def read_wordlist(name: str, data: bytes, encoding: str | None = None) -> list[ListedWord]:
    return read_word_file(name, data, encoding).words


def read_word_file(name: str, data: bytes, encoding: str | None = None) -> WordFile:
    source = Source(name, data, encoding)
    source.tolerant = True
    kind = kind_of(source)
    if read_words := reader(kind, "read_words"):
        found = read_words(source)
    elif read_table := reader(kind, "read_table"):
        found = _listed(source, read_table(source))
    else:
        raise source.error(f"this is a text ({kind.title}), not a word list; add it as a text")
    words = list(dict.fromkeys(ListedWord._make(map(clean, word)) for word in found if word.form.strip()))
    if not words:
        raise source.error("the word list has no entries")
    check_lengths(source, [max(word, key=len) for word in words], lambda row: f"entry {row + 1}")
    notes = source.encoding_doubts()
    if damaged := source.damaged_lines():
        places = ", ".join(place for place, _ in damaged[:20]) + (" and others" if damaged[20:] else "")
        notes.append(f"Damaged characters were read as {DAMAGED} on {places}.")
    if formless := sum(bool(word.gloss) and not word.form.strip() for word in found):
        notes.append(f"Not read, for lack of a form: {formless:,} of the glosses.")
    return WordFile(words, notes)


def read_pairs(name: str, data: bytes, encoding: str | None = None) -> list[tuple[str, str]]:
    """The source and target of each row. A row that lacks either is an error."""
    source = Source(name, data, encoding)
    kind = kind_of(source)
    if not (read_table := reader(kind, "read_table")):
        raise source.error(f"this is {kind.title}, not a table with a source and a target column")
    grid = read_table(source)
    columns = _content_columns(grid)
    first = names.find(columns, "source", "phonemes", "ipa", "transcription", "pronunciation", *FORMS)
    second = names.find(columns, "target", *_SPELLINGS)
    others = [column for column in columns if column not in (first, second)]
    chosen = [column or (others.pop(0) if others else "") for column in (first, second)]
    if not all(chosen):
        raise source.error("two columns are needed, a source and a target")
    for column in chosen:
        check_lengths(source, grid.columns[column], grid.place)
    pairs = list(zip(grid.columns[chosen[0]], grid.columns[chosen[1]], strict=True))
    for row, pair in enumerate(pairs):
        if any(pair) and not all(pair):
            raise source.error(
                f"“{''.join(pair)}” has no {'target' if pair[0] else 'source'}", grid.place(row)
            )
    return list(filter(all, pairs))


def _content_columns(grid: Grid) -> list[str]:
    ids = names.find(list(grid.columns), *IDS)
    return [name for name, cells in grid.columns.items() if name != ids and not all(map(str.isdigit, cells))]


def _listed(source: Source, grid: Grid) -> list[ListedWord]:
    columns = list(grid.columns)
    form, gloss = names.find(columns, *FORMS, "phonemes", "ipa"), names.find(columns, *GLOSSES)
    named = bool(form and gloss)
    extras = [
        names.find(columns, *called) for called in (_PARTS_OF_SPEECH, _SPELLINGS, ("variants", "variant"))
    ]
    columns = _content_columns(grid)
    if is_headerless(grid):
        form, gloss, *_ = *columns, "", ""
    profiles = [proposal.profile(name, grid.columns[name]) for name in columns if name not in extras]
    form = (
        form or proposal.transcription([column for column in profiles if column.name != gloss]) or extras[1]
    )
    gloss = gloss or proposal.translation(proposal.translations([c for c in profiles if c.name != form]))
    if not form:
        raise source.error("no column of forms was found; head the columns “form” and “gloss”")
    blank = [""] * len(grid.columns[form])
    cells = [grid.columns.get(name, blank) for name in (form, gloss, *extras)]
    if not named and _is_text(*cells[:2]):
        raise source.error("this is a text (sentences), not a word list; add it as a text")
    return [
        word
        for head, meaning, part_of_speech, spelling, variants in zip(*cells, strict=True)
        for word in [
            ListedWord(head, meaning, part_of_speech, spelling),
            *(
                ListedWord(variant, meaning, part_of_speech)
                for variant in re.split("[;,]", variants)
                if variant
            ),
        ]
    ]


def _is_text(forms: list[str], glosses: list[str]) -> bool:
    """Definitions have many words too, but then the forms are short."""
    long = 2 * sum(len(form.replace(" ", "")) > 8 and " " in form for form in forms) > len(forms)
    unbroken = 2 * sum(len(form) > 12 for form in forms) > len(forms)
    if not any(glosses):
        return long and 2 * sum(len(form.split()) > 2 for form in forms) > len(forms) > 10
    phrases = 2 * sum(" " in gloss for gloss in glosses) > len(glosses)
    return (long and phrases) or (unbroken and holds_sentences(glosses))
