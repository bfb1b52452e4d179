import csv
import io
import itertools
import zipfile
from functools import cache
from uuid import UUID

import pycldf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from lexicon_app.formats.documents import ListedWord, Mapping
from lexicon_app.formats.source import clean
from lexicon_app.formats.spreadsheet import write_csv
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.wordlists import read_wordlist
from lexicon_app.formats.writers import elan
from lexicon_app.formats.writers.content import (
    Dictionary,
    Example,
    Headword,
    Languages,
    Sense,
    Texts,
    Utterance,
    Word,
)
from lexicon_app.formats.writers.registry import EXPORTS
from tests.lexicon_app.formats.samples import pairs
from tests.shared_data import shared

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=25)
LANGUAGES = Languages("qaa-fonipa", "Sample", "en", "English")
AWKWARD = [
    "-ka",
    "=ma",
    "'-a",
    "+1",
    "@a",
    "007",
    "a_b",
    "a;b",
    '"a",',
    "<r>a</r>",
    "&amp;",
    "\\lx",
    "_x0041_",
    "ɛ́",
]
TEXT = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=8).map(clean).filter(bool)
OPTIONAL = st.just("") | TEXT
SENSES = st.builds(
    Sense,
    st.uuids(),
    TEXT,
    st.sampled_from(["", "confirmed", "rejected"]),
    st.none() | st.floats(0, 1),
    st.none() | st.integers(1, 99),
    st.none() | st.floats(0, 99),
    st.lists(st.builds(Example, TEXT, OPTIONAL, other_translations=st.just({})), max_size=2),
    OPTIONAL,
    OPTIONAL,
    st.just({}),
)
HEADWORDS = st.builds(
    Headword,
    st.uuids(),
    TEXT,
    st.just(["a"]),
    st.lists(SENSES, min_size=1, max_size=3),
    OPTIONAL,
    st.booleans(),
    st.integers(0, 2),
    other_forms=st.just({}),
    unchecked_forms=st.just(()),
    sound=st.sampled_from(["", "word.wav"]),
)
DICTIONARIES = st.tuples(TEXT, st.just(LANGUAGES), st.lists(HEADWORDS, min_size=1, max_size=4)).map(
    lambda fields: Dictionary(*fields)
)
PHONEMES = st.lists(
    st.sampled_from(["a", "tʰ", "t͡ʃ", "aː̃", "ɛ́", "'", "3", "&", "<", '"', "ǀ"]), min_size=1, max_size=3
)
SENTENCE = OPTIONAL.map(lambda text: " ".join(f"so {text} then".split()) if text else "")


@st.composite
def utterances(draw):
    start = draw(st.integers(0, 9000))
    return Utterance(
        draw(st.lists(st.builds(Word, PHONEMES, OPTIONAL), min_size=1, max_size=3)),
        draw(SENTENCE),
        source_id=draw(OPTIONAL),
        speaker=draw(st.sampled_from(["speaker-1", "B & C"])),
        start_ms=start,
        end_ms=start + draw(st.integers(1, 3000)),
        recording=draw(st.sampled_from(["", "day 1.wav", "Day 1.mp3"])),
    )


TEXTS = st.builds(Texts, TEXT, st.just(LANGUAGES), st.lists(utterances(), min_size=1, max_size=5))

DOG = Sense(UUID(int=2), "dog", "confirmed", 0.9, 1, 4.0, [Example("tʰa ki", "<b>the dog</b>\x01")], "n")
DICTIONARY = Dictionary(
    "<script>Words\0",
    LANGUAGES,
    [
        Headword(UUID(int=1), "tʰa", ["tʰ", "a"], [DOG, Sense(UUID(int=3), "jackal")], "tha", True),
        Headword(UUID(int=4), "ɛ́ka", ["ɛ́", "k", "a"], [Sense(UUID(int=5), "dog")]),
        Headword(UUID(int=6), "-ka", ["k", "a"], [Sense(UUID(int=7), "")]),
    ],
)
CORPUS = Texts(
    "../Texts",
    LANGUAGES,
    [
        Utterance([Word(["tʰ", "a"], "dog"), Word("ki")], "The dog.", ["the", "dog"], [(1, 0), (0, 1)]),
        Utterance([Word("su")]),
    ],
)


