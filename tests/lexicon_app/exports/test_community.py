import io
import zipfile
from base64 import b64decode

import pytest
from django.urls import reverse
from lxml import etree, html

from annotation.consent.withdrawing import withdraw_judge
from annotation.speakers.roster import add_speaker
from annotation.speakers.spoken_words import audio_of, save_word
from lexicon_app.errors import NothingToExport
from lexicon_app.exports.content import export
from lexicon_app.exports.edition import usual_alphabet
from lexicon_app.formats import audio
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.lexicon.spellings import type_spelling
from tests.grouped import add_texts, reword, run_with, shown
from tests.planted import sound
from tests.shared_data import shared

pytestmark = pytest.mark.usefixtures("confirmed")


@pytest.fixture
def confirmed(project, owner):
    add_texts(project)
    run_with(project)
    senses = project.senses.filter(gloss__in=["cat", "fish", "sick", "sugar"])
    decide_senses(project, senses, user=owner, decision="correct")
    project.refresh_from_db()


def book(project, name="html", **filters):
    project.refresh_from_db()
    return html.fromstring(export(project, name, **filters))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def heads(page):
    return texts(page, "//*[@id='forward']//p/b[1]")


def test_it_holds_only_what_is_confirmed_both_ways(project):
    page = book(project)
    assert heads(page) == ["ɡula", "ikan", "kucinɡ", "sakit"]
    assert texts(page, "//*[@id='reverse']//p") == ["cat kucinɡ", "fish ikan", "sick sakit", "sugar ɡula"]
    assert "(?)" not in page.body.text_content()
    assert "hurt sakit (?)" in texts(book(project, status="kept"), "//*[@id='reverse']//p")
    with pytest.raises(NothingToExport, match="only what speakers confirmed"):
        export(project, "phone", q="rumah")


def test_a_rejected_sense_is_struck_out(project, owner):
    decide_senses(project, project.senses.filter(gloss="hurt"), user=owner, decision="incorrect")
    assert texts(book(project, status="all"), "//s") == ["hurt", "sakit"]


def test_examples_are_in_the_spelling_or_left_out(project):
    for form, text in {"kucinɡ": "kutjing", "makan": "makkan", "ikan": "iekan", "sakit": "sakiet"}.items():
        type_spelling(project, form, text)
    project.spellings.filter(form="makan").update(predicted=True)
    entries = texts(book(project), "//*[@id='forward']//p")
    assert "kutjing /kucinɡ/ cat Kutjing makkan iekan.† Cat eats fish." in entries
    assert "sakiet /sakit/ sick" in entries
    project.corpora.first().utterances.filter(translation="child sick").update(spelling="Anaq sakiet.")
    assert "sakiet /sakit/ sick Anaq sakiet. child sick" in texts(book(project), "//*[@id='forward']//p")


def test_phonemes_are_told_from_the_spelling(project):
    def entries():
        return texts(book(project), "//*[@id='forward']//p")

    assert "sakit sick anak sakit child sick" in entries()
    type_spelling(project, "kucinɡ", "kutjing")
    assert "/sakit/ sick /anak sakit/ child sick" in entries()
    type_spelling(project, "ikan", "ikan")
    assert {"/sakit/ sick", "ikan fish"} <= {*entries()}
    assert "sick /sakit/" in texts(book(project), "//*[@id='reverse']//p")


def test_a_phone_finds_a_lexeme_by_its_other_forms_and_their_spellings(project):
    type_spelling(project, "kucinɡku", "kutjingkoe")
    (findable,) = book(project, "phone", q="cat").xpath("//@data-find")
    assert set(findable.split("\n")) == {"kucinɡ", "kucinɡku", "kutjingkoe", "cat"}


def test_other_words_are_spelt_letter_by_letter_where_that_is_safe(project):
    project.correspondences = [[letter, letter, 1, 1.0] for letter in "anst"]
    project.correspondences += [["k", "q", 5, 0.8], ["k", "c", 1, 0.2], ["i", "ie", 1, 1.0]]
    project.save()
    type_spelling(project, "sakit", "saqiet")
    assert "saqiet /sakit/ sick anaq saqiet† child sick" in texts(book(project), "//*[@id='forward']//p")
    type_spelling(project, "ikan", "iecan")
    assert "saqiet /sakit/ sick" in texts(book(project), "//*[@id='forward']//p")


