"""The entries that one speaker's corrections alone made. They are the speaker's until they are taken up."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Judgment, Speaker
from lexicon_app.models import Entry


def adopted_corrections(speaker: Speaker) -> QuerySet[Entry]:
    """Those that others or a run took up, with the other forms that were given their meaning by that."""
    judged = Judgment.objects.exclude(speaker=speaker).filter(entry=OuterRef("pk"))
    own = (
        _made_by(speaker)
        .filter(
            Q(Exists(judged))
            | Q(alterations__isnull=False)
            | Q(proposed_forms__isnull=False)
            | Q(proposals__isnull=False)
        )
        .distinct()
    )
    ids = {id for entry in own.select_related("corrects") for id in (entry.pk, *_reglossed_with(entry))}
    return speaker.project.entries.filter(pk__in=ids)


def private_corrections(speaker: Speaker) -> QuerySet[Entry]:
    """The others, unless a word list or a glossed text has them too."""
    own = _made_by(speaker).filter(known=False, glossed=False, attestations=None)
    return own.exclude(pk__in=adopted_corrections(speaker).values("pk"))


def _reglossed_with(correction: Entry) -> list[int]:
    """A meaning that is taken up is copied to each form of its sense, as an entry of its own."""
    if not correction.corrects or correction.corrects.gloss == correction.gloss:
        return []
    copies = Entry.objects.filter(
        alterations__change__in=correction.alterations.values("change"),
        pk__gt=correction.pk,
        gloss=correction.gloss,
        corrects__isnull=False,
        suggestions=None,
    )
    return list(copies.values_list("pk", flat=True))


def _made_by(speaker: Speaker) -> QuerySet[Entry]:
    others = Judgment.objects.exclude(speaker=speaker)
    return speaker.project.entries.filter(
        ~Exists(others.filter(correction=OuterRef("pk")).standing()),
        pk__in=speaker.judgments.values("correction"),
        corrects__isnull=False,
    )
