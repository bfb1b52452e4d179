import zipfile
from uuid import UUID

import pytest
from django.urls import reverse
from lxml import etree, html

from annotation.speakers.spoken_words import save_word
from lexicon_app.errors import NothingToExport, UserError
from lexicon_app.exports.content import export
from lexicon_app.formats.wordlists import read_word_file, read_wordlist
from lexicon_app.formats.writers.content import Dictionary, Example, Headword, Languages, Sense
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon.articles import article
from lexicon_app.lexicon.deciding import adjudicate, decide_senses
from lexicon_app.lexicon.editing import add_lexeme, add_pair, edit_lexeme
from lexicon_app.lexicon.regrouping import merge_lexemes
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.word_lists import import_word_list, remove_word_list
from tests.grouped import add_texts, run_with, shown
from tests.lexicon_app.exports.flex_import import facts, imported
from tests.planted import sound
from tests.shared_data import shared


def entry(number, form, gloss, order="", part="Noun"):
    return (
        f'<entry id="{form}_{number}" guid="{UUID(int=number)}" {order and f"order={order!r}"}>'
        f'<lexical-unit><form lang="qaa-x-kal"><text>{form}</text></form></lexical-unit>'
        f'<sense id="{UUID(int=100 + number)}"><grammatical-info value="{part}"/>'
        f'<gloss lang="en-GB"><text>{gloss}</text></gloss></sense></entry>'
    )


def load(project, *entries):
    data = f'<lift version="0.13" producer="SIL.FLEx">{"".join(entries)}</lift>'.encode()
    import_word_list(project, name="flex.lift", data=data)
    return data


def confirm(project, owner, *forms):
    senses = project.senses.filter(lexeme__form__in=forms, face__isnull=False)
    decide_senses(project, senses, user=owner, decision="correct")


def sent(project, **filters):
    return etree.fromstring(export(project, "lift", **filters))


@pytest.mark.parametrize(("name", "tag"), [("apalai", "apy"), ("resembli", "ags")])
def test_flex_gains_senses_and_forms_and_loses_nothing(project, owner, name, tag):
    lexicon = shared(f"formats/lift/{name}.lift").read_bytes()
    import_word_list(project, name=f"{name}.lift", data=lexicon)
    listed = read_word_file(name, lexicon, language="en").listing.entries
    words = [item for item in listed if item.headword.isalpha() and any(s.glosses for s in item.senses)]
    chosen = [*words[:8], *[item for item in words[8:] if item.homograph or item.forms[1:]][:12]]
    for number, item in enumerate(chosen):
        glosses = [item.words[0].gloss, f"meaning {'x' * number}y"]
        lexeme = add_lexeme(
            project,
            user=owner,
            form=item.headword,
            homonym=item.homograph,
            senses=[{"gloss": gloss, "settle": True} for gloss in glosses],
        )
        now = project.lexemes.get(pk=lexeme.pk)
        forms = [f"{now.form}tuku{'ku' * number}", *(form for form, _ in item.forms[1:] if form.isalpha())]
        edit_lexeme(now, user=owner, version=article(now).version, forms=forms)
    add_pair(project, user=owner, form="tototo", gloss="novelty", settle=True)
    ids = set(project.lexemes.values_list("uuid")) | set(project.senses.values_list("uuid"))

    lift = export(project, "lift")
    once = imported(lexicon, lift)
    assert facts(imported(once, lift)) == facts(once)
    assert set(facts(lexicon)) <= set(facts(once))
    before, after = etree.fromstring(lexicon), etree.fromstring(once)
    for number, item in enumerate(chosen):
        old, new = (
            root.xpath(f"entry[@guid='{item.guid}']/sense/gloss/text/text()") for root in (before, after)
        )
        assert new == [*old, f"meaning {'x' * number}y"]
        assert after.xpath("count(entry[relation/@ref=$id])", id=item.id) == 1
    assert after.xpath("count(entry)") == before.xpath("count(entry)") + len(chosen) + 1
    assert set(etree.fromstring(lift).xpath("//@lang")) == {tag, "en"}
    etree.RelaxNG(etree.parse(shared("formats/schemas/lift-0.13.rng"))).assertValid(etree.fromstring(lift))

    import_word_list(project, name=f"{name}.lift", data=once)
    with pytest.raises(NothingToExport):
        export(project, "lift")
    assert ids == set(project.lexemes.values_list("uuid")) | set(project.senses.values_list("uuid"))


