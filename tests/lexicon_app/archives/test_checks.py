"""Whatever values pass the checks of an import, the project's pages have to show."""

import html
import re
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import urljoin

import pytest
from django.db import IntegrityError, models, transaction

from lexicon_app.archives.checks import check_values
from lexicon_app.archives.contents import carried
from lexicon_app.errors import UserError
from lexicon_app.models import Project
from tests.released.releases import LATEST

KINDS = (models.IntegerField, models.FloatField, models.CharField | models.TextField, models.DateField)
# For each kind of field, and last for JSON, values of which the first that passes is planted.
EXTREMES = {
    "empty": ([0], [0.0], [""], [datetime(1, 1, 1, tzinfo=UTC)], [[], {}]),
    "null": ([None], [None], [None], [None], [None]),
    "large": (
        [2**61, 2**31 - 1, 2**15 - 1],
        [9e14, 1.0],
        ["<i>/\\\n\x01%s{0}(", "9-9", "9"],
        [datetime(9999, 12, 31, 23, 59, 59, 999999, tzinfo=UTC)],
        [
            [9e14],
            [10**9],
            {"graphemes": 9e14, "sentences": 9e14},
            {"multigraphs": ["(", "\\"]},
            {"symbols": ["["]},
        ],
    ),
    "negative": (
        [-(2**61)],
        [-9e14, 1e-320],
        [" ", "\u0301"],
        [],
        [
            [-9e14, 9e14],
            [-1, 5, 5, 2],
            {"token_f": -1},
            {"merges": {"a": ""}},
            {"letters": "]^-\\"},
            ["", ""],
        ],
    ),
}


def plant(model, field, values):
    for value in values:
        with suppress(IntegrityError, UserError), transaction.atomic():
            rows = model._base_manager.all()
            try:
                with transaction.atomic():
                    rows.update(**{field.name: value})
            except IntegrityError:
                rows.filter(pk=rows.order_by("pk").values("pk")[:1]).update(**{field.name: value})
            check_values([field])
            return True
    return False


def crawl(client, project):
    """One page of each address, ids aside. The client raises whatever a view does."""
    start = f"/projects/{project}/"
    api = [
        "entries",
        "lexemes",
        "slips",
        "corpora",
        "runs",
        "judgments",
        "sessions",
        "speakers",
        "agreement",
        "comparisons",
        "inventory",
    ]
    waiting, seen = [start, f"{start}judge/", *(f"/api/v1{start}{name}/" for name in api)], set()
    while waiting:
        url = waiting.pop(0)
        if (route := re.sub(r"[0-9a-f-]{36}|\d+|\?.*", "", url)) in seen:
            continue
        seen.add(route)
        response = client.get(url)
        content = response.getvalue().decode(errors="replace")
        links = [
            response.get("Location", ""),
            *re.findall(r'(?:href|data-play|formaction)="([^"]+)"', content),
        ]
        waiting += [
            link
            for link in (urljoin(url, html.unescape(link)) for link in links)
            if link.startswith((start, "/judge/"))
        ]
        if re.fullmatch(r"/judge/[^/]+/", url):
            waiting.append(f"{url}deck/")
    return seen


@pytest.mark.parametrize("extreme", EXTREMES)
def test_pages_show_the_most_extreme_values_that_pass(owner, site, extreme):
    LATEST.import_for(owner)
    planted = [
        plant(model, field, values)
        for model in carried()
        for field in model._meta.concrete_fields
        for kind, values in zip((*KINDS, models.JSONField), EXTREMES[extreme], strict=True)
        if isinstance(field, kind) and not field.primary_key
    ]
    assert sum(planted) > 10
    assert len(crawl(site, Project.objects.get().pk)) > 40
