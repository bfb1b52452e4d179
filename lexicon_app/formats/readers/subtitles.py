"""SRT and WebVTT subtitles, in one language or with a translation as each cue's second line."""

import html
import re

from lexicon_app.formats import lines, times
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, columns_of
from lexicon_app.formats.source import Source, clean

# A cue's text ends at an empty line, or at the next cue where that line is missing.
_CUE = re.compile(r"^ *([\d:.,]+) *--> *([\d:.,]+).*((?:\n(?!(?:\d+ *\n)?.*-->) *\S.*)*)", re.MULTILINE)
_STYLE = re.compile(r"</?(?:[ibuvc]|font|lang)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v[.\w]* ([^<>]+)>")


def read(source: Source, mapping: Mapping) -> Grid:
    source.check_size(source.text.count("-->"), 1)
    if not (cues := list(_CUE.finditer(source.text))):
        raise source.error("the subtitles have no cues")
    texts = [html.unescape(_STYLE.sub("", cue[3])).strip().split("\n") for cue in cues]
    rows = [{"all lines": " ".join(text), "line 1": text[0], "line 2": " ".join(text[1:])} for text in texts]
    columns = columns_of(source, rows)
    doubled = 3 * columns["line 2"].count("") < len(cues)
    translated = doubled and lines.translates(columns["line 1"], columns["line 2"])
    if translated or (doubled and mapping.translation):
        proposed = (
            Mapping("line 2", "line 1", "")
            if mapping.translation == "line 1"
            else Mapping("line 1", "line 2", "")
        )
    else:
        proposed = Mapping("all lines", "", "")
    unsure = proposed.transcription == "all lines" and mapping.transcription is None
    doubts = lines.doubts(columns["all lines"]) if unsure else []
    if unsure and doubled:
        doubts = [
            "Most subtitles have two lines, which are read as one sentence. Is the second a translation?"
        ]
    return Grid(
        "Subtitles",
        columns if doubled else {"all lines": columns["all lines"]},
        lambda row: f"line {source.line_at(cues[row].start())}",
        proposed,
        speakers=[clean(voice[1]) if (voice := _VOICE.search(cue[3])) else "" for cue in cues],
        starts=[times.from_text(cue[1]) for cue in cues],
        ends=[times.from_text(cue[2]) for cue in cues],
        bookkeeping=frozenset({"all lines", "line 1", "line 2"}),
        doubts=doubts,
        annotated=True,
    )
