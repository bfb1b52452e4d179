import re

from django.template.loader import render_to_string

from lexicon_app.web.charts import line_chart


def test_a_line_that_runs_over_others_has_gaps_that_show_them():
    level = [(1, 0.5), (2, 0.5)]
    lines = {"strict": level, "lenient": [*level, (3, 1)], "crossing": [(1, 0.5), (2, 1)], "third": level}
    page = render_to_string("web/chart.html", {"chart": line_chart(lines, x_title="x", y_title="y")})
    assert re.findall(r'stroke-dasharray="(.*?)"', page) == ["none", "4 10", "none", "4 24"]
