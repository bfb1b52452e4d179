"""Recording what a person does to the dictionary, undoing it, and putting it into words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from lexicon_app.errors import UserError
from lexicon_app.lexicon.latecomers import following_their_forms
from lexicon_app.lexicon.other_meanings import flattened
from lexicon_app.lexicon.ranks import rank_entries
from lexicon_app.lexicon.summaries import in_dictionary, sum_up_entries
from lexicon_app.models import Alteration, Change, Entry, Lexeme, Project, Sense, Spelling, Utterance
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.projects.follow_ups import changing
from lexicon_app.signals import change_undone, evidence_changed, lexicon_edited
from lexicon_app.storage.search import fold
from lexicon_app.web.language_names import language_name

_SUBJECTS: dict[str, Any] = {"lexeme": Lexeme, "sense": Sense, "entry": Entry}
_DECISION_OF = {status: decision for decision, status in STATUS_OF.items()}
_NAMED_FIELDS = {
    "stem": "stem",
    "homonym": "homonym number",
    "kind": "kind",
    "definition": "definition",
    "part_of_speech": "part of speech",
}
_MOST_DETAILS = 6
# A spelling's alteration is named for the kind of spelling that it replaced.
_SPELLINGS = {
    "typed_spelling": {"typed": True, "predicted": False},
    "predicted_spelling": {"typed": False, "predicted": True},
    "attested_spelling": {"typed": False, "predicted": False},
}
# Alterations that change nothing, and say which choice for a word made those before them.
MARKS = CHOSEN, EVERYWHERE, TAKEN_BACK = "chosen", "chosen_everywhere", "taken_back"


class Edit:
    """Every write that a person makes goes through here, so that it has a history and can be undone."""

    def __init__(self, project: Project, note: str) -> None:
        self.project, self.note = project, note
        self.alterations: list[Alteration] = []
        self.change: Change | None = None  # once it is over, unless it changed nothing

    def set(self, rows: Model | QuerySet[Any], **values: Any) -> None:
        chosen = type(rows)._default_manager.filter(pk=rows.pk) if isinstance(rows, Model) else rows
        meta = chosen.model._meta
        paths = [f"{name}__uuid" if meta.get_field(name).is_relation else name for name in values]
        before = list(chosen.values_list("pk", *paths))
        for id, *old in before:
            for name, was, now in zip(values, map(_stored, old), map(_stored, values.values()), strict=True):
                if was != now or self.note:  # a reason is worth keeping by itself
                    subject = {f"{meta.model_name}_id": id}
                    self.alterations.append(Alteration(**subject, field=name, before=was, after=now))
        chosen.update(**values)

    def revert(self, alteration: Alteration) -> None:
        """Gives one field its earlier value, unless it has had another since."""
        row, name = _subject(alteration), alteration.field
        if [_stored(getattr(each, name)) for each in row.all()] == [alteration.after]:
            self.set(row, **{name: _earlier(self.project, alteration)})

    def spell(self, form: str, text: str) -> None:
        """Each lexeme with this form has it in its history, since they share the spelling."""
        old = self.project.spellings.filter(form=form).first()
        if (old.text, old.typed) == (text, True) if old else not text:
            return
        kind = "typed" if not old or old.typed else "predicted" if old.predicted else "attested"
        # On its oldest entry, since a later one may be a judge's, and go with them.
        entries = in_dictionary(self.project.entries.filter(form=form)).order_by("-id")
        self.alterations += [
            Alteration(entry_id=id, field=f"{kind}_spelling", before=old.text if old else "", after=text)
            for id in dict(entries.values_list("sense__lexeme", "pk")).values()
        ]
        _store_spelling(self.project, form, text, "typed_spelling")

    def remove_part_of_speech(self, sense: Sense) -> None:
        """One that a word list gives is not stored, so only the history can say that it was removed."""
        self.alterations.append(Alteration(sense=sense, field="part_of_speech", before="", after=""))

    def choose_examples(self, sense: Sense, utterances: Iterable[Utterance], *, chosen: bool) -> None:
        had = set(sense.examples.all())
        for utterance in utterances:
            if (utterance in had) != chosen:
                values = {"field": "example", "before": not chosen, "after": chosen}
                self.alterations.append(Alteration(sense=sense, utterance=utterance, **values))
                _store_example(sense, utterance, chosen)

    def hold(self, senses: Iterable[Sense] | QuerySet[Sense]) -> None:
        """Keeps these senses' forms together, whatever later runs propose."""
        self.set(in_dictionary(Entry.objects.filter(sense__in=senses, held=False)), held=True)


