"""Charts and sentences as the templates draw them, in the site and in the command's report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from induction.experiments.curves import Figure
from lexicon_app.web.charts import line_chart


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
