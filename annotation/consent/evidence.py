"""Entries follow their sentences: a name from a withdrawn story must not stay in the lexicon."""

from collections import Counter

from annotation.models import HiddenSource
from lexicon_app.models import Entry, FoundWord, Project
from lexicon_app.models.corpora import visible_in
from lexicon_app.storage import bulk

Source = tuple[int, str]  # a corpus's id and a voice


def follow_evidence(project: Project) -> None:
    """Withdraw the entries found only in withdrawn sentences, and bring back the others.

    Call it in the withdrawal's own transaction, so that a text is never hidden while its words are not.
    """
    shown, hidden = _attested(project)
    remembered = HiddenSource.objects.filter(corpus__project=project)
    back = remembered.filter(corpus__withdrawn=False).exclude(
        voice__in=project.withdrawn_voices.values("name")
    )
    shown.update(back.values_list("entry", flat=True))
    for entry, corpus, voice in remembered.values_list("entry", "corpus", "voice"):
        hidden.setdefault(entry, set()).add((corpus, voice))

    rows = list(project.entries.order_by("pk").values_list("pk", "withdrawn", "corrects", "known"))
    gone: set[int] = set()
    for id, withdrawn, corrects, known in rows:
        # With no sentences of its own, a correction goes with what it corrects, and any other stays as it is.
        if id not in shown and not known and (id in hidden or (corrects in gone if corrects else withdrawn)):
            gone.add(id)
    bulk.update(Entry, ["withdrawn"], [(id in gone, id) for id, was, *_ in rows if was != (id in gone)])
    remembered.delete()
    sources = ((id, *source) for id in gone for source in hidden.get(id, ()))
    bulk.insert(HiddenSource, ["entry", "corpus", "voice"], sources)


def recount_words(project: Project) -> None:
    """Each run's word list, from the sentences that are shown."""
    for run in project.runs.with_lexicon():
        parses = run.parses.filter(visible_in(project, "utterance__")).order_by("number")
        counts = Counter(" ".join(parses.values_list("words", flat=True)).split())
        run.words.all().delete()
        rows = ((run.pk, rank, *word) for rank, word in enumerate(counts.most_common(), 1))
        bulk.insert(FoundWord, ["run", "rank", "form", "frequency"], rows)
        project.runs.filter(pk=run.pk).update(word_count=len(counts))


def _attested(project: Project) -> tuple[set[int], dict[int, set[Source]]]:
    """The entries that a run found in a sentence still shown, and where it found the others."""
    from induction.occurrences import MOST  # loads numba, which most requests never need

    shown: set[int] = set()
    hidden: dict[int, set[Source]] = {}
    for run in project.runs.with_lexicon():
        parses = run.parses.filter(visible_in(project, "utterance__"))
        visible = set(map(str, parses.values_list("number", flat=True)))
        everywhere = run.parses.values_list("number", "utterance__corpus", "utterance__speaker")
        sources = {str(number): (corpus, voice) for number, corpus, voice in everywhere}
        for entry, form, occurrences in run.proposals.values_list("entry", "entry__form", "occurrences"):
            numbers = occurrences.split()
            cut_short = len(numbers) >= MOST  # a run lists only so many of a common word's sentences
            if not visible.isdisjoint(numbers) or (
                cut_short and parses.filter(words__contains=form).exists()
            ):
                shown.add(entry)
            elif found := {sources[number] for number in numbers if number in sources}:
                hidden.setdefault(entry, set()).update(found)
    return shown, hidden
