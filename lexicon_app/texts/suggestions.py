"""Which sentences are most worth cutting by hand."""

from django.db.models import Q

from lexicon_app.models import Parse, Project, Utterance
from lexicon_app.models.corpora import visible_in


def to_cut_next(project: Project, limit: int) -> list[Utterance]:
    """Those that the current run is least sure of, or the first ones while there is no run."""
    if not project.current_run_id:
        return list(
            Utterance.objects.visible(project).filter(Q(hand_cuts__isnull=True) | Q(cuts_outdated=True))[
                :limit
            ]
        )
    uncut = Q(utterance__hand_cuts__isnull=True) | Q(utterance__cuts_outdated=True)
    parses = Parse.objects.filter(visible_in(project, "utterance__"), uncut, run=project.current_run_id)
    return [parse.utterance for parse in parses.select_related("utterance").order_by("-doubt")[:limit]]
