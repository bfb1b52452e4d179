"""What glossing a word does to the dictionary, and what is left when the choice goes."""

import pytest

from lexicon_app.errors import UserError
from lexicon_app.exports.texts import analysed
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.concordance import sense_examples
from lexicon_app.lexicon.deciding import adjudicate, reopen
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.glossing import forget_choice
from lexicon_app.lexicon.history import history, undo
from lexicon_app.lexicon.regrouping import merge_lexemes
from lexicon_app.lexicon.sense_choices import sense_choices
from lexicon_app.models import WordAnalysis
from lexicon_app.texts.imports import import_records
from lexicon_app.texts.inventory import change_inventory
from lexicon_app.texts.passages import passages
from lexicon_app.texts.transcribers import Transcribers
from tests.grouped import dictionary, run_with, shown
from tests.lexicon_app.lexicon.conftest import read, sentence


def take_back(analysis):
    forget_choice(analysis.utterance, analysis.uuid)


def confirmed(project):
    return sorted(project.senses.filter(status="confirmed").values_list("lexeme__form", "gloss"))


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize(("translation", "form"), [("Budi eats", "makan"), ("fish eaten cat", "dimakan")])
def test_a_rejection_is_named_and_not_overruled(project, gloss, say, translation, form, everywhere):
    say("makan", "eat", "incorrect")
    before = dictionary(project)
    assert sense_choices(project, form=form, gloss="eat")[0].note == "rejected"
    with pytest.raises(UserError, match="rejected"):
        gloss(translation, form, "eat", everywhere=everywhere)
    assert dictionary(project) == before and not WordAnalysis.objects.exists()


def test_everywhere_does_not_settle_a_dispute(project, gloss, say):
    say("makan", "eat", "incorrect")
    say("makan", "eat", "correct", speaker=1)
    assert sense_choices(project, form="makan")[0].note == "disputed"
    with pytest.raises(UserError, match="disputed"):
        gloss("Budi eats", "makan", "eat", everywhere=True)
    assert gloss("Budi eats", "makan", "eat").entry.status == "disputed"


def test_a_form_that_was_rejected_and_corrected_takes_its_sense_and_stays_rejected(project, gloss, say, edit):
    say("besar", "big", "correct")
    edit("besar", form="besaar")
    say("besar", "big", "incorrect")
    gloss("house big", "besar", "big", everywhere=True)
    assert read("child big")[1] == ("besar", "big", "confirmed")
    assert project.entries.get(form="besar", gloss="big").status == "rejected"


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize("meaning", ["eat", "dine", "child"])
def test_taking_back_leaves_things_as_they_were(project, gloss, word, meaning, everywhere):
    before = dictionary(project), read("Budi eats"), read("secret eats")
    choice = {"sense": word("anak").senses[0].uuid} if meaning == "child" else {"gloss": meaning}
    for _ in range(2):
        gloss("Budi eats", "makan", everywhere=everywhere, **choice)
        changes = project.changes.count()
        chosen = gloss("Budi eats", "makan", everywhere=everywhere, **choice)
        assert project.changes.count() == changes
        take_back(chosen)
        assert (dictionary(project), read("Budi eats"), read("secret eats")) == before
        assert not project.entries.filter(held=True)


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_corrected_typo_goes(project, gloss, word, everywhere):
    gloss("Budi eats", "makan", "dien", everywhere=everywhere)
    chosen = gloss("Budi eats", "makan", "dine", everywhere=True)
    assert [sense.gloss for sense in word("makan").senses] == ["dine", "eat"]
    take_back(chosen)
    assert [sense.gloss for sense in word("makan").senses] == ["eat"] and not confirmed(project)
    assert history(word("makan").lexeme)[0].undoable
    undo(project.changes.first())
    assert read("secret eats")[1] == ("makan", "dine", "confirmed")


def test_an_exception_here_leaves_the_other_words_alone(gloss):
    gloss("Budi eats", "makan", "dine", everywhere=True)
    take_back(gloss("Budi eats", "makan", "drink"))
    assert read("Budi eats")[1] == read("secret eats")[1] == ("makan", "dine", "confirmed")


