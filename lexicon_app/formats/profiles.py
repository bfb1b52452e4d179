"""Orthography profiles as the cldf/segments library has them: a table from graphemes to phonemes."""

import csv
import io
from collections.abc import Mapping
from typing import NamedTuple

from lexicon_app.formats.source import Source, clean

NULL = "NULL"
_TARGETS = ("ipa", "mapping", "phoneme", "segments")
_TONE, _IGNORED = "Tone", "ignored"  # a column of our own, since no list of graphemes covers every tone


class Profile(NamedTuple):
    rules: dict[str, str]  # each grapheme's phoneme, which is empty for one that is dropped
    ignore_tone: bool = False


def read_profile(name: str, data: bytes) -> Profile:
    source = Source(name, data)
    rows = [(number, row) for number, row in enumerate(_rows(source), 1) if any(row)]
    start = next((index for index, (_, row) in enumerate(rows) if "grapheme" in map(str.lower, row)), None)
    if start is None:
        raise source.error("an orthography profile needs a column headed Grapheme")
    header = [cell.lower() for cell in rows[start][1]]
    target = next((column for column in _TARGETS if column in header), "grapheme")
    profile: dict[str, str] = {}
    ignore_tone = False
    for number, row in rows[start + 1 :]:
        cells = dict(zip(header, row, strict=False))
        ignore_tone |= cells.get(_TONE.lower(), "").lower() == _IGNORED
        grapheme = cells.get("grapheme", "")
        phoneme = "" if cells.get(target) == NULL else (cells.get(target) or grapheme).replace(" ", "")
        if grapheme in ("", "^", "$"):
            continue
        if grapheme.startswith("^") or grapheme.endswith("$"):
            raise source.error(
                f"“{grapheme}” needs word edges, which unsegmented text lacks", f"line {number}"
            )
        if profile.setdefault(grapheme, phoneme) != phoneme:
            raise source.error(f"“{grapheme}” is listed twice, with different phonemes", f"line {number}")
    if not profile and not ignore_tone:
        raise source.error("the profile lists no graphemes")
    return Profile(profile, ignore_tone)


def write_profile(profile: Profile, counts: Mapping[str, int]) -> bytes:
    text, tone = io.StringIO(), [_IGNORED] if profile.ignore_tone else []
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(["Grapheme", "IPA", "Frequency", *([_TONE] if tone else [])])
    rules = profile.rules or {"˥": ""} if tone else profile.rules  # the column needs a row
    writer.writerows([old, new or NULL, counts.get(old, 0), *tone] for old, new in rules.items())
    return text.getvalue().encode()


def _rows(source: Source) -> list[list[str]]:
    header = next((line for line in source.lines if "grapheme" in line.lower()), "")
    separator = next((mark for mark in "\t;," if mark in header), "\t")
    try:
        return [
            [clean(cell) for cell in next(csv.reader([line], delimiter=separator), [])]
            for line in source.lines
        ]
    except csv.Error as error:
        raise source.error(f"this is not a table ({error})") from None
