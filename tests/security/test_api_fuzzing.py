"""schemathesis against every operation, with real ids in the path so that the bodies are reached."""

import os

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from lexicon_app.projects.accounts import create_token
from tests.routes import PARAMETER, fill, routes

EXAMPLES = int(os.environ.get("FIELDLEX_FUZZ_EXAMPLES", "6"))


@pytest.fixture
def application():
    """The real WSGI application, made to leave the test's connection open."""
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in ends:
        signal.connect(close_old_connections)


def real_parameters(path, values):
    """By position, since the schema renames `pk`."""
    parts = path.strip("/").split("/")
    shape = "/".join("*" if part.startswith("{") else part for part in parts) + "/"
    route = next(route for route in routes() if PARAMETER.sub("*", route) == shape)
    filled = fill(route, values).strip("/").split("/")
    return {part.strip("{}"): value for part, value in zip(parts, filled, strict=True) if part != value}


def test_no_request_causes_a_server_error(application, full, owner):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", application)
    headers = {"Authorization": f"Token {create_token(owner, 'fuzz')[1]}"}
    statuses, errors = set(), {}

    def fuzz(operation, mode):
        parameters = real_parameters(operation.path, full.values)

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=HealthCheck,
        )
        @given(operation.as_strategy(generation_mode=mode, path_parameters=parameters))
        def send(case):
            with transaction.atomic():
                status = case.call(headers=headers).status_code
                transaction.set_rollback(True)
            statuses.add(status)
            if status >= 500:
                errors[operation.label] = (case.query, case.body)

        send()

    for result in schema.get_all_operations():
        operation = result.ok()
        fuzz(operation, GenerationMode.POSITIVE)
        if operation.body:
            fuzz(operation, GenerationMode.NEGATIVE)
    assert not errors
    assert statuses >= {200, 201, 204, 400}
