from typing import Any

from django import template

from annotation.judging.judgments import for_display
from annotation.judging.progress import time_log
from annotation.models import Judgment, Speaker, Verdict
from lexicon_app.models import Entry, Project
from lexicon_app.storage.cache import cached
from lexicon_app.web.paging import page_of

register = template.Library()


@register.inclusion_tag("judging/entry_verdicts.html")
def entry_verdicts(project: Project, entry: Entry) -> dict[str, Any]:
    """All that speakers have said of an entry, with the form to settle it."""
    log = entry.judgments.filter(speaker__withdrawn=False).exclude(verdict=Verdict.UNDO).with_replaced()
    judgments: list[Any] = list(for_display(log))
    return {
        "project": project,
        "entry": entry,
        "verdicts": [judgment for judgment in judgments if not judgment.replaced],
        "undone": [judgment for judgment in judgments if judgment.replaced],
    }


@register.inclusion_tag("judging/verdicts.html")
def standing_verdicts(project: Project, entry: Entry) -> dict[str, Any]:
    standing = Judgment.objects.visible(project).filter(entry=entry).standing()
    return {"project": project, "verdicts": for_display(standing)}


@register.inclusion_tag("judging/time_given.html", takes_context=True)
def time_given(context: Any, speaker: Speaker) -> dict[str, Any]:
    project = context["project"]
    log = cached(project, f"time-{speaker.pk}", lambda: time_log(project, speaker), until="stamp")
    return {"page": page_of(context["request"], log, 20)}
