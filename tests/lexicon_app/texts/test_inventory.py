import pytest

from induction.inventory import Inventory
from induction.lookalikes import lookalikes
from lexicon_app.formats.documents import FormatError, Record
from lexicon_app.texts import inventory
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.word_lists import import_word_list


@pytest.fixture(autouse=True)
def texts(project):
    import_records(project, name="text", records=[*[Record("mbáɡatsa")] * 300, Record("gaq")])
    project.refresh_from_db()


def counts(project):
    return {symbol.text: symbol.frequency for symbol in inventory.symbols(project)}


def test_rare_and_look_alike_symbols_are_pointed_out(project):
    assert {symbol.text for symbol in inventory.symbols(project) if symbol.rare} == {"g", "q"}
    assert lookalikes(counts(project)) == [["ɡ", "g"]]
    assert lookalikes(["ɛ́", "έ", "k'", "kʼ", "t͡ʃ", "tʃ", "e"]) == [["ɛ́", "έ"], ["k'", "kʼ"], ["t͡ʃ", "tʃ"]]


def test_the_page_changes_the_inventory(site, project):
    url = f"/projects/{project.pk}/texts/phonemes/"
    site.post(url, {"multigraphs": "mb, ts", "ignore_tone": "on"})
    site.post(url, {"symbol": "g", "into": "ɡ"})
    project.refresh_from_db()
    assert counts(project) == {"a": 901, "ɡ": 301, "mb": 300, "ts": 300, "q": 1}
    site.post(url, {"separate": "g"})
    project.refresh_from_db()
    assert counts(project)["g"] == 1


def test_a_profile_comes_back_as_it_went_out(project):
    inventory.import_profile(
        project, "profile.csv", "My profile\ngrapheme;IPA\nmb;ᵐb\n\ng;ɡ\nq;NULL\n".encode()
    )
    before = counts(project), project.inventory
    assert before[0]["ᵐb"] == 300 and "q" not in before[0]
    profile = inventory.export_profile(project)
    inventory.change_inventory(project, multigraphs=[], merges={})
    inventory.import_profile(project, "profile.tsv", profile)
    assert (counts(project), project.inventory) == before


def test_a_contradictory_profile_is_refused(project):
    with pytest.raises(FormatError, match="line 3: “g” is listed twice"):
        inventory.import_profile(project, "profile.tsv", b"Grapheme\tIPA\ng\tk\ng\tx\n")


def test_ignoring_tone_travels_with_a_profile_and_can_be_undone(project):
    inventory.change_inventory(project, multigraphs=["mb"], ignore_tone=True)
    profile = inventory.export_profile(project)
    inventory.change_inventory(project, multigraphs=[], ignore_tone=False)
    inventory.import_profile(project, "profile.tsv", profile)
    assert project.inventory == Inventory(["mb"], {}, ignore_tone=True)


def test_a_profile_whose_rules_chain_is_applied_once(project):
    import_records(project, name="more", records=[Record("yaku jomi nya")])
    inventory.import_profile(project, "profile.tsv", "Grapheme\tIPA\ny\tj\nj\tdʒ\nny\tny\n".encode())
    before = project.inventory
    inventory.import_profile(project, "profile.tsv", inventory.export_profile(project))
    assert project.inventory == before and {"j", "dʒ", "ny"} <= counts(project).keys()
    word = Transcribers(project).word
    # As a run spells them now, and as entries from before the profile do.
    assert word("jaku") == word("yaku") == (*"jaku",)
    assert word("dʒomi") == word("jomi") == ("dʒ", *"omi")
    inventory.merge_symbols(project, "j", "i")
    assert project.inventory.merges == {"y": "i", "j": "dʒ", "ny": "ny"}


def test_a_word_list_is_read_as_the_texts_are(project):
    inventory.change_inventory(project, merges={"y": "j", "j": "dʒ"})
    import_word_list(project, name="list.tsv", data=b"form\tgloss\nyaku\tfire\njomi\twater\n")
    assert {word.form for word in project.known_words.all()} == {"jaku", "dʒomi"}
