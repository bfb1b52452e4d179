"""Choosing lexemes, senses and ranked pairs, for pages, the API, sessions and exports."""

import uuid
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from induction.translations import clean_gloss
from lexicon_app.lexicon.confidence import lexeme_outlook, outlook
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Attestation, Entry, KnownWord, Lexeme, Project, Sense
from lexicon_app.models.entries import IN_USE, LIKELY_LOAN, RARITY, EntryQuerySet
from lexicon_app.storage.search import fold, matching
from lexicon_app.web.language_names import language_name
from lexicon_app.web.problems import Absent

STATUSES = {
    "all": "Any status",
    "kept": "All but rejected",
    **{status.value: status.label for status in Entry.Status},
}
KINDS = {
    "all": "New and known",
    "new": "New headwords",
    "unlisted": "Senses in no word list",
    "known": "Known senses",
    "names": "Names",
    "loans": "Names and loans",
    "native": "Without names and loans",
}
ORDERS = {"rank": "Best first", "form": "By form", "gloss": "By gloss", "frequency": "Commonest first"}

_LISTED = Entry.objects.filter(IN_USE, known=True, replaced_by=None)
# A sense is also known from a glossed text, and FLEx may still lack that.
_LISTED_SENSE = Q(Exists(_LISTED.filter(sense=OuterRef("pk"))))
_SENSE_KINDS = {"unlisted": ~_LISTED_SENSE, "known": Q(known=True)}
_LEXEME_KINDS = {
    "new": Q(known=False),
    "names": Q(kind="name"),
    "loans": ~Q(kind=""),
    "native": Q(kind=""),
}
# A pair in a known sense is only an inflection of what is listed.
_LISTED_PAIR = Q(known=True) | Q(Exists(_LISTED.filter(sense=OuterRef("sense"))))
_LISTED_FORM = Q(Exists(KnownWord.objects.filter(project=OuterRef("project"), form=OuterRef("form"))))
_ENTRY_KINDS = {
    "new": ~_LISTED_FORM & ~Q(sense__lexeme__known=True),
    "unlisted": ~_LISTED_PAIR,
    "known": Q(known=True) | Q(sense__known=True),
    "names": Q(sense__lexeme__kind="name"),
    "loans": Q(loan__gte=LIKELY_LOAN),
    "native": Q(loan__lt=LIKELY_LOAN) | Q(loan=None),
}
_MOST_SPELT = 2000  # forms whose spelling matches a search


def select_lexemes(project: Project, *, order: str = "", **filters: Any) -> QuerySet[Lexeme]:
    """Those with a sense that the filters of `select_senses` allow."""
    lexemes = project.lexemes.filter(_of_lexeme(project, **filters), shown=True)
    if of_sense := _of_sense(project, **filters):
        lexemes = lexemes.filter(
            Exists(Sense.objects.filter(of_sense, face__isnull=False, lexeme=OuterRef("pk")))
        )
    return _ordered(lexemes, order)


def kept_lexemes(project: Project) -> QuerySet[Lexeme]:
    """Those with a sense that is not rejected, in no order."""
    return project.lexemes.filter(shown=True).exclude(status=Entry.Status.REJECTED)


def select_senses(project: Project, **filters: Any) -> QuerySet[Sense]:
    """Best first. The filters are those of `select_entries`, where `text` is a corpus's id."""
    senses = project.senses.filter(_of_sense(project, **filters), face__isnull=False)
    if of_lexeme := _of_lexeme(project, **filters):
        senses = senses.filter(lexeme__in=project.lexemes.filter(of_lexeme))
    return _ordered(senses, "rank")


def select_entries(
    project: Project,
    *,
    q: str = "",
    exact: bool = False,
    status: str = "",
    kind: str = "",
    min_confidence: float | None = None,
    text: int | None = None,
    order: str = "",
) -> EntryQuerySet:
    entries = project.entries.listed().with_spelling().filter(_status(status), _ENTRY_KINDS.get(kind, Q()))
    if q:
        entries = entries.filter(_search(project, q, exact))
    if text:
        entries = entries.filter(Exists(Attestation.objects.filter(entry=OuterRef("pk"), corpus=text)))
    if min_confidence:
        entries = entries.filter(_confident(outlook(project).calibration.invert(min_confidence)))
    return _ordered(entries, order)


