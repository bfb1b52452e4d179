"""While tone is ignored, a run takes wa and wá for one word. Neither is an example of the other."""

from collections.abc import Mapping, Sequence
from functools import cache

from induction.corpus import spell
from lexicon_app.models import Entry, Project
from lexicon_app.texts.interlinear import Line, typed_tones
from lexicon_app.texts.meanings import Meanings
from lexicon_app.texts.transcribers import Transcribers


class Tones:
    def __init__(self, project: Project, groups: Mapping[int, Sequence[Entry]]) -> None:
        self._forms: dict[int, dict[str, set[str]]] = {}  # by group: each form as it is read, and its tones
        if not project.inventory.ignore_tone:
            return
        transcribers = Transcribers(project)
        read, toned = cache(transcribers.word), cache(transcribers.toned.word)
        wanted = {spell(read(entry.form)) for entries in groups.values() for entry in entries}
        self._meanings = meanings = Meanings(project, wanted)
        for key, entries in groups.items():
            forms: dict[str, set[str]] = {}
            for entry in entries:
                form, tones = spell(read(entry.form)), spell(toned(entry.form))
                # A run's bare form says nothing of tone.
                vouched = tones != form or entry.everywhere or entry.status == Entry.Status.CONFIRMED
                forms.setdefault(form, set()).update([tones] if vouched else [])
            if not meanings.toned_forms.isdisjoint(forms):
                self._forms[key] = forms

    def matter(self, key: int) -> bool:
        return key in self._forms

    def allow(self, key: int, line: Line) -> bool:
        """Unless each of the group's words in it is typed as another word."""
        forms, words = self._forms[key], zip(line.words, typed_tones(line, self._meanings), strict=True)
        found = [(word.form, toned) for word, toned in words if word.form in forms]
        return not found or any(self._fits(form, toned, forms[form]) for form, toned in found)

    def _fits(self, form: str, toned: str, own: set[str]) -> bool:
        if not toned or toned in own:
            return True
        return own <= {form} and (toned == form or not self._meanings.with_tones(form, toned))
