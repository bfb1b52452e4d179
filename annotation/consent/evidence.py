"""Entries follow their sentences: a name from a withdrawn story must not stay in the lexicon."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any

from django.db.models import Max, Q, QuerySet

from annotation.consent.corrections import private_corrections
from annotation.models import Speaker
from lexicon_app.lexicon.counts import Counts, recount_tokens
from lexicon_app.lexicon.glossed_lexemes import refresh_glossed
from lexicon_app.lexicon.ranks import rank_project
from lexicon_app.lexicon.searching import sentences_with
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Alteration, Attestation, Entry, FoundWord, Project, Run, Utterance
from lexicon_app.models.corpora import visible_in
from lexicon_app.models.entries import PINNED
from lexicon_app.projects.follow_ups import follow_up
from lexicon_app.runs.lifecycle import discard_results
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, in_turns, turn

Source = tuple[int | None, str]  # a corpus's id, unless it was removed, and a voice
_COLUMNS = ("pk", "withdrawn", "known", "corrects", "replaced_by")


def follow_evidence(project: Project) -> None:
    """Withdraw the entries found only in withdrawn sentences, and bring back the others.

    It reads without the lock, and so goes round again if what it read has changed.
    """
    while True:
        revision, last = project.revision, Entry.objects.aggregate(last=Max("pk"))["last"] or 0
        changes = _changes(project)
        for batch in batches(list(changes)):
            with turn(project):
                bulk.update(Entry, ["withdrawn"], [(changes[id], id) for id in batch])
                sum_up_entries(project, batch)
        corrected = project.entries.filter(pk__gt=last).values_list("corrects", flat=True)
        if not changes or (project.revision == revision and changes.keys().isdisjoint(corrected)):
            break
    refresh_glossed(project)


def _changes(project: Project) -> dict[int, bool]:
    """By entry id, whether it is now to be withdrawn."""
    visible, hidden, dropped = _sources_by_state(project)
    _attest_in_new_texts(project, visible)
    if hidden:
        shown, concealed = _attested(project, visible), _attested(project, hidden)
        # A correction of a word that is shown came from a person, whatever a withdrawn sentence holds.
        corrections = project.entries.exclude(corrects=None).values_list("pk", "corrects")
        _attest_afresh(project, shown | concealed | {id for id, original in corrections if original in shown})
    changes = _weigh(project, visible, hidden, dropped)
    going = {id for id, withdrawn in changes.items() if withdrawn}
    if hidden and going and (rows := _sources_by_form(project, going, visible, hidden)):
        _attest(project, rows)
        return _weigh(project, visible, hidden, dropped)
    return changes


def _weigh(
    project: Project, visible: set[Source], hidden: set[Source], dropped: set[Source]
) -> dict[int, bool]:
    shown, concealed = _attested(project, visible), _attested(project, hidden)
    # Sentences that were removed speak for an entry only until withdrawn ones speak against it.
    remembered = _attested(project, dropped)
    for (corpus, voice), batch in product(dropped, batches(list(remembered & concealed))):
        with turn(project):
            Attestation.objects.filter(corpus=corpus, voice=voice, entry__in=batch).delete()
    shown |= remembered - concealed

    rows = list(project.entries.order_by("pk").values_list(*_COLUMNS, named=True))
    for speaker in project.speakers.filter(Speaker.WITHDRAWN):
        concealed.update(private_corrections(speaker).values_list("pk", flat=True))
    gone = _unsupported(rows, shown | _added_again(project), concealed)
    return {row.pk: row.pk in gone for row in rows if row.withdrawn != (row.pk in gone)}


def reconsider(project: Project, **_: object) -> None:
    """After another change to what speaks for an entry."""
    hidden = (project.entries, project.corpora, project.speakers)
    if project.withdrawn_voices.exists() or any(rows.filter(withdrawn=True).exists() for rows in hidden):
        with turn(project):
            follow_up(project, "follow evidence")


def hide_private_corrections(speaker: Speaker) -> None:
    """What `follow_evidence` would do on their withdrawal, without reading the whole lexicon."""
    for ids in batches(list(private_corrections(speaker).values_list("pk", flat=True))):
        with turn(speaker.project):
            bulk.update(Entry, ["withdrawn"], [(True, id) for id in ids])
            sum_up_entries(speaker.project, ids)


def recount_words(project: Project) -> None:
    """Each run's word list and the lexicon's counts, from the sentences that are shown."""
    # Withdrawal has cancelled any run that was under way, and one that still is may be saving.
    discard_results(project, project.runs.exclude(status__in=[Run.Status.DONE, Run.Status.RUNNING]))
    for run in project.runs.with_lexicon():
        parses = run.parses.filter(visible_in(project, "utterance__")).order_by("number")
        counts = Counter(" ".join(parses.values_list("words", flat=True)).split())
        in_turns(project, run.words.all(), bulk.delete_alone)
        for rows in batches([(run.pk, rank, *word) for rank, word in enumerate(counts.most_common(), 1)]):
            with turn(project):
                bulk.insert(FoundWord, ["run", "rank", "form", "frequency"], rows)
        project.runs.filter(pk=run.pk).update(word_count=len(counts))
    rank_project(project, shown := Counts(project))
    recount_tokens(project, shown)
    project.mark_changed()


def _unsupported(rows: Sequence[Any], shown: set[int], concealed: set[int]) -> set[int]:
    """`rows` are the oldest first, so a correction comes after what it corrects."""

    def without(supported: set[int]) -> set[int]:
        gone: set[int] = set()
        for row in rows:
            # With no sentences of its own, a correction goes with what it corrects. Any other stays as it is.
            follows = row.corrects in gone if row.corrects else row.withdrawn
            if row.pk not in supported and not row.known and (row.pk in concealed or follows):
                gone.add(row.pk)
        return gone

    gone = without(shown)
    # A linguist put these in the place of entries that are shown, whose sentences are now theirs.
    successors = {row.replaced_by for row in rows if row.pk not in gone} & gone
    return without(shown | successors) if successors else gone


def _added_again(project: Project) -> set[int]:
    """Typed in while they were withdrawn: the linguist has them from elsewhere."""
    added = project.changes.filter(undone=False)
    return set(Alteration.objects.filter(change__in=added, field="withdrawn").values_list("entry", flat=True))


def _sources_by_state(project: Project) -> tuple[set[Source], set[Source], set[Source]]:
    """Those that are shown, those that are withdrawn, and the others, which have no sentences any more."""
    utterances = Utterance.objects.filter(corpus__project=project)
    attestations = Attestation.objects.filter(entry__project=project).values_list("corpus", "voice")
    every = _sources(utterances) | set(attestations.distinct())
    texts = set(project.corpora.filter(withdrawn=True).values_list("pk", flat=True))
    voices = set(project.withdrawn_voices.values_list("name", flat=True))
    hidden = {(corpus, voice) for corpus, voice in every if corpus in texts or voice in voices}
    visible = _sources(utterances.visible(project))
    return visible, hidden, every - hidden - visible


def _sources(utterances: QuerySet[Utterance]) -> set[Source]:
    return set(utterances.order_by().values_list("corpus", "speaker").distinct())


def _attested(project: Project, sources: set[Source]) -> set[int]:
    rows = Attestation.objects.filter(entry__project=project).values_list("entry", "corpus", "voice")
    return {entry for entry, corpus, voice in rows if (corpus, voice) in sources} if sources else set()


def _attest_afresh(project: Project, attested: set[int]) -> None:
    """Look for the other entries in the withdrawn sentences: their text may have been uploaded again."""
    unattested = [
        id
        for id in project.entries.filter(withdrawn=False).values_list("id", flat=True)
        if id not in attested
    ]
    entries = Entry.objects.only("form", "gloss", "language").in_bulk(unattested)
    visible, hidden = Utterance.objects.visible(project), Utterance.objects.withdrawn(project)
    in_hidden = sentences_with(project, list(entries.values()), hidden)
    in_visible = sentences_with(project, [entries[id] for id, found in in_hidden.items() if found], visible)
    rows = {
        (id, utterance.corpus_id, utterance.speaker)
        for id, found in in_visible.items()
        for utterance in [*found, *in_hidden[id]]
    }
    _attest(project, sorted(rows))


def _attest_in_new_texts(project: Project, visible: set[Source]) -> None:
    """People's hidden entries come back with a text that has them, whether or not a run proposes them."""
    read = Attestation.objects.filter(entry__project=project).values_list("corpus", flat=True).distinct()
    if not (new := {corpus for corpus, _ in visible}.difference(read)):
        return
    theirs = project.entries.filter(PINNED | Q(judgments__isnull=False), withdrawn=True, corrects=None)
    utterances = Utterance.objects.visible(project).filter(corpus__in=new)
    found = sentences_with(project, list(theirs.distinct()), utterances)
    _attest(project, sorted({(id, each.corpus_id, each.speaker) for id in found for each in found[id]}))


