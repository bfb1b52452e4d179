"""What runs added to a lexeme after people changed it, and must not stay behind when they undo that."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, F, OuterRef

from lexicon_app.lexicon.adoption import drop_from_run
from lexicon_app.lexicon.summaries import in_dictionary, sum_up_entries
from lexicon_app.models import Change, Entry, Sense
from lexicon_app.models.entries import PINNED


@contextmanager
def following_their_forms(change: Change) -> Iterator[None]:
    """Around its undoing. A merge or a split pins all that it keeps, so the rest came later."""
    if change.action not in (Change.Action.MERGED, Change.Action.SPLIT):
        yield
        _drop_typed_forms(change)
        return
    lexemes = list(change.lexemes.values_list("pk", flat=True))
    entries = in_dictionary(Entry.objects.filter(sense__lexeme__in=lexemes))
    theirs = list(entries.filter(PINNED).values_list("pk", flat=True))
    later = list(entries.exclude(PINNED).exclude(sense__status="rejected").values_list("pk", flat=True))
    yield
    homes: dict[str, list[Sense]] = defaultdict(list)
    for form, sense, _ in _places(theirs):
        homes[form].append(sense)
    settled = {sense for senses in homes.values() for sense in senses}
    for form, sense, entry in _places(later):
        sense.refresh_from_db()
        if not homes[form] or any(home.lexeme_id == sense.lexeme_id for home in homes[form]):
            settled.add(sense)
        elif sense not in settled:  # a new sense goes with its commonest form
            Sense.objects.filter(pk=sense.pk).update(lexeme=homes[form][0].lexeme_id)
            settled.add(sense)
        elif entry.tokens:
            Entry.objects.filter(pk=entry.pk).update(sense=homes[form][0])
        else:
            Entry.objects.filter(pk=entry.pk).update(sense=None, tokens=None)
    sum_up_entries(change.project, later, lexemes)


def _drop_typed_forms(change: Change) -> None:
    """A later run took up the forms that the change typed in, and paired them with inflected glosses."""
    run = change.project.current_run
    if not run or run.created < change.created:
        return
    typed = Entry.objects.filter(pk__in=change.alterations.filter(field="sense").values("entry"))
    typed = typed.filter(corrects__isnull=False).exclude(corrects__form=F("form"))
    lexemes = list(change.lexemes.values_list("pk", flat=True))
    entries = in_dictionary(Entry.objects.filter(sense__lexeme__in=lexemes, form__in=typed.values("form")))
    bare = entries.filter(tokens=0).exclude(PINNED).exclude(alterations__change=change)
    later = list(bare.values_list("pk", flat=True))
    grounds = entries.exclude(pk__in=later).filter(replaced_by=None)
    upheld = Exists(grounds.filter(sense=OuterRef("sense"), form=OuterRef("form")))
    dropped = [
        *Entry.objects.filter(~upheld, pk__in=later).values_list("pk", flat=True),
        *typed.exclude(tokens=None).values_list("pk", flat=True),
    ]
    drop_from_run(Entry.objects.filter(pk__in=dropped))
    sum_up_entries(change.project, dropped, lexemes)


def _places(ids: list[int]) -> list[tuple[str, Sense, Entry]]:
    """The commonest first."""
    entries = Entry.objects.filter(pk__in=ids).select_related("sense").order_by("id")
    ordered = sorted(entries, key=lambda entry: -(entry.tokens or 0))
    return [(entry.form, entry.sense, entry) for entry in ordered if entry.sense]
