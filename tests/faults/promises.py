"""What has to hold of a site's database at every moment."""

from collections import Counter

from django.db import connections

from annotation.models import Judgment
from lexicon_app.archives.reading import intact
from lexicon_app.models import Corpus, Entry, Project, Run


def check_verdicts(database, acknowledged):
    stored = list(Judgment.objects.using(database).values_list("key", "entry__uuid", "verdict"))
    assert [key for key, times in Counter(row[0] for row in stored).items() if times > 1] == []
    found = {key: (str(entry), verdict) for key, entry, verdict in stored}
    assert {key: found.get(key) for key in acknowledged} == acknowledged


def check_texts(database, files, sent, acknowledged):
    """`sent` has each text's number of sentences. One that was not acknowledged is whole or absent."""
    corpora = Corpus.objects.using(database)
    assert acknowledged <= {corpus.name for corpus in corpora}
    for corpus in corpora:
        assert corpus.size == corpus.utterances.count() == sent[corpus.name]
        assert intact(files / corpus.file.name)


def check_runs(database, acknowledged):
    runs = list(Run.objects.using(database))
    assert acknowledged <= {run.pk for run in runs}
    for run in runs:
        written = [run.proposals.count(), run.words.count()]
        if run.status == Run.Status.DONE:
            assert written == [run.entry_count, run.word_count] and all(written)
            # A sentence's parse goes when it is corrected or removed.
            assert run.parses.count() == run.sentence_count or run.revision != run.project.revision
        else:
            assert run.pk != run.project.current_run_id  # so what it has written is not shown
            assert run.error or run.status != Run.Status.FAILED
    for project in Project.objects.using(database).filter(follow_ups=[]):
        ranked = Entry.objects.using(database).filter(project=project, rank__isnull=False)
        proposed = project.current_run.proposals.values_list("entry", "rank") if project.current_run else []
        assert set(ranked.values_list("id", "rank")) == set(proposed)


def check_all(database, files, *, verdicts, sent, texts, runs):
    connection = connections[database]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN")
            cursor.execute("PRAGMA integrity_check")
            assert cursor.fetchall() == [("ok",)]
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
        check_verdicts(database, verdicts)
        check_texts(database, files, sent, texts)
        check_runs(database, runs)
