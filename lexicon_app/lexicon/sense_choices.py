"""The senses that are offered for a word."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet

from induction.translations import clean_gloss
from lexicon_app.lexicon.entries import entries_of_word
from lexicon_app.lexicon.summaries import in_dictionary, sense_order
from lexicon_app.models import Entry, Project, Sense
from lexicon_app.storage.search import fold, matching

_MOST = 8


class SenseChoice(NamedTuple):
    sense: UUID | None  # none for a new one
    gloss: str
    headword: str = ""
    note: str = "new sense"


def sense_choices(project: Project, *, form: str, gloss: str = "") -> list[SenseChoice]:
    """The form's own senses that begin with what was typed, a new one, and then other lexemes' senses.

    The first is taken by Enter, so a gloss that was typed in full never becomes a longer one.
    """
    entries = in_dictionary(project.entries.filter(replaced_by=None)).exclude(status=Entry.Status.REJECTED)
    senses = project.senses.exclude(face=None).exclude(status=Entry.Status.REJECTED).select_related("lexeme")
    of_word = entries_of_word(project, form)
    upheld = of_word.exclude(status=Entry.Status.REJECTED)
    own = sorted(senses.filter(pk__in=upheld.values("sense")), key=sense_order)
    if not (wanted := clean_gloss(gloss)):
        return list(map(_choice, own))
    exact = [_choice(sense) for sense in own if clean_gloss(sense.gloss) == wanted]
    exact = exact or [_unlisted(project, of_word, form, gloss)]
    longer = [_choice(sense) for sense in own if fold(sense.gloss).startswith(fold(gloss))]
    others = senses.filter(pk__in=entries.filter(matching(gloss, Entry)).values("sense"))
    others = others.exclude(pk__in=[sense.pk for sense in own]).order_by(
        F("rank").asc(nulls_first=True), "id"
    )
    likeliest = sorted(others[:200], key=lambda sense: clean_gloss(sense.gloss) != wanted)
    return [*dict.fromkeys([*exact, *longer, *map(_choice, likeliest)])][:_MOST]


def _unlisted(project: Project, of_word: QuerySet[Entry], form: str, gloss: str) -> SenseChoice:
    """A gloss that none of the word's senses has is new, unless it was rejected."""
    entries = project.entries.in_use().filter(Q(pk__in=of_word) | Q(form=form), withdrawn=False)
    rejected = entries.filter(Q(status=Entry.Status.REJECTED) | Q(sense__status=Entry.Status.REJECTED))
    if rejected.filter(gloss=clean_gloss(gloss)).exists():
        return SenseChoice(None, gloss, note="rejected")
    return SenseChoice(None, gloss)


def _choice(sense: Sense) -> SenseChoice:
    judged = sense.status != Entry.Status.UNJUDGED
    standing = sense.status if judged else "known" if sense.known else "unconfirmed"
    note = ", ".join(filter(None, [sense.part_of_speech, standing]))
    return SenseChoice(sense.uuid, sense.gloss, sense.lexeme.form, note)
