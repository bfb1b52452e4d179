from typing import Any

from django import template

from annotation.forms import EditEntryForm
from annotation.judgments import for_display, with_verdicts
from annotation.models import Verdict
from annotation.spoken_words import spoken_word
from lexicon_app.models import Entry, Project

register = template.Library()


@register.inclusion_tag("annotation/parts/entry.html")
def entry_work(project: Project, entry: Entry) -> dict[str, Any]:
    """All that people have said of an entry and done to it, with the forms to do more."""
    log = entry.judgments.filter(speaker__withdrawn=False).exclude(verdict=Verdict.UNDO).with_replaced()
    judgments: list[Any] = list(for_display(log))
    editable = vars(entry) | {"gloss": entry.definition}
    return {
        "project": project,
        "entry": entry,
        "verdicts": [judgment for judgment in judgments if not judgment.replaced],
        "undone": [judgment for judgment in judgments if judgment.replaced],
        "changes": entry.changes.select_related("user", "other"),
        "merged": entry.merged.filter(withdrawn=False).prefetch_related(with_verdicts(project)),
        "form": EditEntryForm(initial=editable, auto_id="entry_%s"),
        "word": spoken_word(entry),
        "speakers": project.speakers.filter(withdrawn=False),
    }


@register.filter
def coefficient(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}".replace("-", "−")
