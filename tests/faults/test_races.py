"""Something is deleted between any two statements of a request, until the request has the project's lock.

That is what PostgreSQL lets another request do. Here it happens on the request's own connection.
"""

import re
from itertools import count

import pytest
from django.db import IntegrityError, connection, transaction

from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.runs.lifecycle import remove_run
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.web.failures import CROSSED, failure_of
from tests.routes import fill, routes

LOCK = 'UPDATE "lexicon_app_project" SET "stamp"'
FIELDS = {
    "transcription": "matahopi",
    "translation": "eye spirit",
    "spacing": "words",
    "cuts": [2],
    "name": "renamed",
    "utterances": [{"transcription": "sipo"}],
}
DOOMED = {
    "text": (
        r"project_id>/(texts/(sentences/)?|corpora/|utterances/)<",
        lambda: remove_corpus(Corpus.objects.first()),
    ),
    "run": (r"project_id>/runs/<int:(run_id|pk)>", lambda: remove_run(Project.objects.get().current_run)),
}


def outcomes(send, delete):
    """The status for each place at which the deletion can come."""
    for place in count():
        seen = []

        def before_statement(execute, sql, *rest, seen=seen, place=place):
            if not any(earlier.startswith(LOCK) for earlier in seen):
                seen.append(sql if len(seen) != place else LOCK)
                if len(seen) == place + 1:
                    delete()
            return execute(sql, *rest)

        with transaction.atomic(), connection.execute_wrapper(before_statement):
            status = send().status_code
            transaction.set_rollback(True)
        if len(seen) <= place:
            return
        yield status


@pytest.mark.parametrize("doomed", DOOMED)
def test_no_request_fails_because_its_subject_has_just_gone(site, project, entries, doomed):
    naming_it, delete = DOOMED[doomed]
    corpus = project.corpora.first()
    values = {
        **dict.fromkeys(["corpus_id", "corpora/pk"], corpus.pk),
        **dict.fromkeys(["utterance_id", "utterances/pk"], corpus.utterances.first().pk),
        **dict.fromkeys(["run_id", "runs/pk"], project.current_run_id),
        "project_id": project.pk,
    }
    site.raise_request_exception, statuses = False, {}
    for route in filter(re.compile(naming_it).search, routes()):
        url = fill(route, values)
        kind = {"content_type": "application/json"} if route.startswith("api/") else {}
        fields = FIELDS if kind else FIELDS | {"utterances": ""}
        for send in (site.get, site.post, *([site.patch, site.delete] if kind else [])):
            data = {} if send == site.get else {"data": fields, **kind}
            statuses[send.__name__, route] = set(outcomes(lambda: send(url, **data), delete))  # noqa: B023
    assert [request for request, found in statuses.items() if 500 in found] == []
    assert any(404 in found and len(found) > 1 for found in statuses.values())


@pytest.mark.django_db(transaction=True)
def test_a_reference_that_breaks_at_the_commit_is_a_conflict_and_a_missing_value_is_a_fault(corpus):
    for fields, failure in [({"corpus_id": corpus.pk + 1}, CROSSED), ({"corpus_id": None}, None)]:
        with pytest.raises(IntegrityError) as raised, transaction.atomic():
            Utterance.objects.create(position=1, **fields)
        assert failure_of(raised.value) == failure
