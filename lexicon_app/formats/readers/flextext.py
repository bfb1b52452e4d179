"""FLEx interlinear texts (.flextext, and the older .xml)."""

import re
from collections import Counter, defaultdict

from lexicon_app.formats import times
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, bare_name, columns_of, fullest
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.source import Source, clean

_LETTERS = re.compile(r"^[\w'’]+")


def read(source: Source, mapping: Mapping) -> Grid:
    # Old exports call a phrase <word>.
    phrases = [
        phrase for group in source.root.iter("phrases") for phrase in group.iterchildren("phrase", "word")
    ]
    if not phrases:
        raise source.error("there are no phrases; in FLEx, export the text as “FLExText” with its baseline")
    words = [_words(phrase) for phrase in phrases]
    baselines = Counter(next(iter(word)) for phrase in words for word in phrase if "" not in word)
    baseline = max(baselines, key=baselines.__getitem__, default="")
    rows = [_rebuilt(parts, baseline) | _items(phrase) for phrase, parts in zip(phrases, words, strict=True)]
    columns = columns_of(source, rows)
    media = {
        element.get("guid"): bare_name(element.get("location", "")) for element in source.root.iter("media")
    }
    return Grid(
        "FLExText",
        columns,
        lambda row: f"line {phrases[row].sourceline}",
        _proposed(columns),
        ids=[clean(phrase.get("guid", "")) for phrase in phrases],
        speakers=[clean(phrase.get("speaker", "")) for phrase in phrases],
        starts=[times.from_text(phrase.get("begin-time-offset"), 1) for phrase in phrases],
        ends=[times.from_text(phrase.get("end-time-offset"), 1) for phrase in phrases],
        recordings=[media.get(phrase.get("media-file", ""), "") for phrase in phrases],
        annotated=True,
    )


def _proposed(columns: dict[str, list[str]]) -> Mapping:
    """An IPA writing system wins if it is nearly complete, and the other is then the spelling."""
    baseline, phonemic = fullest(columns, "txt:"), fullest(columns, "txt:.*fonipa")
    translation = fullest(columns, "gls:") or fullest(columns, "lit:")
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
    for word in phrase.iterfind("words/word"):
        forms = {
            "" if item.get("type") == "punct" else item.get("lang") or "und": text
            for item in word.iterchildren("item")
            if item.get("type") in ("txt", "punct") and (text := text_of(item))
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
