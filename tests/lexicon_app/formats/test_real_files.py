"""Field files from real projects, and the shapes that users report, against their right readings."""

import re
import unicodedata

import pytest

from induction.reading import detect_reading
from induction.transcription import Inventory, Transcriber
from lexicon_app.formats.documents import FormatError, Preferences
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.wordlists import read_wordlist
from lexicon_app.formats.zips import unpack
from tests.lexicon_app.formats.samples import pairs
from tests.shared_data import shared


def listed(name):
    header, *rows = (line.split("\t") for line in shared(f"formats/{name}").read_text("utf-8").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def content(name):
    return shared(f"formats/{name}").read_bytes()


def test_every_row_of_the_manifest():
    entries = [entry for entry in listed("MANIFEST.tsv") if entry["format"] != "schemas"]
    assert entries
    for entry in entries:
        name, data = entry["file"], content(entry["file"])
        if entry["format"] in ("lift", "mdf"):
            repeated = name == "mdf/pemon_cp1252.db"  # which has one record twice
            assert len(read_wordlist(name, data)) >= int(entry["what is unusual"].split()[0]) - repeated, name
        elif not entry["pairs"]:
            with pytest.raises(FormatError, match="choose its examples"):
                read_texts(name, data)
        else:
            translated = [pair for pair in pairs(read_texts("upload", data)) if pair[1]]
            assert len(translated) == int(entry["pairs"]), name
            first = entry["first transcription"], entry["first translation"].removeprefix("BM: ").strip("‘’")
            assert not translated or translated[0] == tuple(
                unicodedata.normalize("NFC", side) for side in first
            )


def read(name):
    return read_texts(name, content(f"reported/{name}"))


def column(name, field):
    return [getattr(record, field) for record in read(name).records]


def phonemes(name):
    texts = column(name, "transcription")
    return [list(Transcriber(detect_reading(texts), Inventory()).phonemes(text)) for text in texts]


def symbols(name):
    return {phoneme for sentence in phonemes(name) for phoneme in sentence}


def refusal(name):
    with pytest.raises(FormatError) as raised:
        read(name)
    return str(raised.value)


def four_pairs():
    readme = " ".join(content("README.md").decode().split())
    return re.findall(r"`([a-z ]+)` \((the [a-z ]+)\)", readme)


def reports(name, place):
    return place in [place for place, _ in read(name).skipped]


def gives_first(name, right):
    """As the row words it: `first: TRANSCRIPTION | TRANSLATION`."""
    first = re.search(r"first(?: row)?: (.*?) \| (.*?)(?:;|$)", right).groups()
    return pairs(read(name))[0] == first and len(read(name).records) == 4


def is_known(name, right):
    return ("bɔri", "sees") in [word[:2] for word in read_wordlist(name, content(f"reported/{name}"))]


def gives_four_pairs(name, right):
    assert right.startswith("The four pairs"), f"{name} has no check"
    return pairs(read(name)) == four_pairs() and len(four_pairs()) == 4


def only_letters(name, right):
    return all(symbol[0].isalpha() and "_" not in symbol for symbol in symbols(name))


def times_of(name):
    return [f"{record.start_ms}-{record.end_ms}" for record in read(name).records]


def texts_of(name):
    return [pairs(read_texts(*each)) for each in unpack(name, content(f"reported/{name}"))]


CHECKS = {
    "audacity_labels.tsv": lambda name, right: (
        right.endswith(", ".join(times_of(name))) and not any(column(name, "translation"))
    ),
    "bad_link_in_unused_tier.eaf": lambda name, right: gives_four_pairs(name, right) and reports(name, "ge"),
    "chinese_chosen.xml": lambda name, _: read(name).mapping.translation == "TRANSL:en",
    "citation.lift": is_known,
    "citation_mdf.db": is_known,
    "elan_tab_export_two_speakers.tsv": lambda name, right: (
        gives_four_pairs(name, right) and column(name, "speaker") == ["S1", "S2"] * 2
    ),
    "empty_transcription_column.xlsx": lambda name, _: "no transcription was found" in refusal(name),
    "header_chinese.tsv": gives_first,
    "header_tok_pisin.tsv": gives_first,
    "morph_tier_chosen.eaf": gives_first,
    "ph_brackets.tsv": only_letters,
    "ph_ejectives.tsv": lambda name, right: (
        all(any(symbol[:-1] == each[:-1] != "" for symbol in symbols(name)) for each in right.split()[:5])
        and only_letters(name, right)
    ),
    "ph_hash_boundary.tsv": lambda name, right: only_letters(name, right) and len(phonemes(name)[0]) == 12,
    "ph_invisible.tsv": only_letters,
    "ph_middle_dot.tsv": lambda name, _: phonemes(name)[0][:4] == ["k", "a·", "l", "a"],
    "ph_notes.tsv": lambda name, _: (
        list(map("".join, phonemes(name))) == ["nalatesu", "nalaboriwanu", "sepatesu", "sepaboriluma"]
    ),
    "ph_prenasal.tsv": lambda name, right: all(
        word in " ".join(map(" ".join, phonemes(name))) for word in right.split("; ")
    ),
    "praat_trigraphs.TextGrid": lambda name, right: right.endswith("; ".join(column(name, "transcription"))),
    "spelling_as_translation.eaf": lambda name, _: read(name).mapping[:3] == ("IPA", "", "Spch"),
    "subtitles_srt.srt": lambda name, _: pairs(read(name)) == four_pairs() and times_of(name)[0] == "0-1500",
    "texts.zip": lambda name, _: texts_of(name) == [four_pairs()] * 2,
    "times_exponent.csv": lambda name, _: column(name, "start_ms") == [500, 2250, 4500, 6500],
    "toolbox_markup.txt": lambda name, _: column(name, "translation")[0] == "the dog is sleeping nala",
    "toolbox_mixed_encodings.txt": lambda name, _: (
        column(name, "transcription")[0] == "ŋala kimo tɛsu" and "damaged" in read(name).doubts[0]
    ),
    "toolbox_stray_byte.txt": lambda name, right: gives_first(name, right) and reports(name, "line 10"),
    "unclear_start.eaf": lambda name, _: (
        [(text.removeprefix("?? "), meaning) for text, meaning in pairs(read(name))] == four_pairs()
    ),
}


def test_every_reported_fault():
    rows = [tuple(row.values()) for row in listed("reported/EXPECTED.tsv")]
    assert rows
    assert [name for name, right in rows if not CHECKS.get(name, gives_four_pairs)(name, right)] == []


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
