import csv
import io
import unicodedata

import pytest

from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.formats.texts import read_parallel, read_texts
from tests.lexicon_app.formats.samples import PAIRS, ROWS, pairs, tsv, workbook


def read(text, name="texts.csv", **mapping):
    return read_texts(name, text if isinstance(text, bytes) else text.encode(), Mapping(**mapping))


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "commas": saved(ROWS),
    "semicolons": saved(ROWS, delimiter=";"),
    "quoted tabs": saved(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "separator hint": "sep=;\n" + saved(ROWS, delimiter=";"),
    "title": "Texts, second trip\n\n" + tsv(),
    "padded title": saved([("Texts", "", ""), ("", "", ""), *ROWS]),
    "notes above": saved([("Source", "text", "x"), ("Date", "May", "x"), ("Place", "here", "x"), *ROWS]),
    "empty rows": tsv().replace("\n", "\n\t\t\n\n"),
    "header case": tsv([(" ID", "Transcription ", "FREE TRANSLATION"), *ROWS[1:]]),
    "repeated header": tsv([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "other order": tsv([row[::-1] for row in ROWS]),
    "no header": tsv(ROWS[1:]),
    "title and no header": "Texts\n\n" + tsv(ROWS[1:]),
    "byte-order mark": tsv().encode("utf-8-sig"),
    "UTF-16": tsv().encode("utf-16"),
    "Windows line ends": tsv().replace("\n", "\r\n"),
    "NFD": unicodedata.normalize("NFD", tsv()),
    "workbook with a title": workbook(notes=[["Read me"]], texts=[["Texts"], [], *ROWS]),
    "workbook of two sheets": workbook(first=ROWS[:2], second=[ROWS[0], *ROWS[2:]]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_as_people_save_it_gives_the_clean_result(way):
    assert read(SAVED[way]).records == [Record(text, meaning, name) for name, text, meaning in ROWS[1:]]


@pytest.mark.parametrize(
    "rows",
    [
        [('"a b a', "one"), ('"t a k', "two")],
        [("a b", '"Come" he said'), ("t a", '"Go"')],
        [("a b", '"Come'), ("t a", 'here"'), ("k a", "three")],
        [('" a b', 'five feet 2"'), ("t a", "two")],
        [("a b", '"Go"'), ("t a", "two")],
    ],
)
def test_quote_marks_in_a_clean_tsv_are_text(rows):
    assert pairs(read(tsv([ROWS[0][1:], *rows]))) == rows


def test_quote_marks_in_a_spreadsheets_tsv_are_quoting():
    rows = [ROWS[0][1:], ("a  b", 'he said "go"'), ("t\ta", "two\nlines")]
    assert pairs(read(saved(rows, delimiter="\t"))) == [("a  b", 'he said "go"'), ("t a", "two lines")]


@pytest.mark.parametrize("header", [[("fr", "mdw")], [("French", "Mboshi")], []])
def test_the_translation_may_come_first(header):
    rows = [("il est dans la maison", "wa adi ondai"), ("les enfants et le chien", "ana la mbwa")]
    assert pairs(read(tsv(header + rows))) == [row[::-1] for row in rows]


@pytest.mark.parametrize(
    "text", ["id\twords\ns1\tab, cd\ns2\tef\n", "transcription\nab, cd\nef\n", "ab, cd\nef\n"]
)
def test_untranslated_text(text):
    document = read(text, "texts.txt")
    assert pairs(document) == [("ab, cd", ""), ("ef", "")]
    assert document.mapping.translation == ""
    assert (document.format == "Plain text") == ("\t" not in text)


def test_rows_without_a_translation_are_kept_and_without_a_transcription_reported():
    document = read("transcription,translation\naba\n,lost\n")
    assert pairs(document) == [("aba", "")]
    assert document.skipped == [("line 3", "no transcription")]


def test_speakers_times_spellings_and_recordings():
    document = read(
        "Speaker,Start,End (ms),IPA,Orthography,English,Audio\n"
        "A,0:01:02.5,63000,ʃaː,shaa,tea,C:\\trip\\one.wav\n"
    )
    assert document.records == [Record("ʃaː", "tea", "", "A", 62500, 63000, "shaa", "one.wav")]


def test_an_id_that_two_rows_share_is_dropped():
    document = read("id,transcription\nx,aba\nx,aka\ny,ata\n")
    assert [record.source_id for record in document.records] == ["", "", "y"]


def test_row_numbers_are_not_ids():
    assert read("1\taba\tone\n2\taka\ttwo\n").records == [Record("aba", "one"), Record("aka", "two")]


def test_rejected_sentences_are_reported():
    document = read("transcription,translation\n*mi ka,a\nka mi?,b\n?ka ka,c\n#mi mi,d\n")
    assert pairs(document) == [("ka mi?", "b")]
    assert [place for place, _ in document.skipped] == ["line 2", "line 4", "line 5"]


@pytest.mark.parametrize("texts", [["? a b a", "t a k a"], ["?aba", "ta?a"], ["* a", "D * z"]])
def test_the_same_signs_as_phonemes_are_kept(texts):
    assert [record.transcription for record in read("\n".join(texts), "a.txt").records] == texts


def test_the_mapping_is_obeyed():
    assert pairs(read(tsv(), transcription="Translation", translation="")) == [(m, "") for _, m in PAIRS]


@pytest.mark.parametrize(
    ("text", "encoding"), [("aba\toù est le bébé, là-bas", "cp1252"), ("aba\tон пошёл домой", "cp1251")]
)
def test_code_pages_are_detected(text, encoding):
    document = read(text.encode(encoding))
    assert (pairs(document), document.mapping.encoding) == ([tuple(text.split("\t"))], encoding)


@pytest.mark.parametrize("text", ["ʔəsɬaɬ", "tʰi˩˥ zo˧mv̩˥", "ɓē gé é znɔ̀ lɛ̀ŋ̀", "ɰɻχʕ"])
def test_dense_ipa_is_not_taken_for_a_code_page(text):
    assert pairs(read(text)) == [(text, "")]


def test_a_named_encoding_is_used():
    assert pairs(read("čaj\ttea".encode("cp1250"), encoding="cp1250")) == [("čaj", "tea")]


@pytest.mark.parametrize(
    ("text", "mapping", "message"),
    [
        (tsv(), {"translation": "French"}, "no tier, marker or column “French”.*“id”, “transcription”"),
        (tsv(), {"encoding": "rot13"}, "not the name of a text encoding"),
        ("transcription,translation\na,b\nc,well, yes\n", {}, "line 3: the row has more cells"),
        ("aba,one\naka,two\nata,well, yes\n", {}, "line 3: the row has more cells"),
        ('transcription,translation\na,"b\nc,d\n', {}, "line 2: a cell opens with a quotation mark"),
        ("transcription,translation\n", {}, "nothing below the header"),
        ("transcription,translation\n,the dog\n", {}, "no transcription was found"),
        ("form,gloss\naba,dog\n", {}, "is a word list"),
        ("a ||| b\nc ||| d ||| e\n", {}, "line 2: the line has more than one"),
        ('{"text": "a"}\n{"text": \n', {}, "line 2: the JSON is broken"),
        (" \n", {}, "texts.csv: the file is empty"),
    ],
)
def test_errors_name_the_place_and_cause(text, mapping, message):
    with pytest.raises(FormatError, match=message):
        read(text, **mapping)


def test_nested_json():
    text = '{"id": 7, "phonemes": ["tʰ", "a"], "translation": {"en": "the dog"}}'
    assert read(text).records == [Record("tʰ a", "the dog", "7")]


def test_parallel_files_keep_their_lines_together():
    document = read_parallel("a.txt", b"aba\n\naka\nata\n\n\n", "b.txt", b"one\ntwo\nthree\n\n")
    assert pairs(document) == [("aba", "one"), ("aka", "three"), ("ata", "")]
    assert document.skipped == [("line 2", "no transcription")]


def test_parallel_files_of_unequal_length_are_refused():
    with pytest.raises(FormatError, match=r"a\.txt: it has 3 lines but b\.txt has 2"):
        read_parallel("a.txt", b"aba\naka\nata\n", "b.txt", b"one\ntwo\n")
