"""Glosses that stand in lines, a word beneath each word, and the choice among a file's ways of glossing."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from induction.lemmas import Dictionary
from induction.translations import translation_words
from lexicon_app.formats import languages, names
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.glosses import GlossedWord, GlossLine, Morpheme, glossed_word
from lexicon_app.formats.source import Source
from lexicon_app.formats.word_meanings import lexical

GLOSSES = names.words("g ge gf gl gn gr gs mgl gloss glosses glosa glosas glose gloses")
CLASSES = frozenset({"p", "ps", "pos", "msa"})
MOST_LINES = 10  # of glosses, each in its language
_SAMPLE = 100
_TELLING = 20  # glosses; fewer say little of their language
_SHARED = 0.25  # at least this share of them are in translations into that language
_LEAST_LOOKED_UP = 8  # different words
_LABEL = re.compile(r"(?:^|[-=.–])[0-9]?[A-Z]{2,}")
_LONE_MARK = re.compile(r"(?<!\S)([-=]) +(?=\S)")
_TAB = re.compile(r"\\t")  # as CLDF writes it

Columns = dict[str, list[str]]


def is_fieldlexs(name: str) -> bool:
    """A line that an export added. Its guesses must not come back as a linguist's glosses."""
    return "fieldlex" in name.lower() or "guess" in name.lower()


def lines_among(columns: Columns, mapping: Mapping, transcriptions: list[str]) -> Iterator[GlossLine]:
    """Each column of glosses, beneath the morphemes or else the words that are as many."""
    taken = {*mapping[:3], *mapping.kept}
    free = {name: cells for name, cells in columns.items() if name not in taken and not is_fieldlexs(name)}
    glosses = [name for name, cells in free.items() if _holds_glosses(name, cells)]
    others = [name for name in free if name not in glosses]
    for name in glosses[:MOST_LINES]:
        alike = [other for other in others if _agree(columns[other], columns[name])]
        classes = next((other for other in alike if names.words(other) & CLASSES), "")
        divided = next((other for other in alike if _holds_morphemes(other, columns[other])), "")
        if divided or _agree(transcriptions, columns[name]):
            cells = columns.get(divided, transcriptions), columns[name], columns.get(classes)
            rows = list(map(words_in, cells[0], cells[1], cells[2] or [""] * len(cells[0])))
            uneven = [row for row, words in enumerate(rows) if cells[1][row] and not words]
            language = "en" if names.words(name) == {"ge"} else languages.from_name(names.words(name))
            yield GlossLine(name, rows, frozenset({divided, classes}), language, uneven)


def words_in(forms: str, glosses: str, classes: str = "") -> list[GlossedWord]:
    """None, unless there is a gloss for each form."""
    first, second, third = map(_tokens, (forms, glosses, classes))
    if len(first) != len(second):
        return []
    return grouped(
        list(map(Morpheme, first, second, third if len(third) == len(first) else [""] * len(first)))
    )


def grouped(morphemes: Sequence[Morpheme]) -> list[GlossedWord]:
    """Into words, by the marks on their affixes and clitics."""
    words: list[list[Morpheme]] = []
    for morpheme in morphemes:
        if words and (morpheme.form.startswith(("-", "=")) or words[-1][-1].form.endswith(("-", "="))):
            words[-1].append(morpheme)
        else:
            words.append([morpheme])
    return [glossed_word("", morphemes=parts) for parts in words]


def choose_line(
    source: Source, lines: Sequence[GlossLine], wanted: str | None, translations: Sequence[Sequence[str]]
) -> GlossLine | None:
    """As asked, else as before, else the one in the language of the first `translations`, and no other."""
    by_name = {line.name.casefold().lstrip("\\"): line for line in reversed(lines)}
    if wanted:
        if not (line := by_name.get(wanted.casefold().lstrip("\\"))):
            listed = ", ".join(f"“{line.name}”" for line in lines) or "none"
            raise source.error(f"there is no line of glosses “{wanted}”; the file has {listed}")
        return line
    before = source.preferences.earlier.glosses if source.preferences.earlier else None
    if "" in (wanted, before):
        return None
    language = languages.from_tag(source.preferences.language)
    fits = [(_fit(line, translations, language), line) for line in lines]
    fit, best = max(fits, key=lambda both: both[0], default=(0, None))
    return next((line for line in lines if line.name == before), best if fit >= _SHARED else None)


def _fit(line: GlossLine, translations: Sequence[Sequence[str]], language: str) -> float:
    (share, telling), *others = (_shared(line, each) for each in translations)
    if any(theirs > max(share, _SHARED) for theirs, enough in others if enough or not telling):
        return 0
    if telling:
        return share
    if not language:
        return share + _SHARED
    if line.language:
        return share + 2 * _SHARED * (line.language == language)
    return share + _SHARED * _may_be_in(line, language)


def _may_be_in(line: GlossLine, language: str) -> bool:
    """Where neither its name nor a translation tells, that language's dictionary does, if there is one."""
    glosses = islice((word.gloss for words in line.rows for word in words), 10 * _SAMPLE)
    words = {word for gloss in glosses for word in translation_words(lexical(gloss))}
    if len(words) < _LEAST_LOOKED_UP:
        return True
    return 2 * sum(map(Dictionary(language).lacks, words)) <= len(words)


def _shared(line: GlossLine, translations: Sequence[str]) -> tuple[float, bool]:
    """The share of its meanings that begin like a word of their sentence's translation, and if it tells."""
    found: list[bool] = []
    for words, translation in zip(line.rows, translations, strict=True):
        if words and translation and len(found) < 10 * _SAMPLE:
            starts = {word[:4] for word in translation_words(translation)}
            meanings = (translation_words(lexical(word.gloss)) for word in words)
            found += [any(word[:4] in starts for word in meaning) for meaning in meanings if meaning]
    return sum(found) / max(len(found), 1), len(found) >= _TELLING


def _tokens(cell: str) -> list[str]:
    if "\\t" in cell and " " not in cell.partition("\\t")[0]:
        return _TAB.split(cell)
    return _LONE_MARK.sub(r"\1", cell).split()


def _sample(cells: Collection[str]) -> list[str]:
    return [cell for cell, _ in zip(filter(None, cells), range(_SAMPLE), strict=False)]


def _holds_glosses(name: str, cells: list[str]) -> bool:
    called = names.words(name)
    if called & (CLASSES | names.MORPHEMIC | names.TRANSCRIPTION) and not called & GLOSSES:
        return False
    if called & GLOSSES:
        return True
    tokens = [token for cell in _sample(cells) for token in _tokens(cell)]
    labelled = sum(bool(_LABEL.search(token)) for token in tokens)
    return len(tokens) > _TELLING and 0.25 < labelled / len(tokens) < 0.9


def _holds_morphemes(name: str, cells: list[str]) -> bool:
    if (called := names.words(name)) & CLASSES:
        return False
    sample = _sample(cells)
    return bool(called & names.MORPHEMIC) or 2 * sum(bool(re.search("[-=–]", c)) for c in sample) > len(
        sample
    )


def _agree(forms: list[str], glosses: list[str]) -> bool:
    pairs = (pair for pair in zip(forms, glosses, strict=True) if pair[1])
    same = [len(_tokens(a)) == len(_tokens(b)) for (a, b), _ in zip(pairs, range(_SAMPLE), strict=False)]
    return sum(same) > 0.6 * len(same)