@cache
def schema(name):
    kind = etree.RelaxNG if name.endswith("rng") else etree.XMLSchema
    return kind(etree.parse(shared(f"formats/schemas/{name}")))


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_written(line):
    return clean(line.text), line.translation, line.speaker, line.start_ms, line.end_ms, line.recording


def as_read(record):
    return *record[:2], record.speaker, record.start_ms, record.end_ms, record.recording


@pytest.mark.parametrize("name", ["lift", "mdf", "csv", "xlsx"])
@SEEDED
@given(dictionary=DICTIONARIES)
def test_dictionaries_come_back_equal(name, dictionary):
    assert set(read_wordlist("export", EXPORTS[name].write(dictionary))) == {
        ListedWord(
            word.form, sense.gloss, sense.part_of_speech, "" if word.spelling_predicted else word.spelling
        )
        for word in dictionary.headwords
        for sense in word.senses
    }


@SEEDED
@given(DICTIONARIES)
def test_lift_passes_its_schema_and_keeps_the_ids(dictionary):
    root = etree.fromstring(EXPORTS["lift"].write(dictionary))
    schema("lift-0.13.rng").assertValid(root)
    assert root.xpath("entry/@guid") == [str(word.id) for word in dictionary.headwords]
    assert root.xpath("entry/sense/@id") == [str(s.id) for word in dictionary.headwords for s in word.senses]


