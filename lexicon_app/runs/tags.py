from typing import Any

from django import template
from django.db.models import QuerySet

from lexicon_app.lexicon.confidence import confirmed_by_speakers, lexeme_outlook
from lexicon_app.models import Entry, Lexeme, Project, Run, Utterance
from lexicon_app.runs.workers.presence import worker_present
from lexicon_app.storage.cache import cached

register = template.Library()


@register.inclusion_tag("runs/overview.html")
def overview(project: Project) -> dict[str, Any]:
    runs = list(project.runs.filter(kind=Run.Kind.LEXICON).defer("trace")[:30])
    active = next((run for run in reversed(runs) if run.active), None)
    return {
        "active": active,
        "no_worker": active and not worker_present(),
        "failed": runs[0] if runs and runs[0].status == Run.Status.FAILED else None,
        "project": project,
        "sentences": _sentence_count(project),
        "waiting": project.uploads.exists(),
        "runs": runs,
        "outlook": lexeme_outlook(project) if project.current_run_id else None,
        "lexemes": _lexemes(project).count,
        "by_speakers": confirmed_by_speakers(project),
    }


@register.simple_tag
def project_size(project: Project) -> str:
    """As on its overview. A run's own figures are from before any editing or withdrawal."""
    return f"{_lexemes(project).count():,} lexemes from {_sentence_count(project):,} sentences"


def _lexemes(project: Project) -> QuerySet[Lexeme]:
    return project.lexemes.filter(shown=True).exclude(status=Entry.Status.REJECTED)


def _sentence_count(project: Project) -> int:
    return cached(project, "sentences", Utterance.objects.visible(project).count)
