"""Which tiers are read, and when the linguist is asked."""

import pytest

from lexicon_app.formats.documents import FormatError, Mapping, Preferences
from lexicon_app.formats.texts import read_texts
from tests.lexicon_app.formats.samples import STORY, aligned, eaf, pairs, referring, textgrid, tier, tsv

FRENCH = ["il est dans la maison", "les enfants et le chien", "je ne sais pas", "une femme qui chante"]
CHINESE = ["他在房子里。", "孩子们和狗。", "我不知道。", "一个唱歌的女人。"]


def read(data, language="", **mapping):
    data = data if isinstance(data, bytes) else tsv(data).encode()
    return read_texts("upload", data, Mapping(**mapping), Preferences(language))


def voice(text, meaning, rows, participant=""):
    return [
        tier(text, *(aligned(f"a{n}", n, n + 1, STORY[n][0]) for n in rows), participant=participant),
        tier(meaning, *(referring(f"b{n}", f"a{n}", STORY[n][1]) for n in rows), parent=text),
    ]


@pytest.mark.parametrize("participants", [("", ""), ("One", "Two")])
@pytest.mark.parametrize(
    "names",
    [
        ("KL text", "KL free", "MNO text", "MNO free"),
        ("tx1", "ft1", "tx2", "ft2"),
        ("Narrator", "Narrator's English", "Listener", "Rendering"),
        ("utterance@A", "English@A", "trs@B", "ft@B"),
    ],
)
def test_every_speaker_is_read_whatever_the_tiers_are_called(names, participants):
    data = eaf(*voice(*names[:2], [0, 2], participants[0]), *voice(*names[2:], [1, 3], participants[1]))
    document = read(data)
    assert (pairs(document), document.skipped) == (STORY, [])
    assert len({record.speaker for record in document.records}) == 2
    assert pairs(read_texts("again", data, document.mapping)) == STORY
    assert pairs(read(data, transcription=names[2])) == STORY[1::2]


def test_praat_speakers_can_share_one_translation_tier():
    texts = [(n, n + 1, text) for n, (text, _) in enumerate(STORY)]
    meanings = [(n, n + 1, text) for n, (_, text) in enumerate(STORY)]
    assert pairs(read(textgrid(Elder=texts[::2], Child=texts[1::2], translation=meanings))) == STORY


def test_an_interviewers_english_is_asked_about_and_can_be_added():
    asked = ["what is this and who was it", "and then they went to the river"]
    data = eaf(
        *voice("tx", "ft", [0, 2], "Teller"),
        tier("Visitor", aligned("q", 1, 2, asked[0]), aligned("r", 3, 4, asked[1]), participant="Visitor"),
    )
    document = read(data)
    assert pairs(document) == STORY[::2] and "another speaker" in document.doubts[0]
    assert [text for text, _ in pairs(read(data, transcription="tx + Visitor"))][1::2] == asked


def test_notes_on_the_recording_are_no_speaker():
    notes = [
        tier("edited", aligned("n", 5, 6, "not yet")),
        tier("place", aligned("p", 5, 6, "at the mission")),
    ]
    assert pairs(read(eaf(*voice("tx", "ft", range(4)), *notes))) == STORY


def test_a_preposition_in_a_header_is_no_language():
    rows = [(text, FRENCH[n], meaning) for n, (text, meaning) in enumerate(STORY)]
    assert (
        pairs(read([("transcription", "traduction en français", "traduction en anglais"), *rows], "en"))
        == STORY
    )


def test_words_are_preferred_to_morphemes():
    words = [("a", "u", "makina"), ("b", "u", "pe"), ("c", "v", "lomi")]
    morphs = [("m", "a", "maki"), ("n", "a", "-na"), ("o", "b", "pe"), ("p", "c", "lo"), ("q", "c", "-mi")]
    data = eaf(
        tier("unit", aligned("u", 0, 1, "1"), aligned("v", 1, 2, "2")),
        tier("form", *(referring(*each) for each in morphs), parent="Sulo"),
        tier("Sulo", *(referring(*each) for each in words), parent="unit"),
        tier("English", referring("e", "u", "the dog"), referring("f", "v", "it is here"), parent="unit"),
    )
    assert pairs(read(data)) == [("makina pe", "the dog"), ("lomi", "it is here")]


def test_a_spelling_or_a_gloss_line_is_no_translation():
    rows = [
        (text, text.replace("e", "ɛ").replace("o", "ɔ"), "dog-PL run-PST.3SG " + text[:2])
        for text, _ in STORY
    ]
    document = read(rows)
    assert [(*record[:2], record.spelling) for record in document.records] == [(r[1], "", r[0]) for r in rows]


def test_numbers_are_no_transcription():
    with pytest.raises(FormatError, match="no transcription was found"):
        read([("Nr", "Sulo", "English"), *((str(n), "", row[1]) for n, row in enumerate(STORY))])


@pytest.mark.parametrize(
    ("language", "column", "asks"), [("en", "a", True), ("fr-CA", "b", False), ("sw", "b", False)]
)
def test_the_projects_language_comes_first(language, column, asks):
    rows = [(text, meaning * (n < 2), FRENCH[n], CHINESE[n]) for n, (text, meaning) in enumerate(STORY)]
    document = read([("transcription", "translation a", "translation b", "translation c"), *rows], language)
    assert (document.mapping.translation, bool(document.doubts)) == (f"translation {column}", asks)
    assert [choice.language for choice in document.choices] == ["", "en", "fr", "zh"]


@pytest.mark.parametrize("header", [("Numa", "Basa Kawi"), ("суло", "казакша"), ("Tok Numa", "Tok Pisin")])
def test_a_header_in_an_unknown_language(header):
    rows = [(text, text[::-1]) for text, _ in STORY]
    document = read([header, *rows])
    assert (document.mapping[:2], pairs(document)) == (header, rows)


def test_a_short_first_row_is_kept_and_asked_about():
    document = read([("yo", "yes"), *STORY])
    assert len(document.records) == 5 and "If it is a header" in document.doubts[0]


def test_two_unknown_languages_are_asked_about_until_one_is_chosen():
    rows = [(text, text[::-1]) for text, _ in STORY]
    assert "Nothing shows" in read(rows).doubts[0]
    assert not read(rows, transcription="column 1").doubts and not read(STORY).doubts
