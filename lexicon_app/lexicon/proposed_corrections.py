"""Making a correction that a speaker proposed. It is of one sense, since their card showed no other."""

from typing import Any

from django.db.models import QuerySet

from lexicon_app.lexicon.deciding import settle
from lexicon_app.lexicon.editing import follow_correction, replace_entry, set_gloss
from lexicon_app.lexicon.history import Edit, editing
from lexicon_app.lexicon.identity import vacant_lexeme
from lexicon_app.lexicon.selection import lexeme_of
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Change, Entry, Lexeme, Sense

Status = Entry.Status


def correct_entry(entry: Entry, correction: Entry, *, user: Any) -> None:
    """The speaker's word and the linguist's together settle it."""
    with editing(entry.project, user, Change.Action.EDITED) as edit:
        correction = Entry.objects.get(pk=correction.pk)
        correction = correction.replaced_by or correction
        entry = Entry.objects.get(pk=entry.pk)
        if entry != correction and (lexeme := lexeme_of(entry)) and (sense := entry.sense):
            home = lexeme_of(correction)
            edit.hold([sense])
            # The sense has the form under each inflection of its gloss.
            twins = _with_form(lexeme, entry.form).filter(sense=sense).exclude(form=correction.form)
            for old in dict.fromkeys([entry, *twins]):
                replace_entry(edit, sense, old, correction.form, correction.definition)
            if correction.gloss != entry.gloss:
                set_gloss(edit, sense, correction, correction.definition)
            if lexeme.citation == entry.form != correction.form:
                _correct_headword(edit, lexeme, sense, correction.form, home)
        edit.set(correction, held=True)
        settle(edit, Entry.objects.filter(pk=correction.pk), Status.CONFIRMED)


def _correct_headword(edit: Edit, lexeme: Lexeme, sense: Sense, new: str, home: Lexeme | None) -> None:
    """While other senses have the old one, this sense leaves them. `home` is where the correction waited."""
    old, namesake = lexeme.citation, home if home and home.form == new else None
    others = _with_form(lexeme, old).exclude(status=Status.REJECTED).exclude(sense__status=Status.REJECTED)
    others = others.exclude(suggested=True, held=False, tokens=None, status=Status.UNJUDGED)  # in the inbox
    if not others.exists():
        if namesake:  # those that left before it come back
            left = Entry.objects.filter(sense__lexeme=namesake, form=old, replaced_by__form=new)
            edit.set(Sense.objects.filter(pk__in=list(left.values_list("sense", flat=True))), lexeme=lexeme)
        edit.set(lexeme, citation=new)
        follow_correction(edit, lexeme, old, new)
    elif home != lexeme:  # or else the correction is only another of its forms
        edit.hold(Sense.objects.filter(pk__in=others.values("sense")))
        apart = namesake or vacant_lexeme(edit.project, new)
        edit.set(apart, merged_into=None, kind=apart.kind or lexeme.kind)
        edit.set(sense, lexeme=apart)


def _with_form(lexeme: Lexeme, form: str) -> QuerySet[Entry]:
    entries = Entry.objects.filter(sense__lexeme=lexeme, form=form, replaced_by=None)
    return in_dictionary(entries).order_by("id")
