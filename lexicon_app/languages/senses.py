"""People's senses when the models' language changes.

A sense that has a gloss in the new language gets entries with it, on which nobody has given a verdict yet.
The others have no entry in use, and so are not shown until their language comes back.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from induction.translations import clean_gloss
from lexicon_app.lexicon.articles import Meaning, meanings
from lexicon_app.lexicon.editing import correct_form, set_gloss
from lexicon_app.lexicon.history import Edit
from lexicon_app.models import Alteration, Change, Entry, Project, Sense
from lexicon_app.models.entries import CURRENT, IN_USE, LONGEST_GLOSS, PINNED
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key
from lexicon_app.storage.turns import in_turns

Status = Entry.Status


def prepare_senses(project: Project, language: str) -> None:
    """Before the switch to this language. Nothing that it writes shows until then."""

    def prepare(rows: QuerySet[Sense]) -> None:
        senses, entries = list(rows), _Entries(project, rows, language)
        theirs = set(Entry.objects.filter(PINNED, IN_USE, sense__in=senses).values_list("sense", flat=True))
        leaving = {each.sense: each for each in meanings(project, [s for s in senses if s.pk in theirs])}
        typed = _forms_last_typed(senses)
        for sense in senses:
            entries.follow(sense, typed[sense.pk])
            _keep(sense, meaning := leaving.get(sense), project.gloss_tag)
            if meaning and (new := meaning.others.get(language)):
                if new["definition"]:
                    sense.other_meanings.setdefault(language, {})["definition"] = new["definition"]
                if not entries.by_sense[sense.pk] and not meaning.rejected:
                    entries.add(sense, new["gloss"], meaning.standing)
        changed = [(bulk.as_json(sense.other_meanings) or "{}", sense.pk) for sense in senses]
        bulk.update(Sense, ("other_meanings",), changed)
        entries.save()

    in_turns(project, _worked_on(project), prepare)


def resume_senses(project: Project) -> None:
    """Once the entries have changed places."""

    def resume(rows: QuerySet[Sense]) -> None:
        senses, entries = list(rows.select_related("lexeme", "main")), _Entries(project, rows, "")
        changed = []
        for sense in senses:
            meaning = sense.other_meanings.get(project.gloss_tag, {})
            if entries.by_sense[sense.pk]:
                entries.resume(sense, meaning.get("gloss", ""))
            changed.append((meaning.get("definition", ""), sense.main_id, sense.pk))
        bulk.update(Sense, ("definition", "main"), changed)
        entries.save()
        _correct_headwords(project, senses)

    in_turns(project, _worked_on(project), resume)


def _correct_headwords(project: Project, senses: Sequence[Sense]) -> None:
    """As people did in another language, since a form is the same in all."""
    corrected = Entry.objects.filter(sense__in=senses, replaced_by__form=F("sense__lexeme__citation"))
    corrected = corrected.filter(replaced_by__withdrawn=False).exclude(
        IN_USE | Q(form=F("replaced_by__form"))
    )
    by_id = {sense.pk: sense for sense in senses}
    for id, old, new in sorted(set(corrected.values_list("sense", "form", "replaced_by__form"))):
        if not Entry.objects.filter(CURRENT, PINNED, sense=id, form=new).exists():
            correct_form(Edit(project, ""), by_id[id], old, new)


def _forms_last_typed(senses: Sequence[Sense]) -> dict[int | None, list[Entry]]:
    """By sense, the entries through which its further forms were last added or removed, in any language."""
    edits = Alteration.objects.filter(
        Q(field="sense", entry__replaces=None) | Q(field="decision"), entry__sense__in=senses
    ).exclude(entry__form=F("entry__sense__lexeme__citation"))
    last = {
        (entry.sense_id, entry.form): (each, entry.replaced_by or entry)
        for each in edits.select_related("change", "entry__replaced_by").order_by("id")
        if (entry := each.entry)
    }
    found = defaultdict(list)
    for (id, form), (edit, entry) in last.items():
        # Settling a pair is about its gloss too, and so holds in its own language alone.
        of_form = edit.field == "sense" or Status.REJECTED in (edit.before, edit.after)
        typed = edit.change.action in (Change.Action.ADDED, Change.Action.EDITED)
        if of_form and typed and entry.form == form and not entry.withdrawn:
            found[id].append(entry)
    return found


def _worked_on(project: Project) -> QuerySet[Sense]:
    """In any language."""
    pinned = Exists(Entry.objects.filter(PINNED, sense=OuterRef("pk")))
    return project.senses.filter(pinned | ~Q(definition=""))


def _keep(sense: Sense, meaning: Meaning | None, language: str) -> None:
    """Its gloss and definition become those of a further language. A rejected gloss is none."""
    kept = {"gloss": "" if meaning.rejected else sense.gloss} if meaning else {}
    earlier = sense.other_meanings.get(language, {})
    if sense.definition or "definition" in earlier:
        kept["definition"] = sense.definition
    if kept:
        sense.other_meanings[language] = earlier | kept


class _Entries:
    """Those of one language that have a form of these senses."""

    def __init__(self, project: Project, senses: QuerySet[Sense], language: str) -> None:
        self.project, self.language = project, language
        forms = {*chain(*senses.values_list("lexeme__citation", "main__form", "entries__form"))} - {None}
        self.by_pair: dict[tuple[str, str], Entry] = {}
        self.pinned: set[tuple[str, str]] = set()
        for batch in bulk.id_batches(list(forms)):
            rows = project.entries.filter(language=language, form__in=batch)
            self.by_pair |= {(entry.form, entry.gloss): entry for entry in rows.order_by("id")}
            self.pinned.update(rows.filter(PINNED).values_list("form", "gloss"))
        self.by_id: dict[int | None, Entry] = {entry.pk: entry for entry in self.by_pair.values()}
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
        head = sense.main.form if sense.main else sense.lexeme.citation
        forms = sorted({head, sense.lexeme.citation, *(entry.form for entry in own)})
        named = [self.by_pair.get((form, clean_gloss(gloss))) for form in forms]
        main = self.by_id.get(sense.main_id)
        same = [
            each for each in named if each and not each.replaced_by_id and each.sense_id in (None, sense.pk)
        ]
        face = max(same or own, key=lambda entry: (entry.form == head, entry in own))
        if main and main.gloss == clean_gloss(gloss):
            face = main
        elif not same and _storable(gloss):
            self.reglossed.append((sense, face, gloss))
        if not main:
            sense.main_id = face.pk

    def follow(self, sense: Sense, typed: Sequence[Entry]) -> None:
        """A form belongs to a sense in every language, or in none."""
        own = self.by_sense[sense.pk]
        gloss = sense.other_meanings.get(self.language, {}).get("gloss")
        for original in (each for each in typed if own and each.language != self.language):
            same = self.project.entries.filter(sense=sense, form=original.form, language=self.language)
            if original.decision == Status.REJECTED:
                same.update(decision=Status.REJECTED, status=Status.REJECTED)
                continue
            same.filter(decision=Status.REJECTED).update(decision="", status=F("speakers_status"))
            if all(each.form != original.form for each in own):
                named = max(own, key=lambda each: each.definition == gloss)
                self.add(sense, named.definition, [original])

    def add(self, sense: Sense, gloss: str, originals: Sequence[Entry]) -> None:
        """Each follows its original if that is withdrawn. A pair that another sense holds stays there."""
        for original in originals if _storable(gloss) else ():
            if (pair := (original.form, clean_gloss(gloss))) in self.pinned:
                continue
            entry = self.by_pair.get(pair) or Entry(
                project=self.project,
                form=pair[0],
                gloss=pair[1],
                language=self.language,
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
