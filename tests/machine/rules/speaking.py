"""Words said aloud."""

from tests.machine.world import World, step
from tests.planted import sound


class Speaking(World):
    @step
    def record_word(self):
        entry, judge = self.pick(self.lexeme()["senses"])["entry"], self.pick(self.present_judges())
        audio, path = sound(seconds=0.05, pitch=200 + self.steps), f"lexicon/{entry}/spoken/"
        self._forget_word(pair := self.pair_of(entry))
        self.linguist.post(f"{path}record/", audio=audio, speaker=self.speaker(judge).pk)
        self.memory.spoken[pair] = judge, self.linguist.get(path).bytes

    @step
    def remove_spoken_word(self):
        pair = self.pick(pair for pair in self.memory.spoken if not self.entries[pair].withdrawn)
        self.linguist.post(f"lexicon/{self.entries[pair].uuid}/spoken/remove/")
        self._forget_word(pair)

    def heard_for(self, form):
        """The pair under which the recording that is played for this form was made."""
        audible = (
            pair
            for pair, (judge, _) in reversed(self.memory.spoken.items())
            if pair[0] == form and judge not in self.memory.withdrawn and not self.entries[pair].withdrawn
        )
        return next(audible, None)

    def _forget_word(self, pair):
        for replaced in (self.heard_for(pair[0]), pair):
            self.memory.spoken.pop(replaced, None)
