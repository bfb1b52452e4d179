"""Files that are neither tables nor from an annotation tool, and what no reader may lose in silence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon_app.formats.documents import FormatError, ListedWord, Mapping
from lexicon_app.formats.source import Source
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.wordlists import read_pairs, read_word_file, read_wordlist
from lexicon_app.formats.zips import unpack
from tests.lexicon_app.formats.samples import (
    PAIRS,
    STORY,
    TEXTS,
    aligned,
    eaf,
    open_document,
    pairs,
    referring,
    textgrid,
    tier,
    tsv,
    zipped,
)


def read(data, **mapping):
    return read_texts("upload", data if isinstance(data, bytes) else data.encode(), Mapping(**mapping))


def each(pattern):
    return "".join(
        pattern.format(text=text, meaning=meaning, n=n, m=n + 1) for n, (text, meaning) in enumerate(STORY)
    )


TIMED = {
    "CHAT": "@Begin\n"
    + each("*ABC:\t&=coughs {text}@s\n\t. \x15{n}000_{m}000\x15\n%com:\tit is the end\n%eng:\t{meaning} .\n"),
    "SRT": each("{m}\n00:00:0{n},000 --> 00:00:0{m},000\n<i>{text}</i>\n{meaning}\n\n"),
    "WebVTT": "WEBVTT\n\n" + each("00:0{n}.000 --> 00:0{m}.000 align:left\n<v A>{text}\n{meaning}\n\n"),
    "labels": each("{n}.000000\t{m}.000000\t{text}\t{meaning}\n"),
    "exponents": "start,end,transcription,translation\n" + each("{n}0E-01,{m}.0e+00,{text},{meaning}\n"),
    "ELAN by row": each("tx\tA\t00:00:0{n}.000\t{n}.0\t00:00:0{m}.000\t{m}.0\t{text}\n")
    + each("ft\tA\t00:00:0{n}.000\t{n}.0\t00:00:0{m}.000\t{m}.0\t{meaning}\n"),
    "ELAN by column": "Begin Time - ss.msec\tEnd Time - ss.msec\tKL text\tKL free\tMN text\tMN free\n"
    + "".join(f"{n}\t{n + 1}" + "\t\t" * (n % 2) + "\t{}\t{}\n".format(*row) for n, row in enumerate(STORY)),
}
UNTIMED = {
    "CoNLL-U": each("# text = {text}\n# text[eng] = {meaning}\n1\tma\t_\tX\t_\t_\t0\troot\t_\t_\n\n"),
    "alternating lines": each("{text}\n{meaning}\n"),
    "examples": "A story\n\n" + each("{m}. {text}\ndog\tgo-PST\n'{meaning}'\n\n"),
    "an id within records": "\\id story\n" + each("\\ref {m}\n\\tx {text}\n\\id 7 8\n\\ft {meaning}\n"),
    "Toolbox's styles": each("\\ref {m}\n\\tx |fv{{{text}}}\n\\ft |i{meaning}|r\n"),
    "silences": each("sil {text} sil\t{meaning}\n"),
}


@pytest.mark.parametrize("layout", TIMED)
def test_timed_layouts(layout):
    document = read(TIMED[layout])
    assert (pairs(document), document.doubts) == (STORY, [])
    assert [(r.start_ms, r.end_ms) for r in document.records] == [(n, n + 1000) for n in range(0, 4000, 1000)]


@pytest.mark.parametrize("layout", UNTIMED)
def test_untimed_layouts(layout):
    document = read(UNTIMED[layout])
    assert (pairs(document), document.doubts) == (STORY, [])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (each("{text}\n{meaning}\n") + "maki\n", "read like translations"),
        (each("{text}. {text}. {text}.\n"), "running prose"),
        (
            each("{m}\n00:00:0{n},000 --> 00:00:0{m},000\n{text}\npe {text}\n\n"),
            "Is the second a translation",
        ),
        (each("{text}\t{meaning}\n").replace(" ", "\t", 9) + "ma\nma\tki\n", "line up words"),
    ],
    ids=range(4),
)
def test_lines_that_fit_no_layout_are_asked_about(text, doubt):
    assert doubt in read(text).doubts[0]


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        (b"\0\0\0\x18ftypheic", "a picture"),
        (b"\0\0\0\x20ftypM4A ", "a recording"),
        (b"OggS\0\2", "a recording"),
        (b"<!DOCTYPE html><html><p>a<br>", "a web page"),
        (b'<?xml version="1.0"?><Trans/>', "a Transcriber file"),
        (b"\\ex\n\\gll ma ki\\\\\n", "LaTeX"),
        (zipped({"word/document.xml": b"<a/>"}), "a word processor's document"),
        (zipped({"a.eaf": TEXTS["ELAN"]})[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_name(data, what):
    with pytest.raises(FormatError, match=what):
        read(data)


def test_a_zip_gives_its_texts_and_a_workbook_itself():
    inside = {
        "trip/a.eaf": TEXTS["ELAN"],
        "trip/a.pfsx": b"x",
        "__MACOSX/._a.eaf": b"x",
        "../b.tsv": TEXTS["TSV"],
    }
    assert unpack("trip.zip", zipped(inside)) == [("a.eaf", TEXTS["ELAN"]), ("b.tsv", TEXTS["TSV"])]
    assert unpack("book", TEXTS["XLSX"]) == [("book", TEXTS["XLSX"])]


def test_open_document_sheets_with_repeated_emptiness():
    blanks = '<table:table-cell table:number-columns-repeated="15"/>'
    gap = f'<table:table-row table:number-rows-repeated="999990">{blanks}</table:table-row>'
    assert pairs(read(open_document(STORY, gap))) == STORY
    number = '<table:table-cell office:value-type="float" office:value="1"/>'
    stray = f"<table:table-row>{blanks}{number}</table:table-row>"
    with pytest.raises(FormatError, match="far outside"):
        read(open_document(STORY, gap + stray))


def test_praats_codes_and_pauses():
    words = [(0, 1, r"\nga\~^\:f"), (1, 2, "sil"), (2, 3, r"t\shi\e'"), (3, 4, "sp")]
    document = read(textgrid(words=words, translation=[(0, 4, "the dog")]))
    assert (pairs(document), document.skipped) == ([("ŋãː tʃié", "the dog")], [("words", "pauses (2)")])
    sampa = r"r\at J\ ap\ o"
    assert pairs(read(textgrid(text=[(0, 1, sampa)]))) == [(sampa, "")]


@pytest.mark.parametrize("first", ["?? ma ki", "?ama ki", "?ma ki", "# m a # k i #", "sil ma kinawe"])
def test_speech_is_not_taken_for_a_mark(first):
    assert pairs(read(tsv([("transcription", "translation"), (first, "a"), *STORY])))[0] == (first, "a")


def test_toolboxs_styles_in_an_elan_file():
    data = eaf(
        tier("tx", aligned("a", 0, 1, "ma ki")), tier("ft", referring("f", "a", "the |fv{ki}"), parent="tx")
    )
    assert pairs(read(data)) == [("ma ki", "the ki")]


def test_faulty_links_are_reported_and_the_rest_is_read():
    data = eaf(
        tier("tx", aligned("a", 0, 1, "ma ki"), aligned("b", 1, 99, "lo pe")),
        tier("ft", referring("f", "a", "the dog"), referring("g", "gone", "lost"), parent="tx"),
        tier("ge", referring("h", "gone", "dog"), parent="tx"),
    )
    document = read(data)
    assert pairs(document) == [("ma ki", "the dog"), ("lo pe", "")]
    assert [place for place, reason in document.skipped if "faulty" in reason] == ["tx", "ft", "ge"]


def test_flextext_phrases_in_the_wrong_writing_system():
    codes = [("qaa", "en"), ("en", "en"), ("qaa", "qaa"), ("qaa", "fr")]
    phrases = "".join(
        f'<phrase><item type="txt" lang="{one}">{text}</item>'
        f'<item type="gls" lang="{two}">{meaning}</item></phrase>'
        for (one, two), (text, meaning) in zip(codes, STORY, strict=True)
    )
    document = read(f"<document><phrases>{phrases}</phrases></document>")
    assert pairs(document) == [*STORY[:3], (STORY[3][0], "")]
    assert document.records[3].other_translations == {"fr": STORY[3][1]}


@pytest.mark.parametrize("layout", ["labels", "ELAN by row", "ELAN by column"])
def test_a_comment_and_a_total_cost_a_timed_table_nothing(layout):
    document = read("# Exported in May\n" + TIMED[layout] + "Total\n")
    assert pairs(document) == STORY and document.records[-1].end_ms == 4000


def test_a_second_speakers_columns_are_asked_about():
    rows = [("", "", *row) if n % 2 else row for n, row in enumerate(STORY)]
    document = read(tsv([("tx A", "ft A", "tx B", "ft B"), *rows]))
    assert "Many rows have no transcription" in document.doubts[0]


def test_what_is_not_read_is_counted():
    assert read("\\dt today\n\\ref 1\n\\tx ma ki\n\\nt odd\n").skipped == [
        ("\\dt", "outside any record (1)"),
        ("\\nt (1)", "not chosen"),
    ]
    assert read("start\ttranscription\nsoon\tma ki\n").skipped[0].place == "line 2"


@pytest.mark.parametrize("title", ["Toolbox", "ELAN"])
def test_a_stray_byte_spoils_only_its_line(title):
    data = (
        TEXTS[title].replace(b"\\ref u1", b"\\nt caf\xe9\n\\ref u1").replace(b"<HEADER>", b"<HEADER>caf\xe9")
    )
    document = read(data)
    assert (pairs(document), document.mapping.encoding, document.doubts) == (PAIRS, "utf-8", [])
    assert document.skipped[0].place == "line 1"


def test_a_stray_byte_in_the_fullest_line_is_asked_about():
    data = "ŋɛki\tdog\nʃɛŋ ɓɔlɔ\tthe caf".encode() + b"\xe9\n"
    assert "code page" in read(data).doubts[0]
    assert read(data, encoding="utf-8").records[1].transcription == "ʃɛŋ ɓɔlɔ"


@pytest.mark.parametrize(
    "words", ["หมา กำลัง นอน อยู่ ใน บ้าน", "ໝາ ກຳລັງ ນອນ ຢູ່ ໃນ ເຮືອນ", "ឆ្កែ កំពុង ដេក ក្នុង ផ្ទះ", "狗 在 家里 睡觉"]
)
@pytest.mark.parametrize("chosen", [{}, {"transcription": "transcription", "translation": "translation"}])
def test_translations_without_spaces_are_asked_about(words, chosen):
    def doubted(clause):
        text = f"transcription\ttranslation\nnala kimo\t{clause} {clause}\n"
        return any("no spaces" in doubt for doubt in read(text, **chosen).doubts)

    assert doubted(words.replace(" ", "")) and not doubted(words)


def test_damage_in_the_text_and_a_code_page_are_asked_about():
    assert "damaged" in read(TEXTS["TSV"].replace(b"raining", b"r\xe9ining")).doubts[0]
    assert "code page cp1252" in read("maki pe\toù est le bébé".encode("cp1252")).doubts[0]


def test_a_word_list_names_its_code_page_or_damaged_lines():
    file = read_word_file("list", "\\lx ŋɛki\n\\ge dog\n".encode() + b"\\nt caf\xe9\n")
    assert file.words == [ListedWord("ŋɛki", "dog")] and "line 3" in file.notes[0]
    assert "cp1252" in read_word_file("list", "\\lx pöra\n\\ge le bébé\n".encode("cp1252")).notes[0]
    with pytest.raises(FormatError, match="line 2: this is not utf-8"):
        read_pairs("pairs", "ʃɛŋ\tsheng\n".encode() + b"se\ts\xe9\n")


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.text(st.characters(min_codepoint=1, codec="utf-8", exclude_characters="\r\ufeff\ufffd")))
def test_valid_utf8_always_reads_right(text):
    assert Source("upload", f"a{text}".encode()).text == f"a{text}"


@pytest.mark.parametrize(
    "text",
    [
        "\\lx mak\n\\lc maki\n\\ge dog\n",
        '<lift version="0.13"><entry><lexical-unit><form><text>mak</text></form></lexical-unit>'
        "<citation><form><text>maki</text></form></citation>"
        "<sense><gloss><text>dog</text></gloss></sense></entry></lift>",
    ],
    ids=["MDF", "LIFT"],
)
def test_citation_forms_are_known(text):
    assert read_wordlist("list", text.encode()) == [ListedWord("maki", "dog"), ListedWord("mak", "dog")]


@pytest.mark.parametrize("end", ["1,500", "1.500", "1 500", "1500.000"])
def test_milliseconds_may_have_their_thousands_grouped(end):
    rows = [("transcription", "translation", "start_ms", "end_ms"), (*STORY[0], "500", end)]
    (record,) = read(tsv(rows)).records
    assert (record.start_ms, record.end_ms) == (500, 1500)
