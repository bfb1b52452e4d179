"""The entries that one speaker's corrections alone made. They are the speaker's until they are taken up."""

from itertools import takewhile

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Judgment, Speaker
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.history import work_on_entries
from lexicon_app.lexicon.ranks import rank_entries
from lexicon_app.models import Alteration, Entry, Project, Spelling


def adopted_corrections(speaker: Speaker) -> QuerySet[Entry]:
    """Those that others or a run took up, with the other forms that were given their meaning by that."""
    judged = Judgment.objects.exclude(speaker=speaker).filter(entry=OuterRef("pk"))
    own = (
        _made_by(speaker)
        .filter(
            Q(Exists(judged))
            | Q(Exists(work_on_entries().filter(entry=OuterRef("pk"))))
            | Q(proposed_forms__isnull=False)
            | Q(proposals__isnull=False)
        )
        .distinct()
    )
    ids = {id for entry in own.select_related("corrects") for id in (entry.pk, *_reglossed_with(entry))}
    return speaker.project.entries.filter(pk__in=ids)


def adopted_spellings(speaker: Speaker) -> list[Spelling]:
    """Those that a linguist took from what this speaker alone typed."""
    typed = Judgment.objects.filter(entry__project=speaker.project).exclude(corrected_form="")
    theirs = _spelt(typed.filter(speaker=speaker)) - _spelt(typed.exclude(speaker=speaker).standing())
    spellings = speaker.project.spellings.filter(typed=True)
    return [spelling for spelling in spellings if (spelling.form, spelling.text) in theirs]


def _spelt(judgments: QuerySet[Judgment]) -> set[tuple[str, str]]:
    rows = judgments.values_list("entry__form", "entry__replaced_by__form", "corrected_form")
    return {(form, clean(text)) for *forms, text in rows for form in forms}


def private_corrections(speaker: Speaker) -> QuerySet[Entry]:
    """The others, unless a word list or a glossed text has them too."""
    own = _made_by(speaker).filter(known=False, glossed=False, attestations=None)
    return own.exclude(pk__in=adopted_corrections(speaker).values("pk"))


def fall_back(project: Project, erased: QuerySet[Entry]) -> list[int]:
    """What these corrections replaced goes back to its correction before them, if it had one.

    Returns the entries that are affected.
    """
    ids = list(Entry.objects.filter(replaced_by__in=erased).values_list("pk", flat=True))
    Entry.objects.filter(pk__in=ids).update(replaced_by=None)
    left = project.entries.exclude(withdrawn=True, corrects=None)  # one that was erased may stay, hidden
    steps = Alteration.objects.filter(field="replaced_by", change__undone=False).order_by("-id")
    for id in list(ids):
        earlier = takewhile(bool, steps.filter(entry=id).values_list("before", flat=True))
        found = next(filter(None, (left.filter(uuid=str(uuid)).first() for uuid in earlier)), None)
        if found and (successor := found.replaced_by_id or found.pk) != id:
            Entry.objects.filter(Q(pk=id) | Q(replaced_by=id)).update(replaced_by=successor)
            ids.append(successor)
    rank_entries(project, set(ids))
    return ids


def _reglossed_with(correction: Entry) -> list[int]:
    """A meaning that is taken up is copied to each form of its sense, and to those that later runs add."""
    if not correction.corrects or correction.corrects.gloss == correction.gloss:
        return []
    taken_up = Q(alterations__change__in=correction.alterations.values("change"), corrects__isnull=False)
    added = Q(sense=correction.sense_id or 0, known=False, glossed=False)
    copies = Entry.objects.filter(
        taken_up | added, pk__gt=correction.pk, gloss=correction.gloss, suggestions=None
    )
    return list(copies.values_list("pk", flat=True))


def _made_by(speaker: Speaker) -> QuerySet[Entry]:
    others = Judgment.objects.exclude(speaker=speaker)
    return speaker.project.entries.filter(
        ~Exists(others.filter(correction=OuterRef("pk")).standing()),
        pk__in=speaker.judgments.values("correction"),
        corrects__isnull=False,
    )
