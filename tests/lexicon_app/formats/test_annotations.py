"""The layouts of ELAN, TextGrid, Toolbox, FLExText and Pangloss files."""

import pytest

from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.formats.texts import read_texts
from tests.lexicon_app.formats.samples import PAIRS, TEXTS, aligned, eaf, pairs, referring, textgrid, tier


def read(data, **mapping):
    return read_texts("upload.txt", data, Mapping(**mapping))


@pytest.mark.parametrize("title", TEXTS)
def test_the_format_is_told_from_the_content(title):
    document = read(TEXTS[title])
    assert (document.format, pairs(document)) == (title, PAIRS)
    assert read_texts("again", TEXTS[title], document.mapping) == document


@pytest.mark.parametrize("title", sorted(set(TEXTS) - {"XLSX"}))
def test_utf16(title):
    assert pairs(read(TEXTS[title].decode().encode("utf-16"))) == PAIRS


def test_words_are_joined_under_their_parent_in_the_order_of_their_chain():
    data = eaf(
        tier("tx", referring("w1", "r", "ki", "w2"), referring("w2", "r", "ma"), parent="ref"),
        tier("ft", referring("f", "r", "the dog"), parent="ref"),
        tier("ref", aligned("r", 1, 2, "story.001")),
    )
    assert read(data).records == [Record("ma ki", "the dog", "r", "", 1000, 2000)]


def test_a_time_subdivision_with_translations_of_its_own_and_a_slot_with_no_value():
    data = eaf(
        tier("paragraph", aligned("p", 0, 4, "")),
        tier("tx", aligned("b", "X", 4, "lo pe"), aligned("a", 0, "X", "ma ki"), parent="paragraph"),
        tier("ft", referring("f", "a", "the dog"), referring("g", "b", "it rains"), parent="tx"),
    )
    assert read(data).records == [
        Record("ma ki", "the dog", "a", "", 0, 2000),
        Record("lo pe", "it rains", "b", "", 2000, 4000),
    ]


def test_the_recording_and_its_time_origin():
    header = (
        '<MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/trip/one.mp4" MIME_TYPE="video/mp4"/>'
        '<MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/day%201.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="500"/>'
    )
    (record,) = read(eaf(tier("tx", aligned("a", 1, 2, "ma")), header=header)).records
    assert (record.start_ms, record.end_ms, record.recording) == (1500, 2500, "day 1.wav")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("tx@{}", "ft@{}"),
        ("{}_phrase-txt-qaa", "{}_phrase-gls-en"),
        ("spk{}", "spk{} English"),
        ("Elder{}", "Elder{} translation"),
    ],
)
def test_each_speakers_tiers_are_one_choice(text, meaning):
    data = eaf(
        tier(text.format("A"), aligned("a", 2, 4, "ma ki")),
        tier(meaning.format("A"), aligned("f", 2, 4, "the dog")),
        tier(text.format("B"), aligned("b", 1, 4, "lo pe")),
        tier(meaning.format("B"), aligned("g", 2, 4, "it rains")),
    )
    document = read(data)
    assert pairs(document) == [("lo pe", "it rains"), ("ma ki", "the dog")]
    assert [record.speaker[-1] for record in document.records] == ["B", "A"]
    assert [choice.filled for choice in document.choices] == [2, 2]
    assert pairs(read(data, transcription=text.format("A"))) == [("ma ki", "the dog")]


def test_translation_languages_are_not_taken_for_speakers():
    data = eaf(
        tier("tx", aligned("a", 0, 1, "ma ki")),
        tier("ft@en", referring("f", "a", "the dog"), parent="tx"),
        tier("ft@fr", referring("g", "a", "le chien"), parent="tx"),
    )
    assert pairs(read(data, translation="ft@fr")) == [("ma ki", "le chien")]


def test_of_two_root_tiers_the_translated_one_is_read_and_the_other_reported():
    data = eaf(
        tier("asker", aligned("q", 0, 1, "pakitu lomeka nasi"), aligned("r", 4, 7, "sulime nakotu wari")),
        tier("teller", aligned("a", 2, 3, "ma ki")),
        tier("translation", referring("f", "a", "the dog"), parent="teller"),
    )
    document = read(data)
    assert pairs(document) == [("ma ki", "the dog")]
    assert document.skipped == [("asker (2)", "not chosen")]
    assert "Is it another speaker's?" in document.doubts[0]


