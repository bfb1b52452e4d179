"""Words said aloud."""

from tests.machine.world import World, step
from tests.planted import sound


class Speaking(World):
    @step
    def record_word(self):
        entry, judge = self.pick(self.lexeme()["senses"])["entry"], self.pick(self.present_judges())
        audio, path = sound(seconds=0.05, pitch=200 + self.steps), f"lexicon/{entry}/spoken/"
        pair, spoken = self.pair_of(entry), self.memory.spoken
        for earlier in [key for key in spoken if (key[0][0], key[1]) == (pair[0], judge)]:
            del spoken[earlier]
        self.linguist.post(f"{path}record/", audio=audio, speaker=self.speaker(judge).pk)
        spoken[pair, judge] = self.linguist.get(path).bytes

    @step
    def remove_spoken_word(self):
        pair, judge = self.pick(key for key in self.memory.spoken if key == self.heard_for(key[0][0]))
        word = self.speaker(judge).spoken_words.get(entry__form=pair[0])
        self.linguist.post(f"lexicon/{self.entries[pair].uuid}/spoken/remove/", word=word.pk)
        del self.memory.spoken[pair, judge]

    def heard_for(self, form):
        """Under which pair, and by whom, the recording that is played for this form was made."""
        audible = (
            (pair, judge)
            for pair, judge in reversed(self.memory.spoken)
            if pair[0] == form and judge not in self.memory.withdrawn and not self.entries[pair].withdrawn
        )
        return next(audible, None)