def test_the_choice_that_it_displaced_comes_back_if_that_still_stands(project, gloss, say):
    say("makan", "eat", "correct")
    first = gloss("Budi eats", "makan", "dine", everywhere=True)
    gloss("secret eats", "makan", "fest", everywhere=True)
    take_back(gloss("secret eats", "makan", "feast", everywhere=True))
    assert read("secret eats")[1] == ("makan", "dine", "confirmed")
    second = gloss("secret eats", "makan", "feast", everywhere=True)
    take_back(first)
    assert read("Budi eats")[1] == ("makan", "feast", "confirmed")
    take_back(second)
    assert confirmed(project) == [("makan", "eat")] and not project.entries.filter(everywhere=True)


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_sense_goes_with_the_last_word_that_has_it(project, gloss, word, everywhere):
    first = gloss("Budi eats", "makan", "dine", everywhere=True)
    second = gloss("secret eats", "makan", "dine", everywhere=everywhere)
    take_back(first)
    assert read("secret eats")[1] == ("makan", "dine", "chosen")
    assert read("Budi eats")[1][1:] == (("dine", "confirmed") if everywhere else ("eat", "guess"))
    take_back(second)
    assert [sense.gloss for sense in word("makan").senses] == ["eat"]


@pytest.mark.parametrize(
    ("work", "status"), [("verdict", "rejected"), ("definition", "confirmed"), ("decision", "ambiguous")]
)
def test_what_people_did_since_stays(project, owner, gloss, say, edit, work, status):
    chosen = gloss("foot hurts", "kaki", "leg", everywhere=True)
    if work == "verdict":
        say("kaki", "leg", "incorrect")
    elif work == "definition":
        edit("kaki", sense={"definition": "From the hip down."})
    else:
        adjudicate(chosen.entry, user=owner, decision="ambiguous")
    take_back(chosen)
    assert project.senses.exclude(face=None).get(gloss="leg").status == status


def test_a_lexeme_that_another_has_joined_since_stays(owner, gloss, word):
    chosen = gloss("foot hurts", "kaki", "leg")
    merge_lexemes(word("kaki").lexeme, [word("anak").lexeme], user=owner)
    take_back(chosen)
    assert {sense.gloss for sense in word("kaki").senses} == {"leg", "child"}


def test_a_sense_that_a_run_has_found_since_stays_as_its_guess(project, gloss, word):
    chosen = gloss("foot hurts", "kaki", "foot", everywhere=True)
    run_with(project, [("kaki", {"foot": ["kaki"]})])
    take_back(chosen)
    assert read("foot hurts")[0] == ("kaki", "foot", "guess") and word("kaki").lexeme.status == "unjudged"


@pytest.fixture
def tones(project, first_run):
    """Runs again, with tone or without."""
    pairs = [("ngá bva", "me fall"), ("ngá dza", "myself eat"), ("nga wa", "when die"), ("ngà si", "oh land")]
    import_records(project, name="tones", records=[Record(*pair) for pair in pairs], spacing="words")

    def run(*families, ignored):
        change_inventory(project, ignore_tone=ignored)
        run_with(project, families)

    return run


def test_everywhere_still_holds_when_tone_is_ignored(project, owner, gloss, tones):
    tones(ignored=False)
    add_pair(project, user=owner, form="ngá", gloss="myself", settle=True)
    gloss("me fall", "ngá", "I", everywhere=True)
    tones(("nga", {"myself": ["nga"]}), ignored=True)
    assert read("myself eat")[0] == ("nga", "I", "confirmed")