def test_a_new_sense_joins_the_homograph_that_has_the_lexemes_other_sense(project, owner):
    load(project, entry(1, "sakit", "lid", "1"), entry(2, "sakit", "sick", "2"))
    add_texts(project)
    run_with(project)
    confirm(project, owner, "sakit")
    (only,) = sent(project)
    assert dict(only.attrib) == {"id": "sakit_2", "guid": str(UUID(int=2)), "order": "2"}
    assert [child.tag for child in only] == ["sense"] and only.xpath("sense/gloss/text/text()") == ["hurt"]
    assert set(only.xpath("//@lang")) == {"qaa-x-kal", "en-GB"}
    held = sent(project, kind="all").find(f"entry/sense[@id='{UUID(int=102)}']")
    assert {child.tag for child in held} == {"example"}


@pytest.mark.parametrize(
    ("details", "guid", "order"), [({}, None, "3"), ({"part_of_speech": "verb"}, UUID(int=2), "2")]
)
def test_no_homograph_is_guessed(project, owner, details, guid, order):
    load(project, entry(1, "su", "lid", "1"), entry(2, "su", "run", "2", "Verb"), entry(3, "-su", "PL"))
    added = add_pair(project, user=owner, form="su", gloss="flow", settle=True, **details)
    added.refresh_from_db()
    (only,) = sent(project)
    assert (only.get("guid"), only.get("order")) == (str(guid or added.sense.lexeme.uuid), order)


def test_a_word_is_no_allomorph_of_a_circumfix(project, owner):
    suffix = '<variant><form lang="qaa-x-kal"><text>-ke</text></form></variant></entry>'
    load(project, entry(1, "t-...-ke", "ADVZ").replace("</entry>", suffix))
    add_pair(project, user=owner, form="ke", gloss="with", settle=True)
    assert sent(project).xpath("entry/lexical-unit/form/text/text()") == ["ke"]


def test_two_lexemes_of_one_entry_go_as_one(project, owner):
    variant = '<variant><form lang="qaa-x-kal"><text>suu</text></form></variant></entry>'
    load(project, entry(1, "su", "milk").replace("</entry>", variant))
    for form, gloss in [("su", "breast"), ("suu", "sap")]:
        add_pair(project, user=owner, form=form, gloss=gloss, settle=True)
    (only,) = sent(project)
    assert set(only.xpath("sense/gloss/text/text()")) == {"breast", "sap"}


def test_a_known_lexeme_sends_the_forms_that_people_confirmed(project, owner):
    load(project, entry(1, "makan", "eat"), entry(2, "ikan", "fish"))
    add_texts(project)
    run_with(project)
    confirm(project, owner, "makan")
    adjudicate(project.entries.get(form="dimakan", gloss="eat"), user=owner, decision="correct")
    main, form = sent(project)
    assert main.get("guid") == str(UUID(int=1)) and len(main) == 0
    assert form.xpath("lexical-unit/form/text/text() | relation/@ref") == ["dimakan", "makan_1"]


def test_only_forms_that_people_vouched_for_are_variants(project, owner):
    add_texts(project)
    run_with(project)
    confirm(project, owner, "makan")
    assert sent(project).xpath("entry/note//text/text()") == ["Unchecked forms: dimakan"]
    merge_lexemes(shown(project, "makan").lexeme, [shown(project, "su").lexeme], user=owner)
    confirm(project, owner, "makan")
    (read,) = read_word_file("ours", export(project, "lift")).listing.entries
    assert [form for form, _ in read.forms] == ["makan", "su"]
    assert read.guid == shown(project, "makan").lexeme.uuid


def test_without_its_file_flex_would_get_duplicates(project, owner):
    load(project, entry(1, "su", "milk"))
    add_pair(project, user=owner, form="su", gloss="sap", settle=True)
    (stored := project.word_lists.get().file).storage.delete(stored.name)
    with pytest.raises(UserError, match="Upload it again"):
        export(project, "lift")


def test_what_a_glossed_text_taught_reaches_flex_once_it_is_confirmed(project, owner):
    load(project, entry(1, "kan", "3.eat"))
    text = r"\ref 1|\tx dikan ikan|\mb di- kan ikan|\ge PASS- eat fish|\ft fish is eaten"
    import_file(project, name="text", data=text.replace("|", "\n").encode())
    confirm(project, owner, "dikan", "ikan")
    (only,) = sent(project)
    assert only.xpath("sense/gloss/text/text()") == ["fish"]


