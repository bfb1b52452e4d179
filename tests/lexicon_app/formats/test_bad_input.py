"""Whatever the bytes, a reader gives clean records or a FormatError."""

import contextlib
import io
import re
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon_app.formats import limits
from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.texts import read_parallel, read_texts
from lexicon_app.formats.wordlists import read_pairs, read_wordlist
from tests.lexicon_app.formats.samples import TEXTS, WORDLISTS, eaf, pairs, tier
from tests.lexicon_app.formats.test_layouts import TIMED, UNTIMED

LAYOUTS = ("CHAT", "WebVTT", "ELAN by row", "ELAN by column", "CoNLL-U", "examples")
FILES = TEXTS | WORDLISTS | {name: (TIMED | UNTIMED)[name].encode() for name in LAYOUTS}
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=60)
PIECES = st.one_of(
    st.binary(max_size=3),
    st.sampled_from(
        [b"", b'"', b"\t", b"\n", b"\0", b"\\", b"-1", b"1e999", b"&#1;", b"&x;", b"\\ud800", b"\\u0000"]
    ),
)


@st.composite
def mutated(draw, data):
    """Whole tokens are replaced, repeated or dropped, so that much of the result still parses."""
    tokens = re.findall(rb"\w+|<[^<>=]*>|.", data, re.DOTALL)
    positions = st.integers(0, len(tokens) - 1)
    for _ in range(draw(st.integers(1, 3))):
        tokens[draw(positions)] = draw(PIECES | positions.map(tokens.__getitem__))
    return b"".join(tokens)


def repacked(name, change):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(TEXTS["XLSX"])) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if name in member else old.read(member))
    return data.getvalue()


def check(data):
    rows = []
    with contextlib.suppress(FormatError):
        records = read_texts("upload.csv", data).records
        ids = [record.source_id for record in records if record.source_id]
        assert len(set(ids)) == len(ids)
        assert all(record.transcription for record in records)
        rows += records
    with contextlib.suppress(FormatError):
        rows += read_parallel("first", data, "second", data).records
    for read in (read_wordlist, read_pairs):
        with contextlib.suppress(FormatError):
            rows += read("upload", data)
    for cell in (cell for row in rows for cell in row if isinstance(cell, str)):
        assert unicodedata.is_normalized("NFC", cell)
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, cell))


@pytest.mark.parametrize("kind", FILES)
@SEEDED
@given(data=st.data())
def test_mutated_files(kind, data):
    check(data.draw(mutated(FILES[kind])))


@SEEDED
@given(data=st.data())
def test_mutated_worksheets(data):
    check(repacked("sheet1.xml", lambda sheet: data.draw(mutated(sheet))))


@settings(SEEDED, max_examples=300)
@given(st.binary() | st.text('ab1é́ \t\n,;|"\\{}[]:*\0').map(str.encode))
def test_arbitrary_bytes(data):
    check(data)


def test_control_characters_are_dropped():
    assert pairs(read_texts("a", b"transcription\ttranslation\nm\0a\x1b\tthe\x0bdog\n")) == [
        ("ma", "the dog")
    ]


@pytest.mark.parametrize("definition", ['"expanded"', 'SYSTEM "{uri}"'])
def test_entities_are_refused(definition, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("expanded", encoding="utf-8")
    doctype = f"<!DOCTYPE TEXT [<!ENTITY x {definition.format(uri=other.as_uri())}>]>"
    with pytest.raises(FormatError, match="entities, which are never expanded"):
        read_texts("a", f"{doctype}<TEXT><S><FORM>&x;</FORM></S></TEXT>".encode())


def test_a_named_dtd_is_not_opened(tmp_path):
    dtd = tmp_path / "archive.dtd"
    dtd.write_text('<!ENTITY x "expanded"> <!BROKEN', encoding="utf-8")  # so opening it would fail
    data = f'<!DOCTYPE TEXT SYSTEM "{dtd.as_uri()}"><TEXT><S><FORM>a&x;</FORM></S></TEXT>'
    assert pairs(read_texts("a", data.encode())) == [("a&x;", "")]


PAST_LIMITS = {
    "larger than 100 MB": lambda: bytes(limits.MAX_BYTES + 1),
    "1,000,000 rows": lambda: b"a\n" * (limits.MAX_ROWS + 1),
    "1,000 columns": lambda: b"a\t" * (limits.MAX_COLUMNS + 1),
    "line 2: the text is longer": lambda: b"ab\n" + b"a" * (limits.MAX_CELL_LENGTH + 1),
    "elements are nested": lambda: b"<TEXT>" + b"<S>" * (limits.MAX_DEPTH + 1),
    "values are nested": lambda: b'{"a":' * 5000,
    "tiers are nested": lambda: eaf(*(tier(n + 1, parent=n) for n in range(limits.MAX_TIER_DEPTH + 1))),
    "5,000,000 XML elements": lambda: b"<TEXT>" + b"<S/>" * limits.MAX_XML_NODES + b"</TEXT>",
    "next to no text": lambda: b"<TEXT>" + b"<S/>" * limits.FREE_EMPTINESS + b"</TEXT>",
    "far outside": lambda: repacked("sheet1.xml", lambda sheet: sheet.replace(b'"C4"', b'"T999999"')),
    "20,000,000 cells": lambda: repacked("sheet1.xml", lambda sheet: sheet.replace(b'"C4"', b'"XFD1048576"')),
}


@pytest.mark.parametrize("message", PAST_LIMITS)
def test_limits(message):
    with pytest.raises(FormatError, match=message):
        read_texts("upload", PAST_LIMITS[message]())


def test_the_limit_on_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(FormatError, match="unpacks to more than 1 MB"):
        read_texts("upload", repacked("sheet1.xml", lambda sheet: sheet + b" " * limits.MEGABYTE))


def test_formatted_empty_cells_do_not_count_towards_a_limit():
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    data = repacked("sheet1.xml", lambda sheet: sheet.replace(b"</sheetData>", far))
    assert len(read_texts("upload", data).records) == 3