@pytest.mark.parametrize(("translation", "rival"), [("when die", "nga"), ("oh land", "ngà")])
def test_words_that_only_tone_tells_apart_go_by_their_own(project, gloss, tones, translation, rival):
    more = [Record(f"{rival} dza", "myself too"), Record("ngâ dzá", "myself again")]
    import_records(project, name="more", records=more, spacing="words")
    tones(ignored=False)
    gloss("me fall", "ngá", "myself", everywhere=True)
    gloss(translation, rival, "other", everywhere=True)
    tones(("nga", {"myself": ["nga"]}), ignored=True)
    assert read("myself eat")[0] == ("nga", "myself", "confirmed")
    assert read("myself too")[0] == ("nga", "other", "confirmed")
    assert read("myself again")[0] == ("nga", "myself", "lexeme")
    exported = {each.utterance.translation: each.line.words[0] for each in analysed(project)}
    assert [exported[each][1:3] for each in ("myself eat", "myself too", "myself again")] == [
        ("myself", True),
        ("other", True),
        ("myself", False),
    ]
    meaning = shown(project, "ngá").meanings[0]
    examples = sense_examples(project, [meaning], 5)[meaning.sense.pk]
    assert [example.text for example in examples] == ["ngá bva", "ngá dza"]


def test_an_accepted_word_does_not_vouch_for_one_with_other_tones(project, owner, tones):
    add_pair(project, user=owner, form="ngá", gloss="me", settle=True)
    tones(ignored=True)
    assert [read(each)[0][2] for each in ("me fall", "oh land")] == ["confirmed", "lexeme"]


@pytest.mark.parametrize("guessed", [False, True])
def test_a_word_keeps_its_tones_while_they_are_ignored(project, gloss, tones, guessed):
    tones(*[("nga", {"me": ["nga"]})] * guessed, ignored=True)
    before = dictionary(project)
    take_back(gloss("me fall", "ngá", "me", everywhere=True))
    assert dictionary(project) == before
    gloss("me fall", "ngá", "me", everywhere=True)
    assert read("myself eat")[0] == ("nga", "me", "confirmed") and confirmed(project) == [("ngá", "me")]
    tones(("nga", {"when": ["nga"]}), ignored=False)
    assert read("myself eat")[0] == ("ngá", "me", "confirmed") and confirmed(project) == [("ngá", "me")]
    assert read("when die")[0] == ("nga", "when", "guess")


@pytest.mark.parametrize("typed", ["ma˥˩", "ma51", "ꜜmá"])
def test_so_does_one_whose_tones_are_signs_of_their_own(project, owner, gloss, typed):
    records = [Record(f"ta˥ {typed} ꜜko", "he scolds me")]
    import_records(project, name="tones", records=records, spacing="words")
    expected = add_pair(project, user=owner, form=typed, gloss="curse").form
    change_inventory(project, ignore_tone=True)
    run_with(project)
    (passage,) = passages(project, [sentence("he scolds me")], Transcribers(project))
    piece = passage.pieces[1]
    assert gloss("he scolds me", piece.text, "scold").entry.form == expected


def test_a_sense_that_was_also_accepted_outlasts_its_choice(project, owner, gloss):
    analysis = gloss("Budi eats", "makan", "eat", everywhere=True)
    changes = [adjudicate(analysis.entry, user=owner, decision="correct") for _ in range(2)]
    take_back(analysis)
    assert confirmed(project) == [("makan", "eat")] and changes[1] is None


@pytest.mark.parametrize("earlier", ["undone", "reopened", "none"])
def test_so_does_one_that_had_been_accepted_before_or_is_added_as_settled(project, owner, gloss, earlier):
    entry = project.entries.get(form="makan", gloss="eat")
    if earlier != "none":
        change = adjudicate(entry, user=owner, decision="correct")
        undo(change) if earlier == "undone" else reopen(entry, user=owner)
    analysis = gloss("Budi eats", "makan", "eat", everywhere=True)
    if earlier == "none":
        add_pair(project, user=owner, form="makan", gloss="eat", settle=True)
    else:
        assert adjudicate(entry, user=owner, decision="correct")
    take_back(analysis)
    assert confirmed(project) == [("makan", "eat")]


def test_a_toned_word_is_found_in_an_uncut_sentence_while_tone_is_ignored(project, owner):
    import_records(project, name="tones", records=[Record("bísílédzá", "we eat")], spacing="none")
    add_pair(project, user=owner, form="bísí", gloss="we", settle=True)
    change_inventory(project, ignore_tone=True)
    (passage,) = passages(project, [sentence("we eat")], Transcribers(project))
    assert passage.pieces[0].text == "bísí"