def counts(site, project):
    page = html.fromstring(site.get(reverse("exports", args=[project.pk])).text)
    page = html.fromstring(site.get(page.xpath("//form/@data-fill")[0]).text)
    return [" ".join(page.get_element_by_id(f"count-{name}").text.split()) for name in ("lift", "lift-audio")]


def test_the_page_counts_variants_and_recordings_without_a_word_list(project, owner, site, speakers):
    add_lexeme(project, user=owner, form="su", senses=[{"gloss": "milk", "settle": True}], forms=["susu"])
    save_word(project.entries.get(form="su"), speaker=speakers[0], upload=sound())
    held = "1 lexeme, 1 sense, 1 other form"
    assert counts(site, project) == [held, f"{held}, 1 recording"]
    assert len(sent(project).xpath("entry")) == 2


def test_the_page_counts_what_flex_would_get(project, owner, site, speakers):
    load(project, entry(1, "makan", "eat"), entry(2, "ikan", "fish"))
    add_texts(project)
    run_with(project)
    adjudicate(project.entries.get(form="dimakan", gloss="eat"), user=owner, decision="correct")
    save_word(shown(project, "ikan").meanings[0].face, speaker=speakers[0], upload=sound())
    assert counts(site, project) == [
        "1 lexeme, 0 senses, 1 other form",
        "2 lexemes, 0 senses, 1 other form, 1 recording",
    ]
    lift = zipfile.ZipFile(export(project, "lift-audio")).read("lexicon.lift")
    assert etree.fromstring(lift).xpath("entry[pronunciation/media]/@id") == ["ikan_2"]
    assert not sent(project).xpath("entry[@id='ikan_2']")


def test_a_lists_part_of_speech_is_shown_and_exported(project, owner, site):
    load(project, entry(1, "su", "milk"))
    add_pair(project, user=owner, form="su", gloss="milk", settle=True)
    assert read_wordlist("x", export(project, "mdf"))[0][:3] == ("su", "milk", "Noun")
    assert ">Noun<" in site.get(reverse("lexeme", args=[project.pk, shown(project, "su").lexeme.uuid])).text


def written(name, languages):
    sense = Sense(UUID(int=2), "chat noir", examples=[Example("ʃa ki", "le chat")])
    word = Headword(UUID(int=1), "ʃa", ["ʃ", "a"], [sense], "sha")
    return EXPORTS[name].write(Dictionary("", languages, [word]))


@pytest.mark.parametrize(
    ("tag", "systems", "spelt"),
    [
        ("qaa-fonipa-x-kal", [], ["qaa-x-kal"]),
        ("qaa-fonipa-x-kal-etic", [], ["qaa-x-kal"]),
        ("seh-fonipa-x-emic", ["seh"], ["seh"]),
        ("seh", [], ["seh-x-spelling"]),
        ("seh", ["seh"], []),
    ],
)
def test_the_spellings_writing_system(tag, systems, spelt):
    root = etree.fromstring(written("lift", Languages(tag, systems=systems)))
    assert root.xpath("//lexical-unit/form/@lang") == [tag, *spelt]
    assert root.xpath("//note//text/text()") == ([] if spelt else ["Spelling: sha"])


@pytest.mark.parametrize(("tag", "markers"), [("en-AU", ["ge", "de", "xe"]), ("fr", ["gn", "dn", "xn"])])
def test_mdf_keeps_its_english_markers_for_english(tag, markers):
    lines = written("mdf", Languages(translation_tag=tag)).decode().splitlines()
    assert [line[1:3] for line in lines if "chat" in line] == markers


@pytest.mark.parametrize(
    ("form", "inventory"),
    [("-su", {}), ("su=", {}), ("bisí", {"ignore_tone": True}), ("gasu", {"merges": {"g": "k"}})],
)
def test_a_form_that_is_read_otherwise_than_typed_makes_no_second_entry(project, owner, form, inventory):
    load(project, entry(1, form, "lid"), entry(2, "su", "run"))
    add_lexeme(
        project, user=owner, form=form, senses=[{"gloss": each, "settle": True} for each in ("lid", "cover")]
    )
    change_inventory(project, **inventory)
    (only,) = sent(project)
    assert only.get("guid") == str(UUID(int=1)) and only.xpath("sense/gloss/text/text()") == ["cover"]


