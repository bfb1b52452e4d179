import pytest

from annotation.judging.judgments import record_judgment


@pytest.fixture
def say(project, speakers):
    def record(form, gloss, verdict="incorrect", speaker=0, **details):
        entry = project.entries.get(form=form, gloss=gloss).uuid
        return record_judgment(speakers[speaker], entry=entry, verdict=verdict, any_entry=True, **details)[0]

    return record
