import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from induction.control import Control
from induction.lexemes import KnownLexeme
from lexicon_app.formats.documents import FormatError, Mapping
from lexicon_app.formats.wordlists import read_word_file
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.selection import select_entries
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.storage import files
from lexicon_app.texts.word_lists import import_word_list
from tests.grouped import add_texts, run_with


def lift(*senses):
    entries = (
        f'<entry><lexical-unit><form lang="qaa"><text>{form}</text></form></lexical-unit><sense>'
        + "".join(f'<gloss lang="{tag}"><text>{text}</text></gloss>' for tag, text in glosses.items())
        + "</sense></entry>"
        for form, glosses in senses
    )
    return f"<lift>{''.join(entries)}</lift>".encode()


BILINGUAL = {
    "LIFT": lift(("su", {"en": "milk", "fr": "lait"}), ("ki", {"en": "dog"})),
    "MDF": b"\\lx su\n\\ge milk\n\\gn lait\n\n\\lx ki\n\\ge dog\n",
    "table": b"form\tEnglish\tFrench\nsu\tmilk\tlait\nki\tdog\t\n",
    "Pangloss": b'<WORDLIST><W><FORM>su</FORM><TRANSL xml:lang="en">milk</TRANSL>'
    b'<TRANSL xml:lang="fr">lait</TRANSL></W>'
    b'<W><FORM>ki</FORM><TRANSL xml:lang="en">dog</TRANSL></W></WORDLIST>',
}


def pairs(data, language, **chosen):
    return [word[:2] for word in read_word_file("list", data, Mapping(**chosen), language).words]


def button(response):
    """What the button that adds the file would send."""
    page = response.text.split('<form class="actions"')[1].split("</form>")[0]
    fields = re.findall(r'name="(?!csrf)(\w+)"\s+value="([^"]*)"', page)
    return {name: unescape(value) for name, value in fields}


@pytest.mark.parametrize("kind", BILINGUAL)
def test_only_the_projects_language_is_read(kind):
    assert pairs(BILINGUAL[kind], "fr") == [("su", "lait"), ("ki", "")]
    assert pairs(BILINGUAL[kind], "eng") == [("su", "milk"), ("ki", "dog")]


def test_another_language_is_read_only_when_chosen():
    data = lift(("su", {"pt": "leite"}))
    assert pairs(data, "en") == [("su", "")]
    assert "Only the forms" in read_word_file("list", data, language="en").notes[0]
    assert pairs(data, "en", translation="pt") == pairs(data, "und") == [("su", "leite")]
    assert "are in “pt”" in read_word_file("list", data, Mapping(translation="pt"), "en").notes[0]
    assert pairs(b"\\lx su\n\\gn lait\n", "en") == [("su", "")]
    with pytest.raises(FormatError, match="choose one of: pt"):
        pairs(data, "en", translation="fr")


def test_french_under_the_english_markers_is_french():
    data = b"\\lx su\n\\de le lait qui est dans une tasse et des bols\n" * 8
    assert pairs(data, "fr")[0][1].startswith("le lait") and pairs(data, "en") == [("su", "")]


@pytest.mark.parametrize("separator", ["\t", ";", " | "])
def test_a_french_header_is_no_word(separator):
    assert pairs(f"mot{separator}sens\nsu{separator}lait\n".encode(), "fr") == [("su", "lait")]


def test_homograph_numbers_as_a_spreadsheet_saves_them():
    listing = read_word_file("list", b"form,gloss,homonym\nsu,milk,1\nsu,run,2.0\nki,dog,\n").listing
    assert [entry.homograph for entry in listing.entries] == [1, 2, 0]


def test_a_spelling_is_in_the_forms_own_language():
    others = b'<form lang="en"><text>Pen</text></form><form lang="qaa-x-Phonetic"><text>pe</text></form>'
    data = lift(("pen", {"en": "pen"})).replace(b"</lexical-unit>", others + b"</lexical-unit>")
    assert read_word_file("list", data).words == [("pen", "pen", "", "")]


