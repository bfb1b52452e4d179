"""The lexemes that uploaded glosses imply: words with one stem and one meaning are one sense."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q

from induction.translations import clean_gloss
from lexicon_app.lexicon.identity import vacant_lexeme, vacant_sense
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Attestation, Corpus, Entry, Lexeme, Project, Sense, WordAnalysis
from lexicon_app.models.corpora import visible_in
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.models.lexemes import LONGEST_PART_OF_SPEECH
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts.uploaded_glosses import Taught

Pair = tuple[str, str]  # a form and a cleaned gloss


def learn_glossed_words(corpus: Corpus, words: Sequence[Taught], **_: Any) -> None:
    """Gives each analysis its entry. Whatever is in a sense already stays there. With the project locked."""
    project, by_pair = corpus.project, defaultdict(list)
    for word in words:
        gloss = clean_gloss(word.gloss)
        if (
            gloss
            and max(map(len, (word.form, word.stem))) <= LONGEST_FORM
            and len(word.gloss) <= LONGEST_GLOSS
        ):
            by_pair[word.form, gloss].append(word)
    entries = _entries(project, by_pair)
    families = defaultdict(list)
    for pair, tokens in by_pair.items():
        families[tokens[0].headword or tokens[0].stem or pair[0], pair[1]].append((entries[pair], tokens))
        for word in tokens:
            word.analysis.entry = entries[pair]
    before = {entry.pk: _state(entry) for entry in entries.values()}
    _attest(corpus, [(entries[pair], tokens) for pair, tokens in by_pair.items()])
    for family in families.values():
        if any(not entry.glossed for entry, _ in family):
            _place(project, family)
    changed = [(*_state(entry), entry.pk) for entry in entries.values() if _state(entry) != before[entry.pk]]
    bulk.update(Entry, ("sense", "glossed", "withdrawn"), changed)
    sum_up_entries(project, [row[-1] for row in changed])


def refresh_glossed(project: Project, **_: Any) -> None:
    """An entry is in the dictionary as a glossed word only while a shown text glosses it."""
    analyses = WordAnalysis.objects.filter(entry=OuterRef("pk"), uploaded=True)
    # One that is hidden anyway keeps its place, for when its text is restored.
    used = Q(Exists(analyses.filter(visible_in(project, "utterance__")))) | Q(
        Exists(analyses), withdrawn=True
    )
    for glossed, wrong in [(False, ~used), (True, used)]:
        entries = project.entries.filter(wrong, glossed=not glossed)
        for ids in batches(list(entries.values_list("pk", flat=True))):
            with turn(project):
                entries.filter(pk__in=ids).update(glossed=glossed)
                sum_up_entries(project, ids)


def _state(entry: Entry) -> tuple[int | None, bool, bool]:
    return entry.sense_id, entry.glossed, entry.withdrawn


def _entries(project: Project, by_pair: dict[Pair, list[Taught]]) -> dict[Pair, Entry]:
    """A new one is withdrawn until a sentence that is not attests it."""
    entries: dict[Pair, Entry] = {}
    listed = set()
    for batch in bulk.id_batches(list({form for form, _ in by_pair})):
        entries |= {
            (entry.form, entry.gloss): entry for entry in project.entries.in_use().filter(form__in=batch)
        }
        listed |= set(project.known_words.filter(form__in=batch).values_list("form", "gloss"))
    new = [
        Entry(
            project=project,
            form=form,
            gloss=gloss,
            wording="" if tokens[0].gloss == gloss else tokens[0].gloss,
            search_key=search_key(form, gloss),
            known=(form, gloss) in listed,
            withdrawn=(form, gloss) not in listed,
        )
        for (form, gloss), tokens in by_pair.items()
        if (form, gloss) not in entries
    ]
    entries |= {(entry.form, entry.gloss): entry for entry in Entry.objects.bulk_create(new)}
    return {pair: entries[pair] for pair in by_pair}


def _attest(corpus: Corpus, found: list[tuple[Entry, list[Taught]]]) -> None:
    hidden = set(corpus.project.withdrawn_voices.values_list("name", flat=True))
    withdrawn = Corpus.objects.filter(pk=corpus.pk, withdrawn=True).exists()
    rows = set()
    for entry, tokens in found:
        voices = {word.analysis.utterance.speaker for word in tokens}
        rows |= {(entry.pk, corpus.pk, voice) for voice in voices}
        entry.withdrawn &= withdrawn or voices <= hidden
    for batch in bulk.id_batches([entry.pk for entry, _ in found]):
        stored = Attestation.objects.filter(entry__in=batch, corpus=corpus)
        rows -= set(stored.values_list("entry", "corpus", "voice"))
    bulk.insert(Attestation, ("entry", "corpus", "voice"), sorted(rows))


def _place(project: Project, family: list[tuple[Entry, list[Taught]]]) -> None:
    """The bare stem heads a new lexeme if it is a word, and else the commonest form."""
    main, tokens = max(
        family, key=lambda both: (both[0].form in (both[1][0].stem, both[1][0].headword), len(both[1]))
    )
    word, placed = tokens[0], Counter(entry.sense_id for entry, _ in family if entry.sense_id)
    forms = {word.stem, word.headword, main.form} - {""}
    kin = project.senses.filter(
        entries__gloss=main.gloss, entries__language="", entries__project=project
    ).filter(Q(lexeme__stem__in=forms) | Q(lexeme__citation__in=forms))
    sense = main.sense_id or kin.values_list("pk", flat=True).first() or next(iter(placed), None)
    if not sense:
        namesakes = project.lexemes.filter(citation=main.form, merged_into=None).order_by("homonym", "id")
        lexeme = namesakes.first() or vacant_lexeme(project, main.form)
        sense = vacant_sense(main, lexeme).pk
    if word.stem:
        # A run's stem gives way, but not one that a person may have typed.
        theirs = Exists(Entry.objects.filter(Q(held=True) | Q(glossed=True), sense__lexeme=OuterRef("pk")))
        Lexeme.objects.filter(Q(stem="") | ~theirs, senses=sense).update(stem=word.stem, merged_into=None)
    if word.part_of_speech:
        Sense.objects.filter(pk=sense, part_of_speech="").update(
            part_of_speech=word.part_of_speech[:LONGEST_PART_OF_SPEECH]
        )
    for entry, _ in family:
        entry.sense_id, entry.glossed = entry.sense_id or sense, True
