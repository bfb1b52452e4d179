import csv
import io
import zipfile
from uuid import UUID

import pytest
from django.urls import reverse
from lxml import etree, html

from annotation.consent.withdrawing import withdraw_voice
from lexicon_app.errors import NothingToExport, UserError
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Mapping, Preferences
from lexicon_app.formats.texts import read_texts
from lexicon_app.languages.retagging import retag
from lexicon_app.languages.switching import switch_language
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.texts.editing import correct_utterance
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.word_lists import import_word_list
from tests.lexicon_app.exports.flex_import import imported
from tests.lexicon_app.exports.originals import ANA, KEMI, eaf
from tests.lexicon_app.languages.steps import translate
from tests.shared_data import shared


@pytest.fixture
def written(project, bilingual):
    translate(project, "su", fr={"gloss": "lait", "definition": "de vache"}, id="susu", ru="молоко")
    project.refresh_from_db()
    return lambda name, **chosen: export(project, name, status="kept", **chosen)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_lift_and_mdf(written):
    root = etree.fromstring(written("lift"))
    (sense,) = root.xpath("entry[lexical-unit/form/text='su']/sense")
    tagged = [
        (each.getparent().tag, each.get("lang"), each[0].text) for each in sense.xpath(".//*[@lang!='und']")
    ]
    assert tagged == [
        *(("sense", *pair) for pair in [("en", "milk"), ("fr", "lait"), ("id", "susu"), ("ru", "молоко")]),
        ("definition", "fr", "de vache"),
        ("translation", "en", "child eats milk"),
        ("translation", "fr", "enfant mange lait"),
    ]
    lines = written("mdf").decode().split("\\lx su\r\n")[1].splitlines()
    assert {
        "\\ge milk",
        "\\gn lait",
        "\\dn de vache",
        "\\gr susu",
        "\\g_ru молоко",
        "\\xn enfant mange lait",
    } <= {*lines}
    etree.RelaxNG(file=shared("formats/schemas/lift-0.13.rng")).assertValid(root)


def test_a_sense_that_flex_has_gets_only_the_languages_that_it_lacks(project, written):
    glosses = '<gloss lang="en"><text>milk</text></gloss><gloss lang="fr-CA"><text>lolo</text></gloss>'
    head = '<lexical-unit><form lang="und"><text>su</text></form></lexical-unit>'
    entry = f'<entry guid="{UUID(int=1)}">{head}<sense id="{UUID(int=2)}">{glosses}</sense></entry>'
    import_word_list(project, name="flex.lift", data=f'<lift version="0.13">{entry}</lift>'.encode())
    (sense,) = etree.fromstring(written("lift", kind="all")).xpath(f"*/sense[@id='{UUID(int=2)}']")
    assert sense.xpath("gloss/@lang | definition/form/@lang") == ["id", "ru"]


def flex_with_milk(project):
    head = '<lexical-unit><form lang="und"><text>su</text></form></lexical-unit>'
    entries = "".join(
        f'<entry guid="{UUID(int=at)}" order="{at}">{head}<sense id="{UUID(int=10 + at)}">'
        f'<gloss lang="en"><text>{gloss}</text></gloss></sense></entry>'
        for at, gloss in [(1, "lid"), (2, "milk")]
    )
    lexicon = f'<lift version="0.13">{entries}</lift>'.encode()
    import_word_list(project, name="flex.lift", data=lexicon)
    translate(project, "su", fr="lait")
    return lexicon


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_translated_sense_is_not_doubled_in_flex(project, owner, bilingual, language):
    lexicon = flex_with_milk(project)
    switch_language(project, language)
    if language == "fr":
        decide_senses(project, project.senses.filter(gloss="lait"), user=owner, decision="correct")
    after = imported(lexicon, export(project, "lift"))
    senses = etree.fromstring(after).iter("sense")
    assert [sense.xpath("gloss/@lang | gloss/text/text()") for sense in senses] == [
        ["en", "lid"],
        ["en", "milk", "fr", "lait"],
    ]
    import_word_list(project, name="flex.lift", data=after)
    with pytest.raises(NothingToExport):
        export(project, "lift")


def test_tables(written):
    (row,) = (row for row in rows(written("csv")) if row["form"] == "su")
    assert (row["language"], row["gloss (fr)"], row["example translation (fr)"]) == (
        "en",
        "lait",
        "enfant mange lait",
    )
    files = unzipped(written("cldf"))
    tags = {row["ID"]: row["Language_Tag"] for row in rows(files["languages.csv"])}
    examples = [row for row in rows(files["examples.csv"]) if row["Primary_Text"] == "anak makan su"]
    assert {tags[row["Meta_Language_ID"]]: row["Translated_Text"] for row in examples} == {
        "en": "child eats milk",
        "fr": "enfant mange lait",
    }
    assert [row["Description"] for row in rows(files["senses.csv"]) if row["Description_fr"] == "lait"] == [
        "milk"
    ]


