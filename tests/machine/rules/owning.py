"""Consent, members, and moving the project."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.consent.corrections import adopted_corrections, adopted_spellings
from tests.machine.rules.judging import Judging
from tests.machine.world import step


class Owning(Judging):
    @step
    def withdraw_sentences(self):
        self._withdraw(self.pick(name for name in self._sources() if name not in self.memory.withdrawn))

    @step
    def withdraw_judge(self):
        self._withdraw(self.pick(self.present_judges()))

    @step
    def restore(self):
        name = self.pick(self._withdrawn())
        self.memory.withdrawn.remove(name)
        self.linguist.post("settings/consent/change/", action="restore", **self._subject(name))

    @step
    def erase(self):
        name = self.pick(self._withdrawn() or self._sources() + self.memory.judges)
        subject, answer = self._subject(name), self.pick(["keep", "erase"])
        if name in self.memory.judges and answer == "erase":
            going = {(entry.form, entry.gloss) for entry in adopted_corrections(self.speaker(name))}
            self._pass_on_spoken_words(going)
            self._lose(going)
            for spelling in adopted_spellings(self.speaker(name)):
                del self.memory.work.spellings[spelling.form]
        self.owner.post("settings/consent/erase/", understood="on", adopted=answer, **subject)
        self.memory.erase(name)
        if phone := self.phones.pop(name, None):
            assert phone.get(f"{phone.seat}deck/", allow=[410]).status_code == 410
        self._lose_unused_spellings()
        self.add_judges()

    @step
    def change_members(self):
        role = self.pick(["owner", "linguist", "speaker"])
        if not self.role:
            self._invite(role)
        else:
            path = f"settings/members/{self.project.memberships.get(user=self.colleague.user).pk}/"
            role = None if self.chance(0.5) else role
            self.owner.post(path, **({"role": role} if role else {"remove": "on"}))
            if not role and (phone := self.phones.pop(self.place, None)):
                assert not phone.get(f"{phone.seat}deck/", allow=[403]).ok, "A removed member's phone works"
        self.role = role
        assert self.colleague.get("api/lexemes/", allow=[403, 404]).ok == (role in ("owner", "linguist"))

    @step
    def move_project(self):
        """People carry on in the copy."""
        whole, before = self.chance(0.5), self.lexemes
        archive = self.owner.get("api/archive/", **({"withdrawn": "true"} if whole else {})).bytes
        self.tell(f"The archive is {'whole' if whole else 'without what was withdrawn'}")
        if not whole:
            self._lose({pair for pair, row in self.entries.items() if row.withdrawn})
            for name in list(self.memory.withdrawn):
                self.memory.erase(name)
                self.memory.removed.pop(name, None)
        file = SimpleUploadedFile("project.fieldlex", archive)
        self.project_id = self.owner.post("/api/v1/projects/import/", file=file).json()["id"]
        self.role, self.phones, self.under_way = None, {}, None
        self.look_again()
        assert not (differing := differences(before, self.lexemes)), (
            f"The copy has another dictionary: {differing}"
        )
        self._lose_unused_spellings()
        self.add_judges()

    def _invite(self, role):
        if self.place not in self.present_judges():
            self.place = self.pick(self.present_judges())
        page = self.owner.post("settings/members/invite/", role=role, place=self.speaker(self.place).uuid)
        self.colleague.client.post(re.search(r"/invitation/[\w-]+/", page.words)[0])
        if self.speaker(self.place).user_id != self.colleague.user.pk:
            self.place = None  # they had a place already

    def _withdraw(self, name):
        self.linguist.post("settings/consent/change/", action="withdraw", **self._subject(name))
        self.memory.withdrawn.add(name)

    def _sources(self):
        texts = self.memory.texts
        return [*texts, *sorted({each.voice for sentences in texts.values() for each in sentences.values()})]

    def _withdrawn(self):
        return [name for name in self._sources() + self.memory.judges if name in self.memory.withdrawn]

    def _subject(self, name):
        self.tell(f"About {name}")
        if name in self.memory.texts:
            return {"kind": "text", "id": self.text_id(name)}
        if name in self.memory.judges:
            return {"kind": "judge", "id": self.speaker(name).pk}
        return {"kind": "voice", "id": name}

    def _pass_on_spoken_words(self, going):
        """To the first entry of their form that stays."""
        pairs = self.project.entries.order_by("withdrawn", "pk").values_list("form", "gloss")
        heirs = {pair[0]: pair for pair in reversed(pairs) if pair not in going}
        self.memory.spoken = {
            (heirs.get(pair[0], pair) if pair in going else pair, judge): sound
            for (pair, judge), sound in self.memory.spoken.items()
        }

    def _lose(self, pairs):
        """These entries, and the definitions of their senses."""
        for pair in pairs:
            for definition in (self.entries[pair].sense__definition or "").split("; "):
                self.memory.work.definitions.pop(definition, None)
        self.memory.forget(pairs)
        for done in self.changes:
            for work in (done.before, done.after):
                for known in (work.decisions, work.arranged):
                    for pair in pairs:
                        known.pop(pair, None)

    def _lose_unused_spellings(self):
        self.look_again()
        forms = {form for form, _ in self.entries}
        self.memory.work.spellings = {
            form: text for form, text in self.memory.work.spellings.items() if form in forms
        }


def differences(before, after):
    old, new = _comparable(before), _comparable(after)
    return [(old.get(id), new.get(id)) for id in old | new if old.get(id) != new.get(id)]


def _comparable(lexemes):
    """Sentences have other ids in a copy."""
    return {
        id: lexeme
        | {"version": None, "senses": [s | {"examples": len(s["examples"])} for s in lexeme["senses"]]}
        for id, lexeme in lexemes.items()
    }