@contextmanager
def editing(project: Project, user: Any, action: Change.Action, note: str = "") -> Iterator[Edit]:
    with transaction.atomic():
        project.lock()
        edit = Edit(project, note)
        yield edit
        if edit.alterations:
            edit.change = project.changes.create(user=user, action=action, note=note)
            for alteration in edit.alterations:
                alteration.change = edit.change
            Alteration.objects.bulk_create(edit.alterations)
            edit.change.lexemes.set(_sum_up(edit.change))
            lexicon_edited.send(Change, project=project, change=edit.change)
            if any(each.field == "withdrawn" for each in edit.alterations):
                evidence_changed.send(Project, project=project)


def undo(change: Change) -> None:
    """Undoing twice is undoing once."""
    with changing(change.project):
        _undo(change.project, change)


def _undo(project: Project, change: Change) -> None:
    change.refresh_from_db()
    if change.undone:
        return
    if change.language:
        raise UserError(f"That can be undone only while the models use {language_name(change.language)}.")
    later = project.changes.filter(pk__gt=change.pk, undone=False, lexemes__in=change.lexemes.all())
    if not change.reversible or later.exists():
        raise UserError("That cannot be undone, because the lexeme was changed again afterwards.")
    with following_their_forms(change):
        for alteration in change.alterations.order_by("-id"):
            _restore(project, alteration)
        change.undone = True
        change.save(update_fields=["undone"])
        change_undone.send(Change, change=change)
        _sum_up(change)
    if change.alterations.filter(field__in=["withdrawn", "replaced_by"]).exists():
        evidence_changed.send(Project, project=project)


def _stored(value: Any) -> Any:
    value = getattr(value, "uuid", value)
    return value if value is None or isinstance(value, bool | int | dict) else str(value)


def work_on_entries() -> QuerySet[Alteration]:
    """A spelling is of a form, whichever of its entries bears the record."""
    return Alteration.objects.exclude(field__in=_SPELLINGS)


def erase_spelling(spelling: Spelling) -> None:
    """From the history too. The form gets back the spelling that it had before."""
    project, form, text = spelling.project, spelling.form, spelling.text
    history = Alteration.objects.filter(entry__project=project, entry__form=form, field__in=_SPELLINGS)
    first = history.filter(after=text).first()
    _store_spelling(project, form, str(first.before) if first else "", first.field if first else "")
    naming = history.filter(Q(before=text) | Q(after=text))
    changes = list(naming.values_list("change", flat=True))
    naming.delete()
    project.changes.filter(pk__in=changes, alterations=None).delete()


def _store_spelling(project: Project, form: str, text: str, kind: str) -> None:
    project.spellings.filter(form=form).delete()
    if text:
        project.spellings.create(form=form, text=text, search_key=fold(text), **_SPELLINGS[kind])


def _store_example(sense: Sense, utterance: Utterance, chosen: bool) -> None:
    (sense.examples.add if chosen else sense.examples.remove)(utterance)


def _restore(project: Project, alteration: Alteration) -> None:
    if alteration.field in _SPELLINGS and alteration.entry:
        _store_spelling(project, alteration.entry.form, str(alteration.before), alteration.field)
    elif alteration.sense and alteration.utterance:
        _store_example(alteration.sense, alteration.utterance, bool(alteration.before))
    elif alteration.field not in MARKS:
        _subject(alteration).update(**{alteration.field: _earlier(project, alteration)})


def _subject(alteration: Alteration) -> QuerySet[Any]:
    name = next(name for name in _SUBJECTS if getattr(alteration, f"{name}_id"))
    return _SUBJECTS[name].objects.filter(pk=getattr(alteration, f"{name}_id"))


def _earlier(project: Project, alteration: Alteration) -> Any:
    model, value = _subject(alteration).model, alteration.before
    if (field := model._meta.get_field(alteration.field)).is_relation and value:
        value = field.related_model.objects.filter(project=project, uuid=value).first()
        if not value and not field.null:
            raise UserError("That cannot be undone, because part of it has been erased.")
    return value


def _sum_up(change: Change) -> set[int]:
    """Brings all that the change touched up to date, and returns the lexemes."""
    project, altered = change.project, change.alterations
    entries = Entry.objects.filter(pk__in=altered.values("entry"))
    ids = set(entries.values_list("pk", flat=True))
    rank_entries(project, ids | set(entries.exclude(replaced_by=None).values_list("replaced_by", flat=True)))

    def left(field: str) -> list[Any]:
        moves = altered.filter(field=field).values_list("before", "after")
        return list({uuid for move in moves for uuid in move if uuid})

    lexemes = {
        *altered.exclude(lexeme=None).values_list("lexeme", flat=True),
        *altered.exclude(sense=None).values_list("sense__lexeme", flat=True),
        *project.senses.filter(uuid__in=left("sense")).values_list("lexeme", flat=True),
        *project.lexemes.filter(uuid__in=left("lexeme")).values_list("pk", flat=True),
    }
    sum_up_entries(project, ids, lexemes)
    return lexemes | set(entries.exclude(sense=None).values_list("sense__lexeme", flat=True))