def test_independent_tiers_pair_by_overlap():
    document = read(
        textgrid(
            text=[(0, 1, "ma"), (1, 2, "ki"), (3, 4, "lo pe"), (5, 6, "su")],
            translation=[(0.1, 2.1, "the dog"), (2.9, 3.5, "it"), (3.5, 4, "rains"), (7, 8, "stray")],
        )
    )
    assert pairs(document) == [("ma ki", "the dog"), ("lo pe", "it rains"), ("su", "")]
    assert document.records[0].end_ms == 2000
    assert document.skipped == [("translation at 7.000 s", "no transcription")]


def test_conventions_are_taken_off_and_reported():
    document = read(
        "\\ref 1\n\\tx AB: ma **** ki\n\\ft AB: ‘the dog’s tail’\n\\ref 2\n\\tx <p:>\n\\ft <p:>\n"
        "\\ref 3\n\\tx CD: lo: pe\n\\ft CD: ‘it rains’\n\\ref 4\n\\tx *pe lo\n\\ft ‘rains it’\n".encode()
    )
    assert document.records == [
        Record("ma ki", "the dog’s tail", "1", "AB"),
        Record("lo: pe", "it rains", "3", "CD"),
    ]
    assert [place for place, _ in document.skipped] == ["\\tx", "\\tx", "\\ft", "\\ft", "line 4", "line 10"]


def test_toolbox_blocks_wrap_and_lines_continue_without_a_reference():
    data = b"\\t ma    ki\n\\g dog   the\n\n\\t su\n\\g run\n\\f the dog\nruns\n\n"
    data += b"\\t lo\n\\g rain\n\\f it rains\n"
    assert read(data).records == [Record("ma ki su", "the dog runs"), Record("lo", "it rains")]


def test_toolbox_references_that_start_again_stay_apart():
    data = b"\\id one\n\\ref 1\n\\tx ma\n\\ELANBegin 1.5\n\\id two\n\\ref 1\n\\tx ki\n"
    assert [(r.source_id, r.start_ms) for r in read(data).records] == [("one 1", 1500), ("two 1", None)]


def test_toolbox_sound_fields_hold_a_recording_and_its_times():
    data = b"\\utterance_id u.1\n\\sound C:\\day 1.wav 1.5 2\n\\utterance ma ki\n\\ft the dog\n"
    assert read(data).records == [Record("ma ki", "the dog", "u.1", "", 1500, 2000, "", "day 1.wav")]


def test_flextext_writing_systems_runs_and_glottal_stops():
    data = """<document><phrases><phrase speaker="A"><words>
        <word><item type="txt" lang="qaa">sha</item><item type="txt" lang="qaa-fonipa">ʃa</item></word>
        <word><item type="punct" lang="qaa">'.</item></word></words>
        <item type="gls" lang="fr"/><item type="gls" lang="en"><run>the </run><run>tea</run></item>
        </phrase></phrases></document>"""
    assert read(data.encode()).records == [Record("ʃa", "the tea", speaker="A", spelling="sha'")]


def test_pangloss_sentences_are_rebuilt_from_words_and_texts_may_have_none():
    words = b"<W><M><FORM>ma</FORM></M><M><FORM>ki</FORM></M></W><W><FORM>su</FORM><TRANSL>run</TRANSL></W>"
    assert pairs(read(b"<TEXT><S>" + words + b"</S></TEXT>")) == [("maki su", "")]
    assert pairs(read(b"<TEXT><FORM>ma ki</FORM><TRANSL>dog</TRANSL></TEXT>")) == [("ma ki", "dog")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TEXTS["ELAN"][:-30], "line 1: the XML is broken"),
        (eaf(tier("a", parent="b"), tier("b", parent="a")), "its own parent"),
        (eaf(tier("tx")), "no transcription was found"),
        (TEXTS["TextGrid"].rsplit(b"\n", 1)[0], r"line \d+: the TextGrid ends too early"),
        (b"<TEXT><HEADER/></TEXT>", "no transcribed sentences"),
        (b"<?xml version='1.0'?><other/>", "is not ELAN"),
        (b"%PDF-1.7", "this is a PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_files(data, message):
    with pytest.raises(FormatError, match=message):
        read(data)
