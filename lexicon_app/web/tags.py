from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.template.loader import get_template
from django.template.loader_tags import BlockNode
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from lexicon_app.web.command_lines import command_line
from lexicon_app.web.language_names import language_name

register = template.Library()
register.simple_tag(command_line)
register.filter(language_name)


@register.simple_tag(takes_context=True)
def slot(context: Any, name: str, **values: Any) -> str:
    """What higher subjects add to a page: each one's block of this name in its `slots.html`."""
    with context.push(values):
        return mark_safe("".join(block.nodelist.render(context) for block in _slot_blocks()[name]))


@cache
def _slot_blocks() -> dict[str, list[BlockNode]]:
    blocks: dict[str, list[Any]] = {}
    for subject in settings.SLOT_ORDER:
        filler: Any = get_template(f"{subject}/slots.html")
        for block in filler.template.nodelist.get_nodes_by_type(BlockNode):
            blocks.setdefault(block.name, []).append(block)
    return blocks


@register.filter
@cache
def status_badge(status: str) -> str:
    badge = format_html('<span class="badge {}">{}</span>', status, status.capitalize())
    return "" if status == "unjudged" else badge


@register.filter
def percent(fraction: float | str | None, decimals: int = 0) -> str:
    """A template gives a missing score as an empty string."""
    return "–" if fraction in (None, "") else f"{fraction:.{decimals}%}"


@register.filter
def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    return f"{max(round(seconds), 1)} s" if seconds < 90 else f"{round(seconds / 60)} min"


@register.filter
def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"