@settings(SEEDED, max_examples=6)
@given(dictionary=st.just(DICTIONARY) | st.just(DICTIONARY._replace(headwords=[])) | DICTIONARIES)
def test_cldf_is_valid_and_comes_back_equal(dictionary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cldf")
    zipfile.ZipFile(io.BytesIO(EXPORTS["cldf"].write(dictionary))).extractall(folder)
    dataset = pycldf.Dataset.from_metadata(folder / "Dictionary-metadata.json")
    assert dataset.validate()
    forms = {row["ID"]: row["Headword"] for row in dataset["EntryTable"]}
    assert [(forms[row["Entry_ID"]], row["Description"]) for row in dataset["SenseTable"]] == [
        (word.form, sense.gloss) for word in dictionary.headwords for sense in word.senses if sense.gloss
    ]


@SEEDED
@given(TEXTS)
def test_flextext_passes_its_schema_and_comes_back_equal(texts):
    data = EXPORTS["flextext"].write(texts)
    assert list(map(as_read, read_texts("export", data).records)) == list(map(as_written, texts.utterances))
    schema("FlexInterlinear.xsd").assertValid(etree.fromstring(data))


@SEEDED
@given(TEXTS)
def test_elan_passes_its_schema_and_comes_back_equal(texts):
    files = unpacked(EXPORTS["elan"].write(texts))
    records = [
        record for data in files.values() for record in read_texts("export", data, Mapping("tx")).records
    ]
    assert sorted(map(as_read, records)) == sorted(map(as_written, texts.utterances))
    assert len({name.lower() for name in files}) == len(files)
    for data in files.values():
        schema("EAFv3.0.xsd").assertValid(etree.fromstring(data))


def test_elan_gives_untimed_utterances_times_and_words_their_glosses():
    ((name, data),) = unpacked(EXPORTS["elan"].write(CORPUS)).items()
    records = read_texts(name, data, Mapping("wd", "guess")).records
    assert name == "_Texts.eaf"
    assert (records[0].transcription, records[0].translation) == ("tʰa", "dog")
    assert [record.start_ms for record in read_texts(name, data).records] == [0, 5000]


@SEEDED
@given(st.lists(st.text(" \t\r\n=+-@'a;,\""), min_size=1, max_size=4))
def test_no_cell_runs_as_a_formula(cells):
    data = write_csv(cells, [cells])
    assert data.startswith(b"\xef\xbb\xbf")
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
        assert all(cell in (meant, f"'{meant}") for cell, meant in zip(row, cells, strict=True))


def test_cldf_holds_no_formula():
    sense = Sense(UUID(int=2), "@a", examples=[Example("+1", "-1+1")])
    files = unpacked(
        EXPORTS["cldf"].write(DICTIONARY._replace(headwords=[Headword(UUID(int=1), "=1+1", ["a"], [sense])]))
    )
    tables = "".join(content.decode() for name, content in files.items() if name.endswith(".csv"))
    cells = {cell for row in csv.reader(io.StringIO(tables)) for cell in row}
    assert {" =1+1", " @a", " +1", " -1+1"} <= cells


def test_numbers_stay_numbers_in_a_csv():
    assert write_csv(["a", "b"], [[-0.5, "-0.5"]]).splitlines()[1] == b'-0.5,"\'-0.5"'


def test_a_workbook_holds_no_formula():
    dictionary = DICTIONARY._replace(headwords=[Headword(UUID(int=1), "=1+1", [], [DOG])])
    files = unpacked(EXPORTS["xlsx"].write(dictionary))
    assert b"<f>" not in files["xl/worksheets/sheet1.xml"]
    assert b"<t>=1+1</t>" in files["xl/sharedStrings.xml"]


def test_word_list_and_kaldi():
    files = unpacked(EXPORTS["kaldi"].write(DICTIONARY))
    assert EXPORTS["words"].write(DICTIONARY).decode() == "-ka\ntʰa\nɛ́ka\n"
    assert files["dict/lexicon.txt"].decode() == "<unk> SPN\n-ka k a\ntʰa tʰ a\nɛ́ka ɛ́ k a\n"
    assert files["dict/nonsilence_phones.txt"].decode().split() == ["a", "k", "tʰ", "ɛ́"]


def test_the_parallel_corpus_and_alignments_go_line_for_line():
    assert pairs(read_texts("export", EXPORTS["parallel"].write(CORPUS))) == [("tʰa ki", "the dog")]
    assert EXPORTS["pharaoh"].write(CORPUS) == b"0-1 1-0\n"


def arpa_model(sentences):
    texts = Texts("", LANGUAGES, [Utterance(list(map(Word, words))) for words in sentences])
    lines = EXPORTS["arpa"].write(texts).decode().splitlines()
    rows = [[*line.split("\t"), "0"] for line in lines if "\t" in line]
    grams = {tuple(row[1].split()): (10 ** float(row[0]), 10 ** float(row[2])) for row in rows}
    assert len(grams) == sum(int(line.split("=")[1]) for line in lines if line.startswith("ngram"))

    def probability(gram):
        return grams[gram][0] if gram in grams else grams.get(gram[:-1], (0, 1))[1] * probability(gram[1:])

    return [gram[0] for gram in grams if len(gram) == 1], probability


@SEEDED
@given(st.lists(st.lists(st.sampled_from(["a", "b", "c", "<s>", "d e"]), max_size=5), max_size=12))
def test_the_language_model_sums_to_one_after_every_history(sentences):
    words, probability = arpa_model(sentences)
    for history in [(), *itertools.product(words), *itertools.product(words, words)]:
        assert sum(probability((*history, word)) for word in words) == pytest.approx(1, abs=1e-4)


def test_the_language_model_prefers_what_it_saw():
    _, probability = arpa_model(["abc", "abc", "cba"])
    assert (
        probability(("a", "b", "c")) > 0.5 > probability(("a", "b", "a")) > probability(("a", "b", "<unk>"))
    )


def test_elan_files_get_names_that_windows_can_unzip():
    stems = ["aux", "AUX_", "Com1.story", "auxiliary", "why?", "ŋ" * 200, "ŋ" * 201]
    names = zipfile.ZipFile(io.BytesIO(elan.zipped([(stem, b"") for stem in stems]))).namelist()
    assert names[0] == "aux_.eaf" and names[2:5] == ["Com1_.story.eaf", "auxiliary.eaf", "why_.eaf"]
    assert len({name.lower() for name in names}) == len(stems)
    assert max(len(name.encode()) for name in names) < 160
