"""A two-way word list in one HTML file, laid out for paper."""

import html
from collections import defaultdict
from itertools import groupby

from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Sense
from lexicon_app.formats.writers.output import alphabetical

_STYLE = """
@page { margin: 18mm; }
body { font: 11pt/1.4 "Charis SIL", Charis, "Doulos SIL", "Gentium Plus", "Noto Serif", Cambria, serif;
  color: #000; background: #fff; max-width: 180mm; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 24pt; font-weight: normal; margin: 0; }
h2 { font-size: 15pt; font-weight: normal; border-bottom: 0.5pt solid; margin: 1.5em 0 0.8em; }
h3 { font-size: 14pt; margin: 0; padding: 0.6em 0 0.2em; break-after: avoid; }
section + section { break-before: page; }
.entries { columns: 65mm 2; column-gap: 9mm; }
.entries p { margin: 0 0 0.3em; padding-inline-start: 1em; text-indent: -1em; break-inside: avoid; }
.example { font-size: 9.5pt; color: #333; }
sub { font-size: 7pt; line-height: 0; }
@media print { body { margin: 0; padding: 0; max-width: none; } }
"""


def write(dictionary: Dictionary) -> bytes:
    languages = dictionary.languages
    names = (languages.name or "Words", languages.translation_name or "Meanings")
    forward = [(_shown(word), _entry(word, languages)) for word in sorted(dictionary.headwords, key=_order)]
    backward = _reversal(dictionary)
    sections = [_section(" – ".join(names) if backward else names[0], forward)]
    if backward:
        sections.append(_section(" – ".join(reversed(names)), backward))
    predicted = any(word.spelling and word.spelling_predicted for word in dictionary.headwords)
    legend = "<p>† marks a spelling that was predicted and has not been checked.</p>" if predicted else ""
    if any(_doubt(sense) for word in dictionary.headwords for sense in word.senses):
        legend += "<p>(?) marks a meaning that the computer proposed and speakers have not confirmed.</p>"
    title = _text(dictionary.title)
    return (
        f'<!DOCTYPE html>\n<html lang="{_text(languages.translation_tag)}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{title}</h1>{legend}\n{''.join(sections)}</body></html>\n"
    ).encode()


def _text(text: str) -> str:
    return html.escape(clean(text))


def _doubt(sense: Sense) -> str:
    return "" if sense.status in ("", "confirmed") else "&nbsp;(?)"


def _shown(word: Headword) -> str:
    """The community reads its own spelling, where there is one."""
    return word.spelling or word.form


def _order(word: Headword) -> tuple[tuple[str, str], int]:
    return alphabetical(_shown(word)), word.homonym


def _head(word: Headword, languages: Languages, tag: str) -> str:
    homonym = f"<sub>{word.homonym}</sub>" if word.homonym else ""
    dagger = "†" if word.spelling and word.spelling_predicted else ""
    return f'<{tag} lang="{_text(languages.tag)}" dir="auto">{_text(_shown(word))}</{tag}>{homonym}{dagger}'


def _entry(word: Headword, languages: Languages) -> str:
    parts = [_head(word, languages, "b")]
    if _shown(word) != word.form:
        parts.append(f"/{_text(word.form)}/")
    senses = [sense for sense in word.senses if sense.gloss]
    for number, sense in enumerate(senses, 1):
        label = f"<b>{number}</b>&nbsp;" if len(senses) > 1 else ""
        if sense.part_of_speech:
            label += f"<i>{_text(sense.part_of_speech)}</i> "
        definition = f": <bdi>{_text(sense.definition)}</bdi>" if sense.definition else ""
        parts.append(f"{label}<bdi>{_text(sense.gloss)}</bdi>{_doubt(sense)}{definition}")
        for transcription, translation in sense.examples[:1]:
            meaning = f" ‘<bdi>{_text(translation)}</bdi>’" if translation else ""
            # Upright, since an italic a looks like ɑ.
            parts.append(f'<span class="example">· {_text(transcription)}{meaning}</span>')
    return " ".join(parts)


def _reversal(dictionary: Dictionary) -> list[tuple[str, str]]:
    heads = defaultdict(list)
    for word in sorted(dictionary.headwords, key=_order):
        for gloss, doubt in {sense.gloss: _doubt(sense) for sense in word.senses if sense.gloss}.items():
            heads[gloss].append(_head(word, dictionary.languages, "span") + doubt)
    return [
        (gloss, f'<b dir="auto">{_text(gloss)}</b> {", ".join(heads[gloss])}')
        for gloss in sorted(heads, key=alphabetical)
    ]


def _section(heading: str, entries: list[tuple[str, str]]) -> str:
    letters = [
        f"<h3>{_text(letter) or '…'}</h3>\n" + "".join(f"<p>{entry}</p>\n" for _, entry in group)
        for letter, group in groupby(entries, key=lambda pair: alphabetical(pair[0])[0][:1])
    ]
    return f'<section><h2>{_text(heading)}</h2><div class="entries">\n{"".join(letters)}</div></section>\n'
