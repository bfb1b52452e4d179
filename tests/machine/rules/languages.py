"""Further languages of translation."""

from tests.machine.checks import leaks
from tests.machine.language import OTHER_TAGS, in_language
from tests.machine.rules.changes import Changes
from tests.machine.rules.owning import Owning
from tests.machine.world import place_of, step


class Languages(Changes, Owning):
    @step
    def translate_sentence(self):
        key, sentence = self.pick(self.memory.shown_sentences().items())
        tag = self.pick(OTHER_TAGS)
        typed = {tag: f"{in_language(tag, sentence.shown[1])} {self.memory.word('z')}"}
        self.linguist.send("patch", f"api/utterances/{self.sentence_id(*key)}/", other_translations=typed)
        sentence.translated |= typed

    @step
    def translate_sense(self):
        lexeme, tag, gloss = self.lexeme(), self.pick(OTHER_TAGS), self.memory.word("frq")
        sense, work = self.pick(lexeme["senses"]), self.memory.work
        typed = {"id": sense["id"], "other_meanings": {tag: {"gloss": gloss}}}
        with self.changing(lexeme) as deed:
            self.linguist.send(
                "patch", f"api/lexemes/{lexeme['id']}/", version=lexeme["version"], senses=[typed]
            )
            deed.ok, deed.senses = True, [sense["id"]]
            for overwritten in sense["other_meanings"].get(tag, {}).get("gloss", "").split("; "):
                work.other_glosses.pop(overwritten, None)
            work.other_glosses[gloss] = self.pair_of(sense["entry"])

    @step
    def visit_another_language(self):
        """The models take it for a while. What is withdrawn meanwhile is so in both."""
        before, withdrawn = self._theirs(), set(self.memory.withdrawn)
        self._switch(self.pick(self.project.other_tags))  # any other would only correct the tag
        if self.chance(0.4) and (shown := set(self._sources()) - withdrawn):
            self._withdraw(self.pick(sorted(shown)))
        for path in ("api/lexemes/", "api/entries/", "api/exports/csv/", self.pick(leaks.PAGES)):
            self.owner.get(path, allow=[400])
        self._switch("en")
        if withdrawn == self.memory.withdrawn:
            after = self._theirs()
            changed = [(old, after.get(id)) for id, old in before.items() if after.get(id) != old]
            assert not changed, f"Switching back changed {changed}"

    def _theirs(self):
        """The senses that people worked on. Guesses are fitted around them afresh, as after any run."""
        worked_on = [*self.memory.statuses(), *self.memory.work.arranged]
        ids = {place_of(self.entries[pair])[0] for pair in worked_on}
        kept = ("gloss", "definition", "other_meanings", "part_of_speech", "status", "entry", "examples")
        rows = self.project.lexemes.values_list("uuid", "citation", "homonym")
        headwords = {str(id): headword for id, *headword in rows}
        return {
            sense["id"]: (lexeme["id"], *headwords[lexeme["id"]], *map(sense.get, kept))
            for lexeme in self.lexemes.values()
            for sense in lexeme["senses"]
            if sense["id"] in ids
        }

    def _switch(self, tag):
        self.owner.send("patch", "api/", gloss_tag=tag)
        self.under_way = None
        self.look_again()
