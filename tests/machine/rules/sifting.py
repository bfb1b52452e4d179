"""The list of lexemes, the rearranging of one, and the inbox."""

from lxml import html

from annotation.models import Judgment
from tests.machine.rules.changes import Changes
from tests.machine.world import forms_of, place_of, step


def kept_senses(lexeme):
    return [sense for sense in lexeme["senses"] if sense["status"] != "rejected"] or lexeme["senses"]


class Sifting(Changes):
    @step
    def accept(self):
        self._decide("accept", "confirmed")

    @step
    def reject(self):
        self._decide("reject", "rejected")

    @step
    def take_back_decision(self):
        decisions = self.memory.work.decisions
        senses = [(lexeme, sense) for lexeme in self.lexemes.values() for sense in lexeme["senses"]]
        lexeme, sense = self.pick(both for both in senses if self.pair_of(both[1]["entry"]) in decisions)
        with self.changing(lexeme) as deed:
            path = f"lexicon/lexemes/{lexeme['id']}/senses/{sense['id']}/decide/"
            deed.ok = self.linguist.post(path, decision="reopen", version=lexeme["version"]).ok
            del decisions[self.pair_of(sense["entry"])]

    @step
    def mark_as_name(self):
        lexeme = self.lexeme()
        with self.changing(lexeme) as deed:
            deed.ok, deed.senses = self._act("name", [lexeme]).ok, [lexeme["senses"][0]["id"]]
            self.look_again()
            assert self.lexemes[lexeme["id"]]["kind"] == ("" if lexeme["kind"] == "name" else "name")

    @step
    def merge(self):
        first = self.lexeme()
        ticked = self.dice.sample([first, self.lexeme(lambda other: other != first)], 2)
        with self.changing(*ticked, moves=True) as deed:
            deed.ok = self._act("merge", ticked).ok
            self.look_again()
            (merged,) = (self.lexemes[id] for id in deed.lexemes if id in self.lexemes)
            if all(lexeme["status"] != "rejected" for lexeme in ticked):
                deed.senses = [sense["id"] for sense in kept_senses(merged)]
            assert self.owner.get(f"api/lexemes/{ticked[0]['id']}/").json()["id"] == merged["id"]

    @step
    def merge_senses(self):
        lexeme = self.lexeme(lambda each: len(each["senses"]) > 1)
        ids = [sense["id"] for sense in self.dice.sample(lexeme["senses"], 2)]
        with self.changing(lexeme, moves=True) as deed:
            deed.ok, deed.senses = self._rearrange(lexeme, "merge", senses=ids).ok, ids[:1]

    @step
    def split(self):
        lexeme = self.lexeme(lambda each: len(each["senses"] + each["forms"]) > 2)
        parts = [{"senses": [sense["id"]]} for sense in lexeme["senses"] if len(lexeme["senses"]) > 1]
        parts += [{"forms": [form]} for form in forms_of(lexeme) if len(lexeme["forms"]) > 1]
        with self.changing(lexeme, moves=True) as deed:
            known, answer = set(self.lexemes), self._act("split", [lexeme], allow=[400], **self.pick(parts))
            self.look_again()
            if answer.ok:
                (new,) = set(self.lexemes) - known
                deed.ok = True
                deed.senses = [kept_senses(self.lexemes[id])[0]["id"] for id in (lexeme["id"], new)]

    @step
    def remove_form(self):
        lexeme = self.lexeme(lambda each: len(each["forms"]) > 1)
        form = self.pick(form for form in forms_of(lexeme) if form != lexeme["form"])
        with self.changing(lexeme, decides=True) as deed:
            page = self._rearrange(lexeme, "remove", forms=[form])
            deed.ok = page.ok
            self.look_again()
            if form in forms_of(left := self.lexemes[lexeme["id"]]):
                assert left["status"] == "rejected" and f"{form} is rejected" in page.words

    @step
    def send_to_speakers(self):
        answer = self._act("", self.some(self.lexemes.values(), 3), path="sessions/send/").json()
        if "undo" in answer and self.chance(0.3):
            self.linguist.post(answer["undo"])

    @step
    def deal_with_inbox(self):
        page = html.fromstring(
            self.linguist.get("sessions/inbox/", show=self.pick(["", "", "handled"])).words
        )
        button = self.pick(page.xpath("//button[@name='outcome']"))
        path, outcome = button.getparent().action.partition("?")[0], button.get("value")
        judgment = Judgment.objects.get(pk=path.split("/")[-2])
        judged = judgment.entry.replaced_by or judgment.entry
        self.tell(f"{judgment.entry} was corrected to {judgment.correction}")
        if outcome != "corrected":
            self.linguist.post(path, outcome=outcome, spelling=button.getparent().fields.get("spelling", ""))
            if outcome == "spelling":
                self.memory.work.spellings[judged.form] = judgment.corrected_form
                self.memory.take_up(judgment.corrected_form)
            return
        correction = judgment.correction.replaced_by or judgment.correction
        pairs = [(entry.form, entry.gloss) for entry in (judged, correction)]
        with self.changing(moves=True, decides=True) as deed:
            deed.lexemes = {place_of(self.entries[pair])[1] for pair in pairs}
            deed.ok = self.linguist.post(path, outcome=outcome).ok
            self.memory.work.decisions[pairs[1]] = "confirmed"
            self.memory.take_up(pairs[1])
            self.look_again()
            assert correction.form in forms_of(self.senses[place_of(self.entries[pairs[1]])[0]])

    def _decide(self, action, status):
        ticked = list({each["id"]: each for each in (self.lexeme(), self.lexeme())}.values())
        senses = [sense for lexeme in ticked for sense in kept_senses(lexeme)]
        chosen = [self.pick(ticked[0]["senses"])] if self.chance(0.4) else []
        with self.changing(*ticked, decides=True) as deed:
            deed.ok = self._act(action, ticked, senses=[sense["id"] for sense in chosen]).ok
            self.look_again()
            for sense in chosen or senses:
                self.memory.work.decisions[self.pair_of(sense["entry"])] = status
                assert self.senses[sense["id"]]["status"] == status, f"{action} did not settle the sense"

    def _act(self, action, ticked, path="", **more):
        ids, versions = ([lexeme[name] for lexeme in ticked] for name in ("id", "version"))
        return self.linguist.post(path or f"lexicon/rows/{action}/", lexemes=ids, versions=versions, **more)

    def _rearrange(self, lexeme, action, **parts):
        path = f"lexicon/lexemes/{lexeme['id']}/rearrange/"
        return self.linguist.post(path, action=action, version=lexeme["version"], **parts)