def entry_or_404(project: Project, entry_uuid: uuid.UUID) -> Entry:
    return get_object_or_404(project.entries, uuid=entry_uuid, withdrawn=False)


def lexeme_of(entry: Entry) -> Lexeme | None:
    shown = in_dictionary(Entry.objects.filter(pk=entry.pk, sense__face__isnull=False))
    return Lexeme.objects.filter(senses__entries__in=shown).first()


def lexeme_or_404(project: Project, lexeme_uuid: uuid.UUID) -> Lexeme:
    lexeme = get_object_or_404(project.lexemes, uuid=lexeme_uuid)
    if not lexeme.shown:
        raise _absence(lexeme)
    return lexeme


def successor_or_404(project: Project, lexeme_uuid: uuid.UUID) -> Lexeme:
    """The lexeme, or the one that it was merged into."""
    lexeme = get_object_or_404(project.lexemes, uuid=lexeme_uuid)
    if not lexeme.shown:
        lexeme = project.lexemes.filter(pk=lexeme.merged_into_id or 0).first() or lexeme
    if not lexeme.shown:
        raise _absence(lexeme)
    return lexeme


def _absence(lexeme: Lexeme) -> Http404:
    """Nothing is said of one that was withdrawn."""
    own = Q(sense__lexeme=lexeme) | Q(form=lexeme.citation)  # what nobody worked on has left its sense
    if entry := lexeme.project.entries.filter(own, ~IN_USE, withdrawn=False).first():
        language = language_name(entry.language)
        return Absent(f"This word’s meaning is in {language}, and set aside until the models use that again.")
    return Http404()


def _of_lexeme(project: Project, *, q: str = "", exact: bool = False, kind: str = "", **_: Any) -> Q:
    condition = _LEXEME_KINDS.get(kind, Q())
    if q:
        found = in_dictionary(project.entries.filter(_search(project, q, exact), replaced_by=None))
        # A rejected form has left its sense, whereas a rejected sense is still listed.
        found = found.filter(~Q(status=Entry.Status.REJECTED) | Q(sense__status=Entry.Status.REJECTED))
        condition &= Q(pk__in=found.values("sense__lexeme"))
    return condition


def _of_sense(
    project: Project,
    *,
    status: str = "",
    kind: str = "",
    min_confidence: float | None = None,
    text: int | None = None,
    **_: Any,
) -> Q:
    condition = _status(status) & _SENSE_KINDS.get(kind, Q())
    if min_confidence:
        condition &= _confident(lexeme_outlook(project).calibration.invert(min_confidence))
    if text:
        attested = Attestation.objects.filter(
            corpus=text, corpus__withdrawn=False, entry__sense=OuterRef("pk")
        )
        condition &= Q(Exists(attested))
    return condition


def _status(status: str) -> Q:
    if status == "kept":
        return ~Q(status=Entry.Status.REJECTED)
    return Q(status=status) if status in Entry.Status.values else Q()


def _confident(lowest: float) -> Q:
    """A speaker's confirmation outweighs the model's doubt."""
    return Q(confidence__gte=lowest) | Q(status=Entry.Status.CONFIRMED)


def _search(project: Project, query: str, exact: bool) -> Q:
    """Of entries, in the form, the gloss or the community's spelling."""
    found = matching(query, Entry, exact_in=("form", "gloss") if exact else None)
    query = query.replace("\0", "")
    spelt = project.spellings.filter(search_key__contains=fold(query))
    if exact:
        spelt = spelt.filter(text__icontains=query.strip())
    forms = list(spelt.values_list("form", flat=True)[:_MOST_SPELT])
    if (cleaned := clean_gloss(query)) and cleaned != query.lower():  # an apostrophe or a hyphen
        found |= matching(cleaned, Entry, exact_in=("form", "gloss") if exact else None)
    return found | Q(form__in=forms) if forms else found


def _ordered(rows: Any, order: str) -> Any:
    if order == "frequency":
        return rows.order_by(RARITY.asc(nulls_last=True), "id")
    return rows.order_by(order if order in ("form", "gloss") else F("rank").asc(nulls_last=True), "id")
