"""Sessions, and speakers at their phones."""

from tests.machine.language import TYPED_FORMS, TYPED_GLOSSES, secret_words
from tests.machine.memory import Verdict
from tests.machine.world import World, step

VERDICTS = {"correct": 5, "incorrect": 4, "ambiguous": 1, "unsure": 1}


class Judging(World):
    def add_judges(self):
        while len(self.memory.judges) < 3:
            self.memory.judges.append(name := self.memory.word("Judq"))
            self.owner.send("post", "api/speakers/", name=name)

    def open_session(self):
        selection = self.pick(["top", "top", "sample", "pairs"])
        plan = {"selection": selection, "size": self.pick([3, 6, 30]), "include_judged": self.chance(0.5)}
        self.linguist.send("post", "api/sessions/", allow=[400], **plan)

    @step
    def open_another_session(self):
        self.open_session()

    @step
    def close_session(self):
        number, id = self.pick(enumerate(self.session_ids()))
        self.linguist.post(f"sessions/{id}/close/")
        self.memory.closed.add(number)

    @step
    def judge(self):
        self._judge(lambda judge: {})

    @step
    def judge_and_say_more(self):
        self._judge(self._remarks)

    @step
    def undo_verdict(self):
        said = self.pick(self.memory.standing())
        card = {"entry": str(self.entries[said.pair].uuid), "session": self.session_ids()[said.session]}
        self._answer(said.judge, card, "undo")

    def _judge(self, remarks):
        """A phone may have been out of reach since it fetched its cards."""
        self.pick(self.session_ids())
        for judge in self.some(self.present_judges(), 2):
            phone = self.phone(judge)
            if not phone.cards or self.chance(0.7):
                phone.cards = phone.get(f"{phone.seat}deck/").json()["cards"]
            for _ in range(min(2, len(phone.cards))):
                card = phone.cards.pop(self.pick([0, 0, -1]))
                (verdict,) = self.dice.choices(list(VERDICTS), list(VERDICTS.values()))
                self._answer(judge, card, verdict, **remarks(judge))

    def _remarks(self, judge):
        form, gloss = self.memory.word("tttt"), self.memory.word("jqjq")
        self.memory.suggested |= {form: judge, gloss: judge}
        return self.pick(
            [
                {"note": secret_words(judge)[0]},
                {"corrected_gloss": gloss},
                {"corrected_form": form},
                {"corrected_gloss": self.pick(TYPED_GLOSSES)},
                {"corrected_form": self.pick(TYPED_FORMS)},
            ]
        )

    def _answer(self, judge, card, verdict, **remarks):
        memory, phone, key = self.memory, self.phone(judge), self.memory.word("k")
        if not any(str(row.uuid) == card["entry"] for row in self.entries.values()):
            return  # erased since the phone fetched it
        pair, session = self.pair_of(card["entry"]), self.session_ids().index(card["session"])
        posted = {"entry": card["entry"], "session": card["session"], "verdict": verdict, "key": key}
        self.tell(f"{judge} on {pair}")
        phone.send("post", f"{phone.seat}verdicts/", **posted, **remarks)
        late = session in memory.closed
        memory.verdicts.append(Verdict(key, judge, session, pair, verdict, remarks.get("note", ""), late))
        memory.take_up([word for word, maker in memory.suggested.items() if maker != judge and word in pair])
