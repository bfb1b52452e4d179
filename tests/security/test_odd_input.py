"""Every page, sent values that no form of its own would send."""

import re
from pathlib import Path

import pytest
from django.db import transaction

from tests.routes import fill, routes

TEMPLATES = Path(__file__).parents[2] / "templates"
FIELD = re.compile(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"')
ODD = ["", "\0", "9" * 30, "-1", "nan", "²", "1", "<b>=1+1" * 500]


@pytest.mark.parametrize("method", [pytest.param("get", marks=pytest.mark.long), "post"])
def test_no_value_causes_a_server_error(site, full, method):
    site.raise_request_exception = False
    urls = [
        fill(route, full.values)
        for route in routes()
        if not route.startswith(("api/", "sign-out", "backups"))
    ]
    written = {
        name for path in TEMPLATES.rglob("*.html") for name in FIELD.findall(path.read_text(encoding="utf-8"))
    }
    errors = []
    for url in urls:
        own = set(FIELD.findall(site.get(url).getvalue().decode(errors="ignore"))) | {"page", "after"}
        for names in (own, written):
            for value in ODD:
                with transaction.atomic():
                    response = getattr(site, method)(url, dict.fromkeys(names, value))
                    transaction.set_rollback(True)
                if response.status_code == 500 or b"<b>=1+1" in response.getvalue():
                    errors.append((url, value[:9], response.exc_info and repr(response.exc_info[1])[:90]))
    assert not errors, "\n".join(map(str, errors))