def _sources_by_form(
    project: Project, going: set[int], visible: set[Source], hidden: set[Source]
) -> list[bulk.Row]:
    """A meaning that a person gave to a word goes with the word, if only withdrawn sentences have that."""
    unattested = project.entries.filter(withdrawn=False, attestations=None, corrects=None)
    meanings = list(unattested.values_list("id", "form"))
    # Matched here, since PostgreSQL takes minutes over the nested query until it has counted a new import.
    sources, going_forms = defaultdict(set), set()
    for forms in bulk.id_batches(list({form for _, form in meanings})):
        namesakes = Attestation.objects.filter(entry__project=project, entry__form__in=forms)
        for id, form, *source in namesakes.values_list("entry", "entry__form", "corpus", "voice"):
            sources[form].add(tuple(source))
            if id in going:
                going_forms.add(form)
    # Only as the word goes: one that is added after that, the linguist has from elsewhere.
    return [
        (id, *source)
        for id, form in meanings
        if form in going_forms and visible.isdisjoint(sources[form])
        for source in sources[form] & hidden
    ]


def _attest(project: Project, rows: Sequence[bulk.Row]) -> None:
    for batch in batches(rows):
        with turn(project):
            bulk.insert(Attestation, ["entry", "corpus", "voice"], batch)
