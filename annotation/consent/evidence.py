"""Entries follow their sentences: a name from a withdrawn story must not stay in the lexicon."""

from collections import Counter

from django.db.models import QuerySet

from lexicon_app.lexicon.searching import sentences_with
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Attestation, Entry, FoundWord, Project, Utterance
from lexicon_app.models.corpora import visible_in
from lexicon_app.storage import bulk

Source = tuple[int, str]  # a corpus's id and a voice


def follow_evidence(project: Project) -> None:
    """Withdraw the entries found only in withdrawn sentences, and bring back the others.

    Call it in the withdrawal's own transaction, so that a text is never hidden while its words are not.
    """
    utterances = Utterance.objects.filter(corpus__project=project)
    visible = _sources(utterances.visible(project))
    hidden = _sources(utterances) - visible
    shown, concealed = _attested(project, visible), _attested(project, hidden)
    if hidden:
        _attest_afresh(project, shown | concealed)
        shown, concealed = _attested(project, visible), _attested(project, hidden)

    rows = list(project.entries.order_by("pk").values_list("pk", "withdrawn", "corrects", "known"))
    gone: set[int] = set()
    for id, withdrawn, corrects, known in rows:
        # With no sentences of its own, a correction goes with what it corrects, and any other stays as it is.
        if (
            id not in shown
            and not known
            and (id in concealed or (corrects in gone if corrects else withdrawn))
        ):
            gone.add(id)
    changed = [id for id, was, *_ in rows if was != (id in gone)]
    bulk.update(Entry, ["withdrawn"], [(id in gone, id) for id in changed])
    sum_up_entries(project, changed)


def recount_words(project: Project) -> None:
    """Each run's word list, from the sentences that are shown."""
    for run in project.runs.with_lexicon():
        parses = run.parses.filter(visible_in(project, "utterance__")).order_by("number")
        counts = Counter(" ".join(parses.values_list("words", flat=True)).split())
        run.words.all().delete()
        rows = ((run.pk, rank, *word) for rank, word in enumerate(counts.most_common(), 1))
        bulk.insert(FoundWord, ["run", "rank", "form", "frequency"], rows)
        project.runs.filter(pk=run.pk).update(word_count=len(counts))


def _sources(utterances: QuerySet[Utterance]) -> set[Source]:
    return set(utterances.order_by().values_list("corpus", "speaker").distinct())


def _attested(project: Project, sources: set[Source]) -> set[int]:
    rows = Attestation.objects.filter(corpus__project=project).values_list("entry", "corpus", "voice")
    return {entry for entry, corpus, voice in rows if (corpus, voice) in sources} if sources else set()


def _attest_afresh(project: Project, attested: set[int]) -> None:
    """Look for the other entries in the withdrawn sentences: their text may have been uploaded again."""
    unattested = [
        id
        for id in project.entries.filter(withdrawn=False).values_list("id", flat=True)
        if id not in attested
    ]
    entries = Entry.objects.only("form", "gloss").in_bulk(unattested)
    visible = Utterance.objects.visible(project)
    hidden = Utterance.objects.filter(corpus__project=project).exclude(pk__in=visible.values("pk"))
    in_hidden = sentences_with(project, list(entries.values()), hidden)
    in_visible = sentences_with(project, [entries[id] for id, found in in_hidden.items() if found], visible)
    rows = {
        (id, utterance.corpus_id, utterance.speaker)
        for id, found in in_visible.items()
        for utterance in [*found, *in_hidden[id]]
    }
    bulk.insert(Attestation, ["entry", "corpus", "voice"], sorted(rows))
