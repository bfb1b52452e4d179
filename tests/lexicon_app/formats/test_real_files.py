"""Field files from real projects, against the readings in their manifest."""

import unicodedata

import pytest

from lexicon_app.formats.documents import Mapping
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
        # Kakabe's Russian is proposed, being fuller than the manifest's English.
        mapping = Mapping(translation="ft" if "kakabe" in entry["file"] else None)
        records = read_texts("upload", content(entry["file"]), mapping).records
        translated = [record for record in records if record.translation]
        assert len(translated) == int(entry["pairs"]), entry["file"]
        if translated:
            assert translated[0].transcription == unicodedata.normalize("NFC", entry["first transcription"])
            expected = unicodedata.normalize("NFC", entry["first translation"])
            assert translated[0].translation == expected.removeprefix("BM: ").strip("‘’")


def test_proposes_the_fullest_translation():
    document = read_texts("upload", content("toolbox/kakabe.txt"))
    filled = {choice.name: choice.filled for choice in document.choices}
    assert document.mapping.translation == "\\ftr"
    assert (filled["\\ft"], filled["\\ftr"], filled["\\ftf"]) == (169, 428, 7)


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
