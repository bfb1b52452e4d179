from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from induction.control import Control
from lexicon_app.formats.documents import Record
from lexicon_app.models import Project
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.runs.workers.attempts import Abandoned, Heartbeat
from lexicon_app.texts.imports import import_records


@pytest.mark.django_db(transaction=True)
def test_a_run_reads_one_moment_of_a_project_that_keeps_changing(project, corpus):
    project.refresh_from_db()
    revision, added = project.revision, []

    def add_a_text():
        records = [Record("api", "fire", spelling="api")]
        added.append(import_records(Project.objects.get(), name=f"{len(added)}.tsv", records=records))
        connection.close()

    def after_each_query(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith("SELECT"):
            assert len(added) < 40, "it reads again and again"
            other_client.submit(add_a_text).result()
        return result

    with ThreadPoolExecutor(1) as other_client, connection.execute_wrapper(after_each_query):
        inputs = read_inputs(project, Control())
    assert added and (len(inputs.sentences), inputs.spellings, inputs.revision) == (150, {}, revision)


def test_a_cancelled_run_stops_reading(project, corpus):
    heartbeat = Heartbeat(project.runs.none())
    heartbeat.finished.set()
    with pytest.raises(Abandoned):
        read_inputs(project, Control(report=heartbeat.report))
