"""JSON Lines, one object an utterance; also a JSON array of such objects."""

import json
from collections.abc import Iterator

from lexicon_app.formats import limits
from lexicon_app.formats.grid import Grid, columns_of
from lexicon_app.formats.source import Source

_TOO_DEEP = f"values are nested more than {limits.MAX_DEPTH} deep"


def read_table(source: Source) -> Grid:
    places: list[str] = []
    rows: list[dict[str, str]] = []
    for place, value in _objects(source):
        if not isinstance(value, dict):
            raise source.error('an object such as {"transcription": …, "translation": …} is expected', place)
        if "tables" in value and "dc:conformsTo" in value:
            raise source.error("this only describes a CLDF dataset; choose its examples.csv")
        source.check_size(len(rows), 1)
        places.append(place)
        rows.append(dict(_cells(source, place, "", value, 1)))
    return Grid("JSON Lines", columns_of(source, rows), places.__getitem__)


def _objects(source: Source) -> Iterator[tuple[str, object]]:
    # Numbers stay as written, so that an id keeps its digits.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    text, at, line = source.text, 0, 1
    while at < len(text):
        if text[at].isspace():
            line += text[at] == "\n"
            at += 1
            continue
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise source.error(f"the JSON is broken ({error.msg})", f"line {line}") from None
        except RecursionError:
            raise source.error(_TOO_DEEP, f"line {line}") from None
        if isinstance(value, list):
            yield from ((f"item {number}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value
        line += text.count("\n", at, end)
        at = end


def _cells(source: Source, place: str, name: str, value: object, depth: int) -> Iterator[tuple[str, str]]:
    """An inner object's keys become `outer.inner`, and a list of phonemes or words is joined by spaces."""
    if depth > limits.MAX_DEPTH:
        raise source.error(_TOO_DEEP, place)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(source, place, f"{name}.{key}"[-200:] if name else key, inner, depth + 1)
    elif isinstance(value, list):
        yield name, " ".join(item for item in value if isinstance(item, str))
    else:
        yield name, value if isinstance(value, str) else ""
