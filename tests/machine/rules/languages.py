"""Further languages of translation."""

from tests.machine.checks import leaks
from tests.machine.language import OTHER_TAGS, in_language
from tests.machine.rules.changes import Changes
from tests.machine.rules.owning import Owning, differences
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
        before, senses, withdrawn = self.lexemes, set(self.senses), set(self.memory.withdrawn)
        self._switch(self.pick(self.project.other_tags))  # any other would only correct the tag
        if self.chance(0.4) and (shown := set(self._sources()) - withdrawn):
            self._withdraw(self.pick(sorted(shown)))
        for path in ("api/lexemes/", "api/entries/", "api/exports/csv/", self.pick(leaks.PAGES)):
            self.owner.get(path, allow=[400])
        self._switch("en")
        if withdrawn == self.memory.withdrawn:
            assert set(self.senses) == senses, "Switching back lost or gained a sense"
            # A run's guesses may now reach a lexeme that only a file's glosses held.
            theirs = {
                place_of(self.entries[pair])[1]
                for pair in [*self.memory.statuses(), *self.memory.work.arranged]
            }
            changed = differences(before, self.lexemes)
            differing = [(old, new) for old, new in changed if (old or new)["id"] in theirs]
            assert not differing, f"Switching back changed {differing}"

    def _switch(self, tag):
        self.owner.send("patch", "api/", gloss_tag=tag)
        self.under_way = None
        self.look_again()
