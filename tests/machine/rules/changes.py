"""What any change to the dictionary may and may not do, and undoing one."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from lexicon_app.models import Change
from tests.machine.memory import Work
from tests.machine.world import World, place_of, step


class Done(NamedTuple):
    id: str
    step: int
    dictionary: dict  # as it was before
    before: Work
    after: Work


@dataclass
class Deed:
    lexemes: set  # the ids of those that it is meant to change
    ok: bool = False
    alone: bool = True  # whether undoing it leaves things as they were
    senses: list = field(default_factory=list)  # the ids of those that it shows a linguist to care about


def undoable(lexemes):
    """Confidences are scaled afresh, and an example that comes back comes last."""
    return {
        id: (
            *map(lexeme.get, ("form", "stem", "homonym", "kind", "status", "frequency", "spelling")),
            {
                sense["id"]: sense | {"confidence": None, "examples": {*sense["examples"]}}
                for sense in lexeme["senses"]
            },
        )
        for id, lexeme in lexemes.items()
    }


class Changes(World):
    @contextmanager
    def changing(self, *lexemes, moves=False, decides=False):
        """Only with `moves` may entries change their place, and only with `decides` their status."""
        memory, deed = self.memory, Deed({lexeme["id"] for lexeme in lexemes})
        dictionary, entries, before, last = (
            self.lexemes,
            self.entries,
            memory.work.copy(),
            self._last_change(),
        )
        yield deed
        self.look_again()
        if not deed.ok:
            assert self.lexemes == dictionary, "A change was refused, but made"
            return
        self.lately = deed.lexemes
        memory.take_up([each.get(id) for id in deed.lexemes for each in (dictionary, self.lexemes)])
        for pair, row in self.entries.items():
            if deed.lexemes & {place_of(each)[1] for each in (row, entries.get(pair, row))}:
                memory.take_up(pair)
                if moves:
                    memory.places.pop(pair, None)
                if decides and row.decision:
                    memory.work.decisions[pair] = row.decision
        for id in deed.senses:
            memory.work.arranged[self.pair_of(self.senses[id]["entry"])] = True
        if (change := self._last_change()) != last:
            self.changes.append(
                Done(change, self.steps, deed.alone and dictionary, before, memory.work.copy())
            )
            if self.chance(0.15):
                self._undo(self.changes[-1])
        else:
            memory.work.arranged = before.arranged  # so that undoing an earlier change may let go of it

    @step
    def undo_change(self):
        self._undo(self.pick(self.changes[-4:]))

    def _undo(self, done):
        dictionary, entries = self.lexemes, self.entries
        answer = self.linguist.post(f"lexicon/rows/undo/{done.id}/", allow=[400, 404])
        self.look_again()
        if not answer.ok:
            assert done.step < self.steps, "The last change cannot be undone"
            assert self.lexemes == dictionary, "An undo was refused, but made"
            return
        self.changes.remove(done)
        self.memory.work.revert(done.before, done.after)
        for pair, row in entries.items():
            if place_of(row)[1] in answer.json()["rows"]:
                self.memory.places.pop(pair, None)
        if done.step == self.steps and done.dictionary:
            assert undoable(self.lexemes) == undoable(done.dictionary), "Undo left a trace"

    def _last_change(self):
        return Change.objects.filter(project=self.project_id).values_list("uuid", flat=True).first()
