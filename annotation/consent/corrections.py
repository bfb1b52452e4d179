"""The entries that one speaker's corrections alone made. They are the speaker's until they are taken up."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Judgment, Speaker
from lexicon_app.models import Entry


def adopted_corrections(speaker: Speaker) -> QuerySet[Entry]:
    """Those that others or a run took up."""
    judged = Judgment.objects.exclude(speaker=speaker).filter(entry=OuterRef("pk"))
    return (
        _made_by(speaker)
        .filter(
            Q(Exists(judged))
            | Q(alterations__isnull=False)
            | Q(proposed_forms__isnull=False)
            | Q(proposals__isnull=False)
        )
        .distinct()
    )


def private_corrections(speaker: Speaker) -> QuerySet[Entry]:
    """The others, unless a word list or a glossed text has them too."""
    own = _made_by(speaker).filter(known=False, glossed=False, attestations=None)
    return own.exclude(pk__in=adopted_corrections(speaker).values("pk"))


def _made_by(speaker: Speaker) -> QuerySet[Entry]:
    others = Judgment.objects.exclude(speaker=speaker)
    return speaker.project.entries.filter(
        ~Exists(others.filter(correction=OuterRef("pk")).standing()),
        pk__in=speaker.judgments.values("correction"),
        corrects__isnull=False,
    )
