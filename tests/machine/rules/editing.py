"""Adding a word, and saving a lexeme's page, perhaps long after it was opened."""

from lxml import html

from tests.machine.language import TYPED_FORMS, TYPED_GLOSSES
from tests.machine.rules.changes import Changes
from tests.machine.world import forms_of, place_of, step


def unmerged(form):
    """Whether or not the phonemes `e` and `i` are one at the moment."""
    return form.replace("e", "i")


class Editing(Changes):
    @step
    def add_word(self):
        form, gloss, definition = self._form(), self._gloss(), self.memory.word("defq")
        sense = {"gloss": gloss, "definition": definition, "settle": self.chance(0.4)}
        with self.changing(moves=True, decides=True) as deed:
            earlier, homonym = self.senses, self.pick([0, 0, 0, 2])
            answer = self.linguist.send(
                "post", "api/lexemes/", form=form, homonym=homonym, senses=[sense], allow=[400]
            )
            if not answer.ok:
                reasons = "with the definition", "as a form of the sense"
                assert any(f"is in the lexicon already, {each}" in answer.words for each in reasons), (
                    answer.words
                )
                return
            added = answer.json()
            self.look_again()
            deed.ok, deed.lexemes = True, {added["id"]}
            (row,) = (
                row
                for row in self.entries.values()
                if (unmerged(row.form), row.gloss) == (unmerged(form), gloss.lower())
                and place_of(row)[1] == added["id"]
                and row.form in (form, *([] if (form, row.gloss) in self.entries else [unmerged(form)]))
            )
            self.memory.work.arranged[row.form, row.gloss] = True
            if definition in str(added):
                self._define(earlier.get(place_of(row)[0], {}), definition)

    @step
    def edit_headword(self):
        self._save(*self._open(), self._headword_changes)

    @step
    def edit_sense(self):
        self._save(*self._open(), self._sense_changes)

    @step
    def leave_page_open(self):
        self.tabs.append(self._open())

    @step
    def save_old_page(self):
        self.tabs.remove(tab := self.pick(self.tabs))
        self._save(*tab, self.pick([self._headword_changes, self._sense_changes]))

    def _form(self):
        return self.pick(TYPED_FORMS) if self.chance(0.6) else self.memory.word("rrr")

    def _gloss(self):
        return self.pick(TYPED_GLOSSES) if self.chance(0.6) else self.memory.word("gq")

    def _headword_changes(self, lexeme):
        possible = {
            "form": self.pick([self.pick(forms_of(lexeme) or [lexeme["form"]]), self._form()]),
            "another_form": self._form(),
            "spelling": self.memory.word("spq"),
            "stem": self.memory.word("sss"),
            "homonym": self.pick([1, 2]),
            "kind": self.pick(["name", "loan"]),
        }
        return {name: possible[name] for name in self.some(possible, 2)}

    def _sense_changes(self, lexeme):
        id = self.pick([*(sense["id"] for sense in lexeme["senses"] * 2), "new"])
        possible = {"gloss": self._gloss(), "definition": self.memory.word("defq"), "settle": "on"}
        names = [*self.some(possible, 2), *(["gloss"] if id == "new" else [])]
        return {f"{id}-{name}": possible[name] for name in names}

    def _open(self):
        lexeme = self.lexeme()
        page = html.fromstring(self.linguist.get(f"lexicon/lexemes/{lexeme['id']}/").words)
        fields = {}
        for name, value in page.xpath("//form[@data-guarded][.//*[@name='stem']]")[0].form_values():
            fields.setdefault(name, []).append(value)
        del fields["csrfmiddlewaretoken"]
        shown = {"form": lexeme["form"], "version": lexeme["version"], "stem": lexeme["stem"]}
        shown |= {f"{sense['id']}-gloss": sense["gloss"] for sense in lexeme["senses"]}
        assert {name: fields.get(name, [""])[0] for name in shown} == shown, "The page and the API differ"
        return lexeme, fields

    def _save(self, opened, fields, choose):
        typed = {name: value for name, value in choose(opened).items() if fields.get(name) != [str(value)]}
        id, before = opened["id"], self.lexemes.get(opened["id"])
        fresh = before and before["version"] == opened["version"]
        with self.changing(opened, moves=True, decides=True) as deed:
            self.tell(f"On the page of {id}, {typed}")
            refusals = [400] if fresh else [400, 404, 409]
            for sense in before["senses"] if fresh else ():
                unseen = fields[f"{sense['id']}-seen"][0] != sense["status"] != "confirmed"
                if unseen and f"{sense['id']}-settle" in typed:
                    refusals.append(409)
            deed.ok = self.linguist.submit(f"lexicon/lexemes/{id}/", fields | typed, allow=refusals).ok
            self.look_again()
            if deed.ok:
                assert fresh, "A stale page was saved"
                self._check_headword(before, self.lexemes[id], typed)
                deed.senses = self._check_senses(before, self.lexemes[id], typed)

    def _check_headword(self, before, after, typed):
        if "form" in typed and before["status"] != "rejected":
            assert unmerged(after["form"]) == unmerged(typed["form"]), "The citation form was not saved"
        for name in ("homonym", "kind"):
            assert after[name] == typed.get(name, before[name]), f"The {name} is not as it was saved"
        for name in typed.keys() & {"stem", "spelling"}:
            assert after[name] == typed[name], f"The {name} was not saved"
        if "spelling" in typed:
            self.memory.work.spellings[after["form"]] = typed["spelling"]
        if "another_form" in typed:
            self._reopen(typed["another_form"], after)
            assert unmerged(typed["another_form"]) in map(unmerged, forms_of(after)), "The form was not added"
        if "form" in typed:
            self._reopen(typed["form"], after)

    def _reopen(self, form, lexeme):
        """To add a form that was rejected is to take that back."""
        for pair, row in self.entries.items():
            same = unmerged(row.form) == unmerged(form) and place_of(row)[1] == lexeme["id"]
            if same and not row.decision and self.memory.work.decisions.get(pair) == "rejected":
                del self.memory.work.decisions[pair]

    def _check_senses(self, before, after, typed):
        """Returns the ids of those that were edited."""
        earlier, edited = {sense["id"]: sense for sense in before["senses"]}, []
        for name, value in typed.items():
            id, _, field = name.rpartition("-")
            if field == "definition":
                assert value in str(after), "The definition was not saved"
                self._define(earlier.get(id, {}), value)
            if id in earlier:
                edited.append(id)
                sense = self.senses[id]
                assert field != "gloss" or sense["gloss"] == value, "The gloss was not saved"
                assert field != "settle" or sense["status"] == "confirmed", "The sense was not settled"
        return edited or [after["senses"][0]["id"]] * bool(typed)

    def _define(self, sense, definition):
        for overwritten in sense.get("definition", "").split("; "):
            self.memory.work.definitions.pop(overwritten, None)
        self.memory.work.definitions[definition] = True
