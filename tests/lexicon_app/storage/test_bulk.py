import pytest
from django.db.models import RestrictedError

from lexicon_app.models import Entry, Parse, Utterance
from lexicon_app.storage import bulk


def test_deleting_takes_the_rows_that_cascade(project, entries):
    kept, *others = Utterance.objects.all()
    bulk.delete(Utterance.objects.exclude(pk=kept.pk))
    assert others
    assert list(Utterance.objects.all()) == [kept]
    assert set(Parse.objects.values_list("utterance", flat=True)) == {kept.pk}


def test_deleting_refuses_a_row_that_a_verdict_protects(entries, speakers, judge):
    judge(speakers[0], entries[0], "correct")
    with pytest.raises(RestrictedError):
        bulk.delete(Entry.objects.filter(pk=entries[0].pk))
    assert entries[0].judgments.count() == 1


def test_deleting_empties_a_reference_that_the_schema_says_to_empty(entries):
    sense = Entry.objects.get(pk=entries[0].pk).sense
    bulk.delete(Entry.objects.filter(pk=entries[0].pk))
    sense.refresh_from_db()
    assert (sense.main, sense.face) == (None, None)
