"""Work on single sentences: glossing a word, choosing an example, and slips."""

from contextlib import contextmanager

from induction.analysis import Slip
from lexicon_app.lexicon.history import EVERYWHERE
from lexicon_app.models import Alteration, WordAnalysis
from lexicon_app.texts.slips import locate_slips, save_slips, slips_of
from lexicon_app.texts.transcribers import Transcribers, project_sentences
from tests.machine.language import TYPED_GLOSSES, WORDS, translation_of
from tests.machine.rules.changes import Changes
from tests.machine.world import NothingToDo, step


class Glossing(Changes):
    @step
    def gloss_word(self):
        key, sentence = self.pick(self.memory.shown_sentences().items())
        path = f"api/utterances/{self.sentence_id(*key)}/glosses/"
        word = self.pick(word for word in self.linguist.get(path).json() if word["text"])
        place = {"start": word["start"], "text": word["text"], "everywhere": self.chance(0.25)}
        meaning = self._meaning()
        choices = list(WordAnalysis.objects.filter(utterance=self.sentence_id(*key), uploaded=False))
        with self._choosing() as deed:
            answer = self.linguist.send("post", path, allow=[400], **place, **meaning)
            if not answer.ok:
                assert "accept it in the lexicon" in answer.words, "A gloss was refused with no verdict"
                return
            for earlier in choices:
                if word["start"] < earlier.end and earlier.start < word["start"] + len(word["text"]):
                    del sentence.glossed[str(earlier.uuid)]
            (chosen,) = (each for each in answer.json() if each["start"] == word["start"])
            assert chosen["basis"] == "chosen", "The word does not show the meaning that it was given"
            assert chosen["sense"] == meaning.get("sense", chosen["sense"]), "The word has another sense"
            deed.ok, deed.lexemes = True, {chosen["lexeme"]}
            sentence.glossed[chosen["choice"]] = word["text"]

    @step
    def forget_gloss(self):
        key, sentence = self.pick(both for both in self.memory.shown_sentences().items() if both[1].glossed)
        del sentence.glossed[choice := self.pick(sentence.glossed)]
        with self._choosing() as deed:
            self.linguist.send("delete", f"api/utterances/{self.sentence_id(*key)}/glosses/?choice={choice}")
            deed.ok = True

    @contextmanager
    def _choosing(self):
        """A choice that goes may take with it a decision that Everywhere made, and no other."""
        entries, work = self.entries, self.memory.work
        with self.changing(moves=True, decides=True) as deed:
            yield deed
            self.look_again()
            for pair, row in entries.items():
                if row.decision and not self.entries[pair].decision:
                    made = Alteration.objects.filter(entry__uuid=row.uuid, field="decision")
                    made = made.filter(after=row.decision, change__undone=False)
                    assert made.last().change.alterations.filter(field=EVERYWHERE), "A decision is gone"
                    del work.decisions[pair]
                    self.memory.places.pop(pair, None)

    @step
    def choose_example(self):
        lexeme, (key, sentence) = self.lexeme(), self.pick(self.memory.shown_sentences().items())
        sense, id = self.pick(lexeme["senses"]), self.sentence_id(*key)
        path = f"lexicon/lexemes/{lexeme['id']}/senses/{sense['id']}/example/"
        if id in sense["examples"]:
            self.linguist.post(path, drop=id)
            sentence.exemplifies.clear()
            return
        with self.changing(lexeme) as deed:
            deed.ok, deed.senses = self.linguist.post(path, choose=id).ok, [sense["id"]]
            self.look_again()
            assert id in self.senses[sense["id"]]["examples"], "The example was not chosen"
            sentence.exemplifies.add(self.steps)
            self.memory.work.examples[self.steps] = self.pair_of(sense["entry"])

    @step
    def deal_with_slip(self):
        if not slips_of(self.project).exists() or self.chance(0.4):
            self._find_slip()
        slip = self.pick(slips_of(self.project))
        # To accept a secret word is to copy it into another sentence, where it is no longer one.
        outcomes = ["kept", "waiting", *["accepted"] * 2 * (slip.reading in WORDS)]
        was, slip.outcome, before = slip.written, self.pick(outcomes), slip.transcription
        stem, rest = slip.before, slips_of(self.project).get(pk=slip.pk).after
        self.linguist.post(f"texts/slips/{slip.uuid}/", outcome=slip.outcome)
        sentence = self.memory.texts[slip.utterance.corpus.name][slip.utterance.source_id]
        if (after := stem + slip.written + rest) != before:
            words = sentence.words
            sentence.correct(after, sentence.shown[1])
            if words and words[0].startswith(was):  # marks outlast a slip that none of them divides
                sentence.words = [slip.written + words[0].removeprefix(was), *words[1:]]

    def _meaning(self):
        """Not a secret gloss, which would then be a shown word's."""
        senses = [
            id for id, sense in self.senses.items() if "qq" not in str(sense) and "jq" not in str(sense)
        ]
        if senses and self.chance(0.4):
            return {"sense": self.pick(senses)}
        return {"gloss": self.pick([*TYPED_GLOSSES, self.memory.word("gq")])}

    def _find_slip(self):
        """As a run would: a word that is much like one in any other sentence."""
        project, shown = self.project, self.memory.shown_sentences()
        key = self.pick(key for key, sentence in shown.items() if not sentence.marked)
        transcribers = Transcribers(project)
        sentences = dict(project_sentences(project, transcribers, [self.sentence_id(*key)]))
        ((_, sentence),) = sentences.items()
        reading = self.pick(self.pick(shown.values()).shown[0].split())
        if reading == shown[key].shown[0].split()[0]:
            raise NothingToDo
        self.tell(f"A run reads the first word of {key} as {reading}")
        slip = Slip(0, 0, sentence.cuts[0], transcribers.typed(reading), translation_of(reading), 0.9)
        save_slips(project, locate_slips([slip], sentences, transcribers))
