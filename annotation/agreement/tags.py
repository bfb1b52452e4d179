from typing import Any

from django import template

from annotation.agreement.figures import agreement, figures
from annotation.agreement.pooling import precision_table
from annotation.models import Session
from lexicon_app.models import Comparison, Project

register = template.Library()


@register.inclusion_tag("agreement/session.html")
def session_agreement(project: Project, session: Session) -> dict[str, Any]:
    snapshot = agreement(project, session, at_closing=True) if session.closed else None
    return {"project": project, "session": session, "figures": snapshot and figures(snapshot)}


@register.inclusion_tag("agreement/pooled.html")
def pooled_precision(comparison: Comparison) -> dict[str, Any]:
    return precision_table(comparison)


@register.filter
def coefficient(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}".replace("-", "−")