def test_a_run_is_told_of_whole_entries(project, owner):
    add_texts(project)
    add_pair(project, user=owner, form="ikan", gloss="fish", settle=True)
    records = [
        r"\lx bat-|\lc baten|\ge head|\1s betuk|\pdl 2s|\pdv batom",
        r"\lx su|\hm 1|\ge milk|\va suu",
        r"\lx su|\hm 2|\lc su ki|\ge run",
        r"\lx ikan|\va ika|\ge fish",
    ]
    import_word_list(project, name="list", data="|".join(records).replace("|", "\n").encode())
    assert read_inputs(project, Control()).lexemes == [
        KnownLexeme(("ikan", "ika"), ("fish",)),
        KnownLexeme(("baten", "bat", "betuk", "batom"), ("head",)),
        KnownLexeme(("su", "suu"), ("milk",)),
        KnownLexeme(("su", "suki"), ("run",)),
    ]


def test_a_listed_words_inflections_are_not_new(project):
    add_texts(project)
    import_word_list(project, name="list", data=b"form\tgloss\nmakan\teat\nkaki\tleg\n")
    run_with(project)
    unlisted, new = (
        {entry.form for entry in select_entries(project, kind=kind)} for kind in ("unlisted", "new")
    )
    assert "anak" in new and unlisted.isdisjoint({"makan", "dimakan"}) and unlisted - new == {"kaki"}


def test_a_list_goes_in_as_it_was_previewed(site, project):
    url = f"/projects/{project.pk}/texts/word-lists/"
    data = "\\lx su\n\\ge milk\n\\gn молоко\n".encode("koi8-r")
    first = site.post(url, {"files": SimpleUploadedFile("words.db", data)}, follow=True)
    assert "milk" in first.text and not project.known_words.exists()
    shown = site.get(url, button(first) | {"translation": "gn", "encoding": "koi8-r"})
    assert "молоко" in shown.text
    site.post(url, button(shown))
    assert [(word.form, word.gloss) for word in project.known_words.all()] == [("su", "молоко")]
    assert "already" in site.post(url, button(shown), follow=True).text


def test_a_choice_that_fails_loses_nothing(site, project, django_capture_on_commit_callbacks):
    url = f"/projects/{project.pk}/texts/word-lists/"
    sent = button(site.post(url, {"files": SimpleUploadedFile("l", BILINGUAL["MDF"])}, follow=True))
    assert button(site.get(url, sent | {"encoding": "nonsense"})) == sent
    assert "there is no “gx”" in site.post(url, sent | {"translation": "gx"}, follow=True).text
    stored = project.waiting_lists.get().file.name
    with django_capture_on_commit_callbacks(execute=True):
        site.post(url, sent | {"discard": ""})
    assert not project.waiting_lists.exists() and not project.word_lists.exists()
    with pytest.raises(FileNotFoundError):
        files.load(stored)


def test_a_table_of_spellings_can_be_turned_round(site, project):
    url = f"/projects/{project.pk}/lexicon/spelling/"
    table = SimpleUploadedFile("pairs.tsv", "sha\tʃa\nnga\tŋa\n".encode())
    sent = button(site.post(url, {"files": table}, follow=True))
    assert not project.runs.exists()
    site.post(url, button(site.get(url, sent | {"transcription": "column 2"})))
    assert project.spelling_pairs.values_list("phonemes", "spelling").order_by("id")[0] == ("ʃa", "sha")
    assert project.runs.get().kind == "spelling"


@pytest.mark.parametrize(
    "listed",
    [
        {"1.father": "father", "$3pl.poss": "", "10": "10", "a TV set": "a tv set", "dog": "dog", "HORT": ""},
        {"ERG": "", "3SG": "", "PROX.INAN": "", "DOG": "dog", "RED": "red", "a TV set": "a tv set"},
    ],
)
def test_a_lists_grammatical_labels_are_no_meanings(project, listed):
    rows = "".join(f"{'ma' * size}\t{gloss}\n" for size, gloss in enumerate(listed, 1))
    import_word_list(project, name="list", data=f"form\tgloss\n{rows}".encode())
    assert [word.gloss for word in project.known_words.order_by("id")] == list(listed.values())