def test_the_usual_alphabet_has_the_multigraphs_that_were_learnt(project):
    type_spelling(project, "kucinɡ", "kutjinng")
    project.correspondences = [
        ["c", "tj", 5, 1.0],
        ["ku", "ku", 3, 1.0],
        ["i", "in", 1, 0.1],
        ["n", "nn", 1, 1.0],
    ]
    assert usual_alphabet(project) == "a b d e g h i j k l m n r s t tj u z"


def test_the_linguist_types_the_alphabet_and_headings(project, site):
    project.language, project.gloss_tag = "Sample", "fr"
    project.save()
    assert texts(book(project), "//header/p[1] | //h2") == [
        "Dictionnaire",
        "Sample – Français",
        "Français – Sample",
    ]
    for number, language in enumerate(["", "", "", "pt", "id", "id"]):
        add_speaker(project, name=f"speaker-{number}", language=language)
    assert texts(book(project), "//header/p[1]") == ["Kamus"]
    address = reverse("edition", args=[project.pk])
    assert "only one place: k" in site.post(address, {"alphabet": "k s k"}).text
    site.post(address, {"alphabet": "s ku k i", "language": "es", "reverse": "Arti"})
    page = book(project)
    assert heads(page) == ["sakit", "kucinɡ", "ikan", "ɡula"]
    assert texts(page, "//*[@id='forward']//h3") == ["s", "ku", "i", "g"]
    assert texts(page, "//header/p[1] | //h2") == ["Diccionario", "Sample – Francés", "Arti"]
    site.post(address, {"alphabet": usual_alphabet(project)})
    project.refresh_from_db()
    assert project.edition == {}


@pytest.mark.parametrize("name", ["html", "phone"])
def test_users_text_stays_text(project, owner, site, name):
    odd = '"></style><img src=x><script>'
    reword(shown(project, "ikan").meanings[0].face, odd, user=owner)
    type_spelling(project, "ikan", odd)
    fields = ["alphabet", "title", "dictionary", "forward", "reverse", "search", "nothing_found"]
    site.post(reverse("edition", args=[project.pk]), dict.fromkeys(fields, odd))
    page = book(project, name, status="kept")
    assert odd in heads(page) and texts(page, "//h1 | //h2") == [odd] * 3
    assert len(page.xpath("//script")) == 1 and not page.xpath("//*[@src]")


def test_recorded_words_go_out_until_their_speaker_withdraws(project, speakers):
    entry = shown(project, "ikan").meanings[0].face
    save_word(entry, speaker=speakers[0], upload=sound(seconds=1))
    save_word(shown(project, "rumah").meanings[0].face, speaker=speakers[0], upload=sound(pitch=220))
    packed = zipfile.ZipFile(export(project, "lift-audio"))
    (name,) = etree.fromstring(packed.read("lexicon.lift")).xpath("entry/pronunciation/media/@href")
    assert packed.namelist() == ["lexicon.lift", f"audio/{name}"]
    assert packed.read(f"audio/{name}") == audio_of(entry)
    assert b"<media" not in export(project, "lift")
    (address,) = book(project, "phone").xpath("//@data-sound")
    assert 1000 <= audio.duration_ms("word", io.BytesIO(b64decode(address.partition(",")[2]))) < 1150
    withdraw_judge(project, speakers[0], withdrawn=True)
    assert zipfile.ZipFile(export(project, "lift-audio")).namelist() == ["lexicon.lift"]
    assert not book(project, "phone").xpath("//@data-sound")


def test_lift_with_sound_is_valid(project, speakers):
    schema = etree.RelaxNG(etree.parse(shared("formats/schemas/lift-0.13.rng")))
    save_word(shown(project, "ikan").meanings[0].face, speaker=speakers[0], upload=sound())
    packed = zipfile.ZipFile(export(project, "lift-audio"))
    schema.assertValid(etree.fromstring(packed.read("lexicon.lift")))


def test_the_page_leads_with_flex_elan_and_the_community(project, site):
    page = html.fromstring(site.get(reverse("exports", args=[project.pk])).text)
    assert texts(page, "//h2")[:3] == ["For FLEx", "For ELAN", "For the community"]
    assert len(page.xpath("//button[@formaction]")) == len(EXPORTS)
    assert texts(page, "//*[@id='count-html']") == ["4 lexemes, 4 senses"]
    assert "Kaldi dictionary" in texts(page, "//section[h2='For speech research']//strong")
