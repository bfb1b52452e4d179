import pytest

from lexicon_app.formats.documents import FormatError, ListedWord
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.wordlists import read_pairs, read_wordlist
from tests.lexicon_app.formats.samples import TEXTS, WORDLISTS


@pytest.mark.parametrize("kind", WORDLISTS)
def test_forms_variants_and_glosses(kind):
    assert read_wordlist("list", WORDLISTS[kind]) == [
        ListedWord("mɛ́ki", "wild dog", "n", "meki"),
        ListedWord("mɛk", "wild dog", "n"),
        ListedWord("-ka", "plural"),
    ]


def test_a_lift_variant_entry_has_its_main_entrys_senses():
    variant = (
        b'<entry><lexical-unit><form lang="qaa"><text>mik</text></form></lexical-unit>'
        b'<relation ref="dog"><trait name="variant-type" value="Dialectal"/></relation></entry></lift>'
    )
    assert ListedWord("mik", "wild dog", "n") in read_wordlist(
        "l", WORDLISTS["LIFT"].replace(b"</lift>", variant)
    )


def test_mdf_senses_and_subentries():
    data = b"\\lx su\n\\ps v\n\\sn 1\n\\ge run ; flee\n\\sn 2\n\\ge flow\n\\se suki\n\\ps n\n\\ge runner\n"
    found = [word[:3] for word in read_wordlist("list", data)]
    assert found == [("su", "run", "v"), ("su", "flee", "v"), ("su", "flow", "v"), ("suki", "runner", "n")]


@pytest.mark.parametrize("header", ["", "form\tgloss\n", "Mboshi\tEnglish\n", "transcription\ttranslation\n"])
def test_tables_with_any_header_or_none(header):
    words = read_wordlist("list.tsv", f"{header}ba\tgo\nmeki\tword\nba\tgo\n".encode())
    assert words == [ListedWord("ba", "go"), ListedWord("meki", "word")]


@pytest.mark.parametrize("kind", WORDLISTS)
def test_a_word_list_is_not_a_text(kind):
    with pytest.raises(FormatError, match="this is a word list"):
        read_texts("list", WORDLISTS[kind])


@pytest.mark.parametrize("title", TEXTS)
def test_a_text_is_not_a_word_list(title):
    with pytest.raises(FormatError, match="this is a text"):
        read_wordlist("text", TEXTS[title])


@pytest.mark.parametrize(
    "text",
    ["source\ttarget\nʃa\tsha\nŋa\tnga\n", "Spelling,Phonemes\nsha,ʃa\nnga,ŋa\n", "ʃa\tsha\n\nŋa\tnga\n"],
)
def test_pairs(text):
    assert read_pairs("pairs", text.encode()) == [("ʃa", "sha"), ("ŋa", "nga")]


def test_half_a_pair_is_an_error():
    with pytest.raises(FormatError, match="line 3: “ka” has no target"):
        read_pairs("pairs", b"source\ttarget\nsa\tsha\nka\t\n")
