"""Nothing that a person made is gone unless they deleted it."""

from annotation.models import Judgment
from lexicon_app.models import Spelling, Utterance
from tests.machine.world import place_of


def sentences(world):
    rows = Utterance.objects.filter(corpus__project=world.project_id).values_list(
        "corpus__name", "source_id", "transcription", "translation", "hand_cuts", "cuts_outdated"
    )
    stored = {
        (text, id): (tuple(shown), cuts is not None, cuts is not None and not outdated)
        for text, id, *shown, cuts, outdated in rows
    }
    assert stored == {
        (text, id): (sentence.shown, sentence.marked, bool(sentence.words))
        for text, sentences in world.memory.texts.items()
        for id, sentence in sentences.items()
    }, "The sentences are not as people left them"


def verdicts(world):
    rows = Judgment.objects.filter(speaker__project=world.project_id).order_by("id")
    stored = rows.values_list(
        "key", "speaker__name", "entry__form", "entry__gloss", "verdict", "note", "late"
    )
    assert list(stored) == [
        (said.key, said.judge, *said.pair, said.verdict, said.note, said.late)
        for said in world.memory.verdicts
    ], "The verdicts are not those that were given"


def decisions(world):
    stored = {pair: row.decision for pair, row in world.entries.items() if row.decision}
    assert stored == world.memory.work.decisions, "The decisions are not those that were made"


def definitions(world):
    shown = [sense["definition"] for sense in world.senses.values()]
    hidden = [row.sense__definition for row in world.entries.values() if row.withdrawn]
    for definition in world.memory.work.definitions:
        assert definition in str(shown + hidden), f"The definition {definition} is gone"


def spellings(world):
    typed = world.memory.spellings
    stored = dict(Spelling.objects.filter(project=world.project_id, typed=True).values_list("form", "text"))
    assert typed.items() <= stored.items(), "A typed spelling is gone"
    for lexeme in world.lexemes.values():
        assert lexeme["spelling"] == typed.get(lexeme["form"], lexeme["spelling"]), "A spelling is not shown"


def ids(world):
    """A pair that people worked on is in the dictionary, and keeps its ids until they move it."""
    memory, places = world.memory, {}
    for pair in [*memory.statuses(), *memory.work.arranged]:
        row = world.entries[pair]
        sense, lexeme = places[pair] = place_of(row)
        assert memory.places.get(pair, places[pair]) == places[pair], f"{pair} has other ids"
        if not row.withdrawn and not row.replaced_by:
            shown = [each["id"] for each in world.lexemes.get(lexeme, {}).get("senses", ())]
            assert sense in shown, f"{pair} has left the dictionary"
    memory.places = places


def hidden_with_cause(world):
    memory = world.memory
    for pair, row in world.entries.items():
        if row.withdrawn:
            shown = [source for source in memory.found.get(pair, ()) if memory.withdrawn.isdisjoint(source)]
            assert not shown, f"{pair} is hidden, though a run found it in {shown}"


CHECKS = [sentences, verdicts, decisions, definitions, spellings, ids, hidden_with_cause]
