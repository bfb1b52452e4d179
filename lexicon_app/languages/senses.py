"""People's senses when the models' language changes.

A sense that has a gloss in the new language gets entries with it, on which nobody has given a verdict yet.
The others have no entry in use, and so are not shown until their language comes back.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from induction.translations import clean_gloss
from lexicon_app.lexicon.articles import Meaning, meanings
from lexicon_app.lexicon.editing import set_gloss
from lexicon_app.lexicon.history import Edit
from lexicon_app.models import Entry, Project, Sense
from lexicon_app.models.entries import LONGEST_GLOSS, PINNED
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key


def worked_on(project: Project) -> dict[int, Meaning]:
    """By sense id, those that are shown and that people worked on."""
    theirs = project.entries.in_use().filter(PINNED).values("sense")
    senses = project.senses.filter(pk__in=theirs, face__isnull=False)
    return {meaning.sense.pk: meaning for meaning in meanings(project, list(senses))}


def turn_senses(project: Project, leaving: dict[int, Meaning], before: str) -> None:
    """Once the entries have changed places. `leaving` are the senses as they were `before`."""
    theirs = Q(pk__in=project.entries.filter(PINNED).values("sense")) | ~Q(definition="")
    senses, entries = list(project.senses.filter(theirs).select_related("lexeme")), _Entries(project)
    for sense in senses:
        meaning, typed = leaving.get(sense.pk), sense.other_meanings.get(project.gloss_tag, {})
        new = meaning.others.get(project.gloss_tag, {}) if meaning else typed
        _keep(sense, meaning, before)
        sense.definition = new.get("definition", "")
        if entries.by_sense[sense.pk]:
            entries.resume(sense, typed.get("gloss", ""))
        elif meaning and not meaning.rejected:
            entries.add(sense, new.get("gloss", ""), meaning.standing)
    rows = [
        (sense.definition, bulk.as_json(sense.other_meanings) or "{}", sense.main_id, sense.pk)
        for sense in senses
    ]
    bulk.update(Sense, ("definition", "other_meanings", "main"), rows)
    entries.save()


def _keep(sense: Sense, meaning: Meaning | None, language: str) -> None:
    """Its gloss and definition become those of a further language. A rejected gloss is none."""
    kept = {"gloss": "" if meaning.rejected else sense.gloss} if meaning else {}
    earlier = sense.other_meanings.get(language, {})
    if sense.definition or "definition" in earlier:
        kept["definition"] = sense.definition
    if kept:
        sense.other_meanings[language] = earlier | kept


class _Entries:
    """Those of the language that the models now use."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.by_pair = {(entry.form, entry.gloss): entry for entry in project.entries.in_use()}
        self.by_id: dict[int | None, Entry] = {entry.pk: entry for entry in self.by_pair.values()}
        self.pinned = set(project.entries.in_use().filter(PINNED).values_list("form", "gloss"))
        self.by_sense: dict[int | None, list[Entry]] = defaultdict(list)
        for pair, entry in self.by_pair.items():
            if pair in self.pinned and not entry.replaced_by_id and not entry.withdrawn:
                self.by_sense[entry.sense_id].append(entry)
        self.taken: list[Entry] = []
        self.reglossed: list[tuple[Sense, Entry, str]] = []

    def resume(self, sense: Sense, gloss: str) -> None:
        """It has entries from before. Its `gloss` may have been corrected while they were set aside."""
        own = self.by_sense[sense.pk]
        # A run may have named the sense by an entry that nobody pinned.
        forms = sorted({sense.lexeme.citation, *(entry.form for entry in own)})
        named = [self.by_pair.get((form, clean_gloss(gloss))) for form in forms]
        main = self.by_id.get(sense.main_id)
        same = [
            each for each in named if each and not each.replaced_by_id and each.sense_id in (None, sense.pk)
        ]
        face = max(same or own, key=lambda entry: (entry in own, entry.form == sense.lexeme.citation))
        if main and main.gloss == clean_gloss(gloss):
            face = main
        elif not same and _storable(gloss):
            self.reglossed.append((sense, face, gloss))
        if not main:
            sense.main_id = face.pk

    def add(self, sense: Sense, gloss: str, originals: Sequence[Entry]) -> None:
        """Each follows its original if that is withdrawn. A pair that another sense holds stays there."""
        for original in originals if _storable(gloss) else ():
            if (pair := (original.form, clean_gloss(gloss))) in self.pinned:
                continue
            entry = self.by_pair.get(pair) or Entry(
                project=self.project,
                form=pair[0],
                gloss=pair[1],
                search_key=search_key(*pair),
                corrects=original,
            )
            entry.sense, entry.held, entry.wording = sense, True, "" if gloss == pair[1] else gloss
            self.pinned.add(pair)
            self.taken.append(entry)

    def save(self) -> None:
        stored = [(entry.sense_id, True, entry.wording, entry.pk) for entry in self.taken if entry.pk]
        bulk.update(Entry, ("sense", "held", "wording"), stored)
        Entry.objects.bulk_create(entry for entry in self.taken if not entry.pk)
        for sense, face, gloss in self.reglossed:
            set_gloss(Edit(self.project, ""), sense, face, gloss)


def _storable(gloss: str) -> bool:
    return 0 < len(clean_gloss(gloss)) <= LONGEST_GLOSS
