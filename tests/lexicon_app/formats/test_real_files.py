"""Field files from real projects, against the readings in their manifest."""

import unicodedata

import pytest

from lexicon_app.formats.documents import Preferences
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.wordlists import read_wordlist
from tests.shared_data import shared


def manifest(kind):
    header, *rows = (
        line.split("\t") for line in shared("formats/MANIFEST.tsv").read_text("utf-8").splitlines()
    )
    entries = [dict(zip(header, row, strict=True)) for row in rows]
    return [entry for entry in entries if entry["format"] == kind and entry["pairs"]]


def content(name):
    return shared(f"formats/{name}").read_bytes()


@pytest.mark.parametrize("kind", ["eaf", "flextext", "toolbox", "textgrid", "pangloss", "cldf", "table"])
def test_finds_the_manifests_pairs(kind):
    entries = manifest(kind)
    assert entries
    for entry in entries:
        records = read_texts("upload", content(entry["file"])).records
        translated = [record for record in records if record.translation]
        assert len(translated) == int(entry["pairs"]), entry["file"]
        if translated:
            assert translated[0].transcription == unicodedata.normalize("NFC", entry["first transcription"])
            expected = unicodedata.normalize("NFC", entry["first translation"])
            assert translated[0].translation == expected.removeprefix("BM: ").strip("‘’")


@pytest.mark.parametrize(("language", "marker", "asks"), [("en", "\\ft", True), ("ru", "\\ftr", False)])
def test_proposes_the_projects_language(language, marker, asks):
    document = read_texts("upload", content("toolbox/kakabe.txt"), preferences=Preferences(language))
    found = {choice.name: (choice.filled, choice.language) for choice in document.choices}
    assert (document.mapping.translation, bool(document.doubts)) == (marker, asks)
    assert [found[name] for name in ("\\ft", "\\ftr", "\\ftf")] == [(169, "en"), (428, "ru"), (7, "fr")]


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("lift/apalai.lift", ("taky", "bow", "Noun", "")),
        ("lift/resembli.lift", ("mejindi", "urine", "", "")),
        ("lift/all_flex_fields.lift", ("คาม", "A Word", "Noun", "")),
        ("mdf/daakaka.sfm", ("a", "but", "gram", "")),
        ("mdf/pemon_cp1252.db", ("eporü", "meet", "vt", "")),
    ],
)
def test_word_lists(name, word):
    assert word in read_wordlist("upload", content(name))