def test_a_typed_tone_tells_two_entries_apart_while_tone_is_ignored(project, owner):
    change_inventory(project, ignore_tone=True)
    load(project, entry(1, "bìsi", "lid"))
    add_pair(project, user=owner, form="bisí", gloss="we", settle=True)
    assert sent(project).xpath("entry/lexical-unit/form/text/text()") == ["bisí"]


@pytest.mark.parametrize("form", ["-su", "susu kambiŋ", "bisí"])
@pytest.mark.parametrize("list_first", [False, True])
def test_a_pair_typed_as_the_list_has_it_is_known(project, owner, form, list_first):
    change_inventory(project, ignore_tone=True)
    steps = [
        lambda: add_pair(project, user=owner, form=form, gloss="lid"),
        lambda: load(project, entry(1, form, "lid")),
    ]
    for step in reversed(steps) if list_first else steps:
        step()
    assert project.entries.get().known and project.lexemes.get().known
    remove_word_list(project.word_lists.get())
    assert not project.entries.get().known


@pytest.mark.parametrize("form", ["-su", "susu kambiŋ", "bisí"])
def test_a_pair_typed_as_the_list_has_it_gets_what_the_list_says_of_it(project, owner, form):
    change_inventory(project, ignore_tone=True)
    french = '<gloss lang="fr"><text>couvercle</text></gloss></sense>'
    load(project, entry(1, form, "lid").replace("</sense>", french))
    project.refresh_from_db()
    project.add_languages(["fr"])
    add_pair(project, user=owner, form=form, gloss="lid")
    (meaning,) = shown(project, form).meanings
    assert (meaning.sense.part_of_speech, meaning.others["fr"]["gloss"]) == ("Noun", "couvercle")


@pytest.mark.parametrize("deleted", [True, False])
def test_an_entry_that_only_one_of_two_exports_has_goes_with_its_form(project, owner, deleted):
    cited = '</lexical-unit><citation><form lang="qaa-x-kal"><text>kaikuxi</text></form></citation>'
    both = entry(2, "su", "milk")
    whole = load(project, entry(1, "kaiku-", "jaguar").replace("</lexical-unit>", cited), both)
    part = f'<lift producer="SIL.FLEx">{both}</lift>'.encode()
    import_word_list(project, name="flex (1).lift", data=part, replace=False)
    for form, gloss in [("kaikuxi", "dog"), ("su", "sap")]:
        add_pair(project, user=owner, form=form, gloss=gloss, settle=True)
    assert sent(project).xpath("entry/lexical-unit/form/text/text()") == ["kaiku-"]
    after = etree.fromstring(imported(part if deleted else whole, export(project, "lift")))
    assert sorted(after.xpath("entry/lexical-unit/form/text/text()")) == ["kaiku-", "su"]
    assert after.xpath("entry[sense/gloss/text='dog']/@guid") == [str(UUID(int=1))]


@pytest.mark.parametrize("homograph", ["", entry(2, "susu", "lid")])
@pytest.mark.parametrize("gloss", ["milk", "cream"])
def test_a_corrected_headword_is_still_flexs_entry(project, owner, gloss, homograph):
    lexicon = load(project, entry(1, "su", "milk"), homograph)
    add_texts(project)
    run_with(project)
    current = shown(project, "su")
    senses = [{"id": current.senses[0].uuid, "gloss": gloss, "settle": True}]
    edit_lexeme(current.lexeme, user=owner, version=current.version, form="susu", senses=senses)
    main, form = sent(project)
    assert main.get("guid") == str(UUID(int=1)) and shown(project, "susu").lexeme.known
    assert main.xpath("sense/gloss/text/text()") == ([] if gloss == "milk" else [gloss])
    assert form.xpath("lexical-unit/form/text/text() | relation/@ref") == ["susu", "su_1"]
    import_word_list(project, name="flex.lift", data=imported(lexicon, export(project, "lift")))
    with pytest.raises(NothingToExport):
        export(project, "lift")


def test_a_merged_form_keeps_its_spelling(project, owner, site):
    add_texts(project)
    run_with(project)
    type_spelling(project, "raja", "radja")
    lexeme = shown(project, "besar").lexeme
    merge_lexemes(lexeme, [shown(project, "raja").lexeme], user=owner)
    confirm(project, owner, "besar")
    assert sent(project).xpath("entry[relation]/lexical-unit/form/text/text()") == ["raja", "radja"]
    assert "⟨radja⟩" in site.get(reverse("lexeme", args=[project.pk, lexeme.uuid])).text
