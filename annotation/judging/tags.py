from collections import defaultdict
from typing import Any

from django import template

from annotation.judging.inbox import remarks
from annotation.judging.judgments import for_display
from annotation.judging.progress import time_log
from annotation.models import Judgment, Speaker, Verdict
from lexicon_app.lexicon.articles import Meaning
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


@register.inclusion_tag("judging/sense_verdicts.html", takes_context=True)
def sense_verdicts(context: Any, project: Project, meaning: Meaning) -> dict[str, Any]:
    """Those of the whole lexeme are read once for the page."""
    key = ("verdicts", lexeme := meaning.sense.lexeme_id)
    if key not in context.render_context:
        context.render_context[key] = _verdicts_by_entry(project, lexeme)
    by_entry = context.render_context[key]
    return {
        "project": project,
        "judged": [(entry, by_entry[entry.pk]) for entry in meaning.entries if entry.pk in by_entry],
    }


def _verdicts_by_entry(project: Project, lexeme: int) -> dict[int, list[Judgment]]:
    by_entry = defaultdict(list)
    judgments = Judgment.objects.visible(project).filter(entry__sense__lexeme=lexeme).standing()
    for judgment in for_display(judgments):
        by_entry[judgment.entry_id].append(judgment)
    return by_entry


@register.simple_tag
def waiting_remarks(project: Project) -> int:
    return cached(project, "remarks", remarks(project).count, until="stamp")


@register.inclusion_tag("judging/time_given.html", takes_context=True)
def time_given(context: Any, speaker: Speaker) -> dict[str, Any]:
    project = context["project"]
    log = cached(project, f"time-{speaker.pk}", lambda: time_log(project, speaker), until="stamp")
    return {"page": page_of(context["request"], log, 20)}
