from typing import Any

from django import template

from lexicon_app.lexicon.confidence import outlook
from lexicon_app.models import Project, Run

register = template.Library()


@register.inclusion_tag("runs/overview.html")
def overview(project: Project) -> dict[str, Any]:
    return {
        "project": project,
        "sentences": sum(project.corpora.filter(withdrawn=False).values_list("size", flat=True)),
        "waiting": project.uploads.exists(),
        "runs": project.runs.filter(kind=Run.Kind.LEXICON).defer("trace")[:30],
        "outlook": outlook(project) if project.current_run_id else None,
    }
