"""Charts, sentences and styles as the templates take them, in the site and in reports."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from django.utils.safestring import mark_safe

from induction.experiments.curves import Figure
from lexicon_app.web.charts import line_chart

_PACKAGE = Path(__file__).parents[1]
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent  # of a wheel, or of a checkout


def stylesheet() -> str:
    """The site's, without the fonts that it would fetch."""
    styles = (ASSETS / "static" / "fieldlex.css").read_text(encoding="utf-8")
    return mark_safe(re.sub(r"@font-face \{.*?\}", "", styles))


def drawn(figures: Iterable[Figure]) -> list[tuple[str, dict[str, Any]]]:
    return [
        (title, line_chart(lines, x_title=x_title, y_title=y_title, percent=percent))
        for title, lines, x_title, y_title, percent in figures
        if any(lines.values())
    ]


def glossed(
    forms: Sequence[str], links: Iterable[tuple[int, int]], translation: Sequence[str]
) -> list[tuple[str, str]]:
    """Each form, with the translation words that it is linked to."""
    glosses = defaultdict(list)
    for word, place in sorted(links):
        glosses[word].append(translation[place])
    return [(form, " ".join(glosses[word])) for word, form in enumerate(forms)]
