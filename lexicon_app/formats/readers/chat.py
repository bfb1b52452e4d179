"""CHAT transcripts (.cha), as CLAN and TalkBank keep them."""

import re

from lexicon_app.formats import choosing, languages, names, times
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, bare_name, columns_of
from lexicon_app.formats.source import Source, clean

_LINE = re.compile(r"^([*%@][^:\n]*):?(.*(?:\n[\t ].*)*)", re.MULTILINE)
_BULLET = re.compile(r"\x15[^\x15]*?(\d+)_(\d+)-?\x15")
# Events, linkers and terminators, words that were not said, and the marks of fillers and special forms.
_CODES = re.compile(r"(?<!\S)(?:&[=*]\S+|\+\S+|0\w*|www\b|&[-+~]?)|@[\w:$&+]+|[‹›⌈⌉⌊⌋‡„]|\s[.?!]\s*(?=\[|$)")
_TRANSLATED = languages.NAMES | {"tra", "trn", "ft", "fte"}
_RETRACED = re.compile(r"<([^<>]*)>(?=\s*\[)")  # spoken words, with a code that says what they were


def read(source: Source, mapping: Mapping) -> Grid:
    rows: list[dict[str, str]] = []
    speakers, bullets, starts, recording = [], [], [], ""
    for line in _LINE.finditer(source.text):
        name, value = line.groups()
        if name.startswith("*"):
            source.check_size(len(rows), 1)
            rows.append({"utterance": _bare(_RETRACED.sub(r"\1", value))})
            speakers.append(clean(name[1:]))
            bullets.append(_BULLET.findall(value) or [("", "")])
            starts.append(line.start())
        elif name.startswith("%") and rows:
            rows[-1][name] = _bare(f"{rows[-1].get(name, '')} {value}")
        elif name == "@Media":
            recording = bare_name(value.split(",")[0])
    if not rows:
        raise source.error("the CHAT file has no utterances")
    columns = columns_of(source, rows)
    translations = [name for name in columns if names.words(name.replace("%x", "")) & _TRANSLATED]
    return Grid(
        "CHAT",
        columns,
        lambda row: f"line {source.line_at(starts[row])}",
        Mapping("utterance", choosing.best_translation(source, columns, translations), ""),
        speakers=speakers,
        starts=[times.from_text(found[0][0], 1) for found in bullets],
        ends=[times.from_text(found[-1][1], 1) for found in bullets],
        recordings=[recording] * len(rows),
        annotated=True,
    )


def _bare(text: str) -> str:
    return " ".join(_CODES.sub("", _BULLET.sub("", text)).split())
