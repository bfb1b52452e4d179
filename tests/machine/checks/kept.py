"""Nothing that a person made is gone unless they deleted it."""

from django.core.files.storage import default_storage

from annotation.models import Judgment, SpokenWord
from lexicon_app.models import Spelling, Utterance, WordAnalysis
from lexicon_app.storage import files
from tests.machine.language import secret_words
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


def other_glosses(world):
    shown = str([sense["other_meanings"] for sense in world.senses.values()])
    for gloss, pair in world.memory.work.other_glosses.items():
        hidden = pair not in world.entries or world.entries[pair].withdrawn
        assert gloss in shown or hidden, f"The gloss {gloss} is gone"


def spellings(world):
    typed = world.memory.work.spellings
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


def work_on_sentences(world):
    rows = Utterance.objects.filter(corpus__project=world.project_id)
    ids = {(text, source): id for text, source, id in rows.values_list("corpus__name", "source_id", "id")}
    sentences = {ids[text, id]: each for text, all in world.memory.texts.items() for id, each in all.items()}
    analyses = WordAnalysis.objects.filter(utterance__in=rows, uploaded=False)
    assert {(row.utterance_id, str(row.uuid), row.text) for row in analyses} == {
        (id, *choice) for id, sentence in sentences.items() for choice in sentence.glossed.items()
    }, "The glossed words are not those that people glossed"
    for id, others in rows.values_list("id", "other_translations"):
        assert sentences[id].translated.items() <= (others or {}).items(), "A typed translation is gone"
    shown = {ids[key] for key in world.memory.shown_sentences()}
    examples = {id for sense in world.senses.values() for id in sense["examples"]}
    assert examples <= shown, "A withdrawn sentence is an example"
    for id in shown - examples:
        work = world.memory.work
        for pair in {*map(work.examples.get, sentences[id].exemplifies)} & work.arranged.keys():
            assert world.entries[pair].withdrawn, f"The example for {pair} is gone"


def spoken_words(world):
    rows = SpokenWord.objects.filter(entry__project=world.project_id)
    stored = rows.values_list("entry__form", "entry__gloss", "speaker__name")
    assert sorted(stored) == sorted((*pair, judge) for pair, judge in world.memory.spoken), (
        "A spoken word is gone"
    )


def word_is_heard(world):
    pair, _ = world.pick(world.memory.spoken)
    heard = None if world.entries[pair].withdrawn else world.heard_for(pair[0])
    answer = world.owner.get(f"lexicon/{world.entries[pair].uuid}/spoken/", allow=[404])
    assert (answer.bytes if answer.ok else None) == (heard and world.memory.spoken[heard])


def stored_files(world):
    """None is lost, and the project's own hold nobody who was erased."""
    assert all(map(default_storage.exists, files.names_in_use())), "A stored file is gone"
    for row in [*world.project.corpora.exclude(file=""), *world.project.uploads.all()]:
        content = files.load(row.file.name).decode()
        for name in world.memory.erased:
            assert secret_words(name)[0] not in content, f"The file {row.name} still has {name}"


CHECKS = [sentences, verdicts, decisions, definitions, spellings, ids, hidden_with_cause]
CHECKS += [other_glosses, work_on_sentences, spoken_words]
PROBES = [word_is_heard, stored_files]