def test_new_text_files_are_read_back_in_the_same_languages(project, written):
    first = project.corpora.first().utterances.first()
    correct_utterance(first, other_translations={"id": "Kucing makan ikan."})
    files = {"t.flextext": written("flextext"), "t.eaf": unzipped(written("elan"))["talk.eaf"]}
    for name, data in files.items():
        record = read_texts(name, data, Mapping(), Preferences("en")).records[0]
        assert (record.translation, record.other_translations) == (first.translation, first.others)
    etree.XMLSchema(file=shared("formats/schemas/EAFv3.0.xsd")).assertValid(etree.fromstring(files["t.eaf"]))


def test_the_communitys_dictionary_is_in_one_language(site, project, written):
    page = written("html", language="fr").decode()
    assert '<bdi lang="fr">lait</bdi>' in page and '<bdi lang="fr">enfant mange lait</bdi>' in page
    assert '<html lang="fr">' in page and "milk" not in page and "child eats" not in page
    assert "lait" not in written("phone").decode().split("<body>")[1]
    counted = site.get(reverse("exports", args=[project.pk]), {"status": "kept", "language": "fr"})
    later = site.get(html.fromstring(counted.text).xpath("//form/@data-fill")[0])
    assert "1 lexeme, 1 sense" in html.fromstring(later.text).get_element_by_id("count-html").text
    with pytest.raises(UserError, match="no translations"):
        written("html", language="de")


# Model-written.
TALK = eaf(
    ("tx", "timed", [("a1", 0, "nala kimo tesu"), ("a2", 1, "sepa kimo")], "", KEMI),
    ("ft", "under", [("a3", "a1", "the dog is sleeping")], "tx", KEMI),
    ("French", "under", [("a4", "a1", "le chien dort")], "tx", KEMI),
    ("tx@Ana", "timed", [("a5", 2, "zandu bori wanu")], "", ANA),
    ("French@Ana", "under", [("a6", "a5", "c'est un secret")], "tx@Ana", ANA),
)
STORY = f"""<document><interlinear-text><phrases>
<phrase speaker="{KEMI}"><item type="txt" lang="qaa">nala kimo tesu</item>
<item type="gls" lang="en">the dog is sleeping</item><item type="gls" lang="fr">le chien dort</item></phrase>
<phrase speaker="{KEMI}"><item type="txt" lang="qaa">sepa kimo</item></phrase>
<phrase speaker="{ANA}"><item type="txt" lang="qaa">zandu bori wanu</item>
<item type="gls" lang="fr">c'est un secret</item></phrase>
</phrases></interlinear-text></document>""".encode()


@pytest.mark.parametrize(("data", "name"), [(TALK, "elan"), (STORY, "flextext")], ids=["elan", "flex"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_original_gets_each_correction_in_its_own_language(project, data, name, language):
    first, second, _ = import_file(project, name="t", data=data).corpus.utterances.all()
    correct_utterance(first, translation="the dog dreams", other_translations={"fr": "le chien rêve"})
    correct_utterance(second, other_translations={"fr": "la maison", "de": "das Haus"})
    withdraw_voice(project, ANA, withdrawn=True)
    switch_language(project, language)
    given = export(project, name)
    (given,) = unzipped(given).values() if name == "elan" else [given]
    assert b"secret" not in given and b"Talowe" not in given and b"das Haus" in given
    records = read_texts("t", given, Mapping(), Preferences("en")).records
    assert [(each.translation, each.other_translations["fr"]) for each in records] == [
        ("the dog dreams", "le chien rêve"),
        ("", "la maison"),
    ]


# Model-written.
PAIRS = """transcription\tEnglish\tFrench
nala kimo tesu\tthe dog is sleeping in the house\tle chien dort dans la maison
sepa kimo\tthe child is sleeping and he is happy\tl'enfant dort et il est content
nala bori wanu\tthe dog has seen that there is water\tle chien a vu qu'il y a de l'eau
"""


@pytest.mark.parametrize("name", ["elan", "flextext"])
@pytest.mark.parametrize(
    "corrections",
    [[("en", "qaa-x-123")], [("fr", "zh-Hant")], [("fr", "qaa-x-123")], [("en", "pcm"), ("fr", "en")]],
    ids=str,
)
def test_an_export_from_before_a_tag_was_corrected_returns_under_the_right_one(project, name, corrections):
    corpus = import_file(project, name="t.tsv", data=PAIRS.encode(), spacing="words").corpus
    given = export(project, name)
    (given,) = unzipped(given).values() if name == "elan" else [given]
    for wrong, right in corrections:
        retag(project, wrong, right)
    tags = [project.gloss_tag, *project.other_tags]
    import_file(project, name="back", data=given.replace(b"happy", b"glad").replace(b"content", b"ravi"))
    project.refresh_from_db()
    assert [project.gloss_tag, *project.other_tags] == tags and project.corpora.get() == corpus
    sentence = corpus.utterances.get(position=2)
    assert sentence.translation == "the child is sleeping and he is glad"
    assert sentence.others == {tags[1]: "l'enfant dort et il est ravi"}
