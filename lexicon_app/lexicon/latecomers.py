"""What runs added to a lexeme after people regrouped it, and must not stay behind when they undo that."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from lexicon_app.lexicon.summaries import in_dictionary, sum_up_entries
from lexicon_app.models import Change, Entry, Sense
from lexicon_app.models.entries import PINNED


@contextmanager
def following_their_forms(change: Change) -> Iterator[None]:
    """Around its undoing. A merge or a split pins all that it keeps, so the rest came later."""
    if change.action not in (Change.Action.MERGED, Change.Action.SPLIT):
        yield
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


def _places(ids: list[int]) -> list[tuple[str, Sense, Entry]]:
    """The commonest first."""
    entries = Entry.objects.filter(pk__in=ids).select_related("sense").order_by("id")
    ordered = sorted(entries, key=lambda entry: -(entry.tokens or 0))
    return [(entry.form, entry.sense, entry) for entry in ordered if entry.sense]
