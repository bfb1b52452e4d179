"""FLEx interlinear texts (.flextext, and the older .xml)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from lxml import etree

from lexicon_app.formats import times
from lexicon_app.formats.choosing import best_translation
from lexicon_app.formats.documents import Mapping, Skipped
from lexicon_app.formats.grid import Grid, bare_name, columns_of, fullest
from lexicon_app.formats.markup import Element, parse, text_of
from lexicon_app.formats.readers.flextext_words import beneath
from lexicon_app.formats.source import Source, clean

_LETTERS = re.compile(r"^[\w'’]+")


def read(source: Source, mapping: Mapping) -> Grid:
    phrases = _phrases(source.root)
    if not phrases:
        raise source.error("there are no phrases; in FLEx, export the text as “FLExText” with its baseline")
    rows = _rows(source.data, phrases)
    columns = columns_of(source, rows)
    proposed, skipped = _proposed(source, columns), []
    for name, stray in _miscoded(columns, proposed):
        rows_of = [row for row, cell in enumerate(columns[stray]) if cell and not columns[name][row]]
        for row in rows_of:
            columns[name][row], columns[stray][row] = columns[stray][row], ""
            skipped.append(Skipped(f"line {phrases[row].sourceline}", f"{stray} was read as {name}"))
    media = {
        element.get("guid"): bare_name(element.get("location", "")) for element in source.root.iter("media")
    }
    return Grid(
        "FLExText",
        columns,
        lambda row: f"line {phrases[row].sourceline}",
        proposed,
        ids=[clean(phrase.get("guid", "")) for phrase in phrases],
        speakers=[clean(phrase.get("speaker", "")) for phrase in phrases],
        starts=[times.from_text(phrase.get("begin-time-offset"), 1) for phrase in phrases],
        ends=[times.from_text(phrase.get("end-time-offset"), 1) for phrase in phrases],
        recordings=[media.get(phrase.get("media-file", ""), "") for phrase in phrases],
        skipped=skipped,
        annotated=True,
        beneath=lambda read: beneath(phrases, (read.transcription or "").partition(":")[2]),
    )


def texts_in(name: str, data: bytes) -> list[Element]:
    source = Source(name, data)
    source.tolerant = True
    return parse(source, whole=True).findall("interlinear-text")


def sentences_of(text: Element) -> list[list[str]]:
    """Each in all its writing systems."""
    rows = _rows(b"", _phrases(text))
    return [[cell for name, cell in row.items() if name.startswith("txt:")] for row in rows]


def file_of(texts: list[Element]) -> bytes:
    root = etree.Element("document", version="2")
    root.extend(texts)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)


def _phrases(root: Element) -> list[Element]:
    """Old exports call a phrase <word>."""
    return [phrase for group in root.iter("phrases") for phrase in group.iterchildren("phrase", "word")]


def _rows(data: bytes, phrases: list[Element]) -> list[dict[str, str]]:
    """Going through the words is most of the work, and needless where they add no text to their phrases'."""
    rows = list(map(_items, phrases))
    systems = {name for row in rows for name in row if name.startswith("txt:")}
    whole = len(systems) == 1 and all(systems <= row.keys() for row in rows)
    if whole and _is_only_system(data, min(systems).removeprefix("txt:")):
        return rows
    words = list(map(_words, phrases))
    baselines = Counter(next(iter(word)) for phrase in words for word in phrase if "" not in word)
    baseline = max(baselines, key=baselines.__getitem__, default="")
    return [_rebuilt(parts, baseline) | row for row, parts in zip(rows, words, strict=True)]


def _is_only_system(data: bytes, system: str) -> bool:
    """Of every text item, where they are written as FLEx writes them."""
    return data.count(b'"txt"') == data.count(f'type="txt" lang="{system}"'.encode()) > 0


def _miscoded(columns: dict[str, list[str]], proposed: Mapping) -> Iterator[tuple[str, str]]:
    """FLEx tags what is typed with whichever writing system was on. Another language is never taken."""
    text, translation = proposed.transcription, proposed.translation
    if not text:
        return
    for name, cells in columns.items():
        if name.startswith("txt:") and name not in proposed:
            if not any(cell and own for cell, own in zip(cells, columns[text], strict=True)):
                yield text, name
        elif translation and name != translation and name == text.replace("txt:", "gls:"):
            yield translation, name


def _proposed(source: Source, columns: dict[str, list[str]]) -> Mapping:
    """An IPA writing system wins if it is nearly complete, and the other is then the spelling."""
    baseline, phonemic = fullest(columns, "txt:"), fullest(columns, "txt:.*fonipa")
    kind = "gls:" if fullest(columns, "gls:") else "lit:"
    translation = best_translation(source, columns, [name for name in columns if name.startswith(kind)])
    if phonemic and columns[phonemic].count("") <= columns[baseline].count("") + len(columns[baseline]) / 10:
        return Mapping(phonemic, translation, fullest(columns, "txt:(?!.*fonipa)"))
    return Mapping(baseline or None, translation, "")


def _items(phrase: Element) -> dict[str, str]:
    items = defaultdict(list)
    for item in phrase.iterchildren("item"):
        if text := text_of(item):
            items[f"{item.get('type', '')}:{item.get('lang', '')}"].append(text)
    return {name: " ".join(texts) for name, texts in items.items()}


def _words(phrase: Element) -> list[dict[str, str]]:
    """Each word in each of its writing systems; punctuation is in none."""
    words = []
    for word in (word for group in phrase.iterchildren("words") for word in group.iterchildren("word")):
        forms = {
            "" if kind == "punct" else item.get("lang") or "und": text
            for item in word
            if (kind := item.get("type")) in ("txt", "punct") and (text := text_of(item))
        }
        if forms := forms or _from_morphemes(word):
            words.append(forms)
    return words


def _from_morphemes(word: Element) -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for item in word.iterfind("morphemes/morph/item[@type='txt']"):
        forms[item.get("lang") or "und"] += text_of(item).strip("-=*")
    return forms


def _rebuilt(words: list[dict[str, str]], baseline: str) -> dict[str, str]:
    """The sentence in each writing system. The baseline also takes words borrowed in another."""
    parts: dict[str, list[str]] = {baseline: []} if baseline else {}
    for word in words:
        if "" not in word:
            for system, text in ({baseline: next(iter(word.values()))} | word).items():
                parts.setdefault(system, []).append(f" {text}")
        elif baseline:
            # FLEx takes a glottal stop or tone digit for punctuation unless it was told otherwise.
            parts[baseline] += _LETTERS.findall(word[""])
    return {f"txt:{system}": "".join(texts) for system, texts in parts.items()}