class Step(NamedTuple):
    change: Change
    details: list[str]
    undoable: int  # how many lexemes an undo would change; 0 unless this is the last that stands


def history(lexeme: Lexeme, limit: int = 30) -> list[Step]:
    """The newest first. A change to many lexemes tells only of this one."""
    changes = list(lexeme.changes.select_related("user")[:limit])
    alterations = Alteration.objects.filter(change__in=changes).select_related(
        "entry__replaced_by", "entry__sense", "sense__face"
    )
    details: dict[int, list[str]] = {change.pk: [] for change in changes}
    corrections = {
        (each.change_id, uuid)
        for each in alterations
        if each.entry and each.field == "replaced_by" and each.after
        for uuid in (each.after, str(each.entry.uuid))
    }
    shown = set(Entry.objects.filter(sense__lexeme=lexeme, withdrawn=False).values_list("form", flat=True))
    for alteration in alterations:
        sense = alteration.entry.sense if alteration.entry else alteration.sense
        own = lexeme.pk in (alteration.lexeme_id, sense and sense.lexeme_id)
        if alteration.entry and alteration.field == "sense" and not alteration.before:
            wanted = own and (alteration.change_id, str(alteration.entry.uuid)) not in corrections
        elif alteration.field == "citation":
            wanted = own and alteration.after in shown
        elif own and alteration.field == "stem" and not _is_shown(alteration.after, lexeme, shown):
            details[alteration.change_id].append("Set the stem")
            continue
        else:
            wanted = own or alteration.field in ("sense", "lexeme")
        if wanted and (words := _in_words(alteration)):
            details[alteration.change_id].append(words)
    last = next((change for change in changes if not change.undone), None)
    undoable = last.lexemes.count() if last and last.reversible and not last.language else 0
    return [
        Step(change, [*dict.fromkeys(details[change.pk])][:_MOST_DETAILS], undoable if change == last else 0)
        for change in changes
    ]


def _is_shown(stem: Any, lexeme: Lexeme, forms: Iterable[str]) -> bool:
    """Any other may be that of a headword that was withdrawn."""
    return any(stem in form for form in [lexeme.shown_stem, *forms])


def _in_words(alteration: Alteration) -> str:
    """Nothing of a withdrawn entry."""
    field, after = alteration.field, alteration.after
    entry = alteration.entry or (alteration.sense and alteration.sense.face)
    if not alteration.lexeme_id and (not entry or entry.withdrawn):
        return ""
    if field in _NAMED_FIELDS:
        return (
            f"Set the {_NAMED_FIELDS[field]} to “{after}”" if after else f"Removed the {_NAMED_FIELDS[field]}"
        )
    if field == "other_meanings":
        was, now = flattened(alteration.before or {}), flattened(after or {})
        return "; ".join(
            f"Set the {language_name(tag)} {part} to “{text}”"
            if text
            else f"Removed the {language_name(tag)} {part}"
            for (tag, part), text in now.items()
            if text != was.get((tag, part))
        )
    if field in _SPELLINGS and entry:
        return f"Spelt {entry.form} as “{after}”" if after else f"Removed the spelling of {entry.form}"
    if field == "example":
        return f"Chose an example of {entry}" if after else f"Dropped an example of {entry}"
    if field == "decision":
        return f"Settled as {_DECISION_OF[after]}: {entry}" if after in _DECISION_OF else f"Reopened {entry}"
    if field == "replaced_by" and after and alteration.entry:
        successor = alteration.entry.replaced_by
        named = successor and str(successor.uuid) == after and not successor.withdrawn
        return f"Corrected {entry} to {successor}" if named else f"Corrected {entry}"
    if field in ("sense", "lexeme"):
        return f"{'Removed' if not after else 'Moved' if alteration.before else 'Added'} {entry}"
    if field in (EVERYWHERE, TAKEN_BACK):
        return f"Chose {entry} everywhere" if field == EVERYWHERE else f"Took back the choice of {entry}"
    if field == "citation":
        return f"Made {after} the headword"
    return "Changed the gloss's capitals or punctuation" if field == "wording" else ""
