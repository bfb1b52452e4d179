"""Choosing entries, and dealing them to speakers."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.models import Card, Session, Speaker
from lexicon_app.errors import UserError
from lexicon_app.lexicon.selection import select_entries, select_senses
from lexicon_app.models import Alteration, Entry, Lexeme, Project, Utterance
from lexicon_app.storage import bulk

SELECTIONS = {
    "top": "The best senses",
    "sample": "A sample of senses across all ranks",
    "pairs": "The best ranked pairs, as in the papers",
    "pair_sample": "A sample of pairs across all ranks",
}
OF_SENSES = ("top", "sample")
DEFAULT_SIZE = 100
LARGEST = 5000
_DEALING = ("name", "speakers", "overlap", "group")
_LOOKED_AT = 2000  # translations, for capitals


def choose_entries(
    project: Project,
    *,
    selection: str = "top",
    size: int = DEFAULT_SIZE,
    include_judged: bool = False,
    include_names: bool = False,
    **filters: Any,
) -> list[Entry]:
    """One for each sense or pair that the lexicon's `filters` allow, and that is neither known nor settled.

    By default, none that is judged or in an open session, no sense of a name, and no run's meaning for
    a word in a list with glosses.
    """
    dealt = Card.objects.filter(session__closed=None, session__catch_all=False, taken_back=False)
    with_glosses = project.known_words.exclude(gloss="").values("word_list")
    glossed = project.known_words.filter(word_list__in=with_glosses).values("form")
    rows: QuerySet[Any]
    if selection in OF_SENSES:
        rows = select_senses(project, **filters).filter(face__decision="").values_list("face", flat=True)
        dealt = dealt.filter(entry__sense=OuterRef("pk"), entry__replaced_by=None)
        listed = (Q(lexeme__form__in=glossed) | Q(face__form__in=glossed)) & Q(face__held=False)
        if not include_names and filters.get("kind") not in ("names", "loans"):
            rows = rows.exclude(_names(project))
    else:
        rows = select_entries(project, **filters).filter(decision="").values_list("pk", flat=True)
        dealt = dealt.filter(entry=OuterRef("pk"))
        listed = (Q(form__in=glossed) | Q(sense__known=True)) & Q(held=False)
    if filters.get("kind") != "known":
        rows = rows.filter(known=False)
    if filters.get("kind") not in ("known", "unlisted") and filters.get("status") not in Entry.Status.values:
        rows = rows.exclude(listed)
    if not include_judged:
        rows = rows.filter(~Exists(dealt))
        if filters.get("status") not in Entry.Status.values:
            rows = rows.filter(status=Entry.Status.UNJUDGED)
    ids = _sample(list(rows), size) if selection.endswith("sample") else list(rows[:size])
    entries = project.entries.in_bulk(ids)
    return [entries[id] for id in ids if id in entries]


def names_left_out(project: Project, plan: dict[str, Any]) -> int:
    """The senses that this plan would take, were they not taken for names."""
    asked = plan.get("include_names") or plan.get("kind") in ("names", "loans")
    if asked or plan.get("selection", "top") not in OF_SENSES:
        return 0
    choosing = {name: value for name, value in plan.items() if name not in _DEALING}
    choosing["include_names"] = True
    faces = choose_entries(project, **choosing)
    return select_senses(project).filter(_names(project), face__in=faces).count()


def _names(project: Project) -> Q:
    """Where translations have no capitals, the model cannot tell a name from a local word copied out."""
    translations = Utterance.objects.visible(project).exclude(translation="").values_list("translation")
    if any(text != text.lower() for (text,) in translations[:_LOOKED_AT]):
        return Q(lexeme__kind=Lexeme.Kind.NAME)
    marked = Alteration.objects.filter(lexeme=OuterRef("lexeme"), field="kind", change__undone=False)
    return Q(Exists(marked), lexeme__kind=Lexeme.Kind.NAME)


def _sample(ids: list[int], size: int) -> list[int]:
    """One from each of `size` equal bands of ranks."""
    size = min(size, len(ids))
    return [
        random.choice(ids[band * len(ids) // size : (band + 1) * len(ids) // size]) for band in range(size)
    ]


@transaction.atomic
def plan_session(project: Project, *, selection: str = "top", **plan: Any) -> Session:
    """`plan` holds the arguments of `choose_entries` and of `create_session`."""
    project.lock()  # so that two at once do not choose the same entries
    dealing = {name: plan.pop(name) for name in _DEALING if name in plan}
    entries = choose_entries(project, selection=selection, **plan)
    return create_session(project, entries=entries, of_senses=selection in OF_SENSES, **dealing)


def create_session(
    project: Project,
    *,
    entries: Iterable[Entry],
    name: str = "",
    speakers: Sequence[Speaker] = (),
    overlap: float | None = None,
    group: bool = False,
    of_senses: bool = False,
) -> Session:
    """A session on any entries, shuffled so that their order says nothing of rank or run.

    With no speakers it is open to all, also to those who join later. Without `overlap` everyone judges
    every entry; with it the entries are shared out, and that fraction of them goes to two speakers.
    """
    unique = {entry.pk: entry for entry in entries}
    speakers = list(dict.fromkeys(speakers))
    _check(project, list(unique.values()), speakers, overlap)
    cards = list(_deal(random.sample(list(unique), len(unique)), speakers, overlap))
    random.shuffle(cards)  # spreads those that are judged twice through the deck
    with transaction.atomic():
        name = name or f"Session {project.sessions.count() + 1}"
        session = project.sessions.create(name=name, group=group, of_senses=of_senses, size=len(unique))
        bulk.insert(Card, ["session", "entry", "speaker"], ((session.pk, *card) for card in cards))
    return session


@transaction.atomic
def close_session(session: Session) -> None:
    """For good: verdicts that arrive from now on are flagged late, which fixes the session's snapshot."""
    session.project.lock()
    Session.objects.filter(pk=session.pk, closed=None).update(closed=timezone.now())
    session.refresh_from_db()


def _check(project: Project, entries: list[Entry], speakers: list[Speaker], overlap: float | None) -> None:
    if not entries:
        raise UserError(
            "There are no entries to judge. Either no run has finished, or every one that matches is known, "
            "settled, judged, a name or in an open session."
        )
    if len(entries) > LARGEST:
        raise UserError(f"A session can have at most {LARGEST:,} entries.")
    if {entry.project_id for entry in entries} | {speaker.project_id for speaker in speakers} != {project.pk}:
        raise UserError("A session takes only this project's entries and speakers.")
    if any(speaker.withdrawn for speaker in speakers):
        raise UserError("A speaker who has withdrawn cannot be in a session.")
    if overlap is not None and not speakers:
        raise UserError("Choose the speakers to share the entries between.")
    if overlap and len(speakers) < 2:
        raise UserError("Choose at least two speakers to have entries judged twice.")


def _deal(
    entries: list[int], speakers: list[Speaker], overlap: float | None
) -> Iterator[tuple[int, int | None]]:
    ids = [speaker.pk for speaker in speakers]
    if overlap is None:
        everyone: Sequence[int | None] = ids or [None]
        yield from ((entry, speaker) for entry in entries for speaker in everyone)
        return
    twice = round(overlap * len(entries))
    for place, entry in enumerate(entries):
        lap, first = divmod(place, len(ids))
        yield entry, ids[first]
        if place < twice:
            # The partner moves on each lap, so that every pair of speakers shares some entries.
            yield entry, ids[(first + 1 + lap % (len(ids) - 1)) % len(ids)]
