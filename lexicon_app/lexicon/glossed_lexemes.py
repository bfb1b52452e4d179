"""The lexemes that uploaded glosses imply: words with one stem and one meaning are one sense."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q

from induction.translations import clean_gloss
from lexicon_app.lexicon.identity import vacant_lexemes, vacant_senses
from lexicon_app.lexicon.listed import parts_of_speech_removed
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Attestation, Corpus, Entry, Lexeme, Project, Sense, WordAnalysis
from lexicon_app.models.corpora import visible_in
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.models.lexemes import LONGEST_PART_OF_SPEECH
from lexicon_app.signals import evidence_changed
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts.uploaded_glosses import Taught

Pair = tuple[str, str]  # a form and a cleaned gloss
Family = list[tuple[Entry, list[Taught]]]  # the entries with one stem and one gloss, and their tokens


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
    if unplaced := [each for each in families.values() if not all(entry.glossed for entry, _ in each)]:
        _place(project, unplaced)
    changed = [(*_state(entry), entry.pk) for entry in entries.values() if _state(entry) != before[entry.pk]]
    bulk.update(Entry, ("sense", "glossed", "withdrawn"), changed)
    sum_up_entries(project, [row[-1] for row in changed])
    if any(before[id][2] and not withdrawn for *_, withdrawn, id in changed):
        evidence_changed.send(Corpus, project=project)  # their corrections come with them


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


def _place(project: Project, families: list[Family]) -> None:
    """All at once, since verdicts wait. A family that has no sense yet gets one in its main form's lexeme."""
    heads = [_head(family) for family in families]
    homes = _Homes(project, {main.gloss for main, _ in heads})
    senses: dict[Entry, int] = {}
    for family, (main, word) in zip(families, heads, strict=True):
        placed = next((entry.sense_id for entry, _ in family if entry.sense_id), None)
        if sense := main.sense_id or homes.kin(main, word) or placed:
            senses[main] = sense
            homes.describe(sense, word)
    senses |= homes.add({main: word for main, word in heads if main not in senses})
    homes.save()
    for family, (main, _) in zip(families, heads, strict=True):
        for entry, _ in family:
            entry.sense_id, entry.glossed = entry.sense_id or senses[main], True


def _head(family: Family) -> tuple[Entry, Taught]:
    """The bare stem if it is a word, and else the commonest form."""
    main, tokens = max(
        family, key=lambda both: (both[0].form in (both[1][0].stem, both[1][0].headword), len(both[1]))
    )
    return main, tokens[0]


class _Homes:
    """The senses that have these glosses, with their lexemes."""

    def __init__(self, project: Project, glosses: set[str]) -> None:
        self._project = project
        self._by_gloss: dict[str, list[tuple[int, str]]] = defaultdict(list)  # each with its citation form
        self._lexemes: dict[int, int] = {}  # by sense
        self._stems: dict[int, str] = {}  # by lexeme
        fields = ("gloss", "sense", "sense__lexeme", "sense__lexeme__citation", "sense__lexeme__stem")
        entries = project.entries.in_use().exclude(sense=None).order_by("sense")
        for batch in bulk.id_batches(list(glosses)):
            for gloss, sense, lexeme, citation, stem in entries.filter(gloss__in=batch).values_list(*fields):
                self._by_gloss[gloss].append((sense, citation))
                self._lexemes[sense], self._stems[lexeme] = lexeme, stem
        theirs = project.entries.filter(Q(held=True) | Q(glossed=True))
        self._theirs = set(theirs.values_list("sense__lexeme", flat=True))
        self._restemmed: set[int] = set()
        self._parts_of_speech: dict[int, str] = {}

    def kin(self, main: Entry, word: Taught) -> int | None:
        """The oldest sense with this gloss whose lexeme has the word's stem or form."""
        forms = {word.stem, word.headword, main.form} - {""}
        for sense, citation in self._by_gloss[main.gloss]:
            if citation in forms or self._stems[self._lexemes[sense]] in forms:
                return sense
        return None

    def add(self, words: dict[Entry, Taught]) -> dict[Entry, int]:
        """A sense for each main entry."""
        forms, lexemes = list(dict.fromkeys(main.form for main in words)), dict[str, Lexeme]()
        namesakes = self._project.lexemes.filter(merged_into=None).order_by("-homonym", "-id")
        for batch in bulk.id_batches(forms):
            lexemes |= {lexeme.citation: lexeme for lexeme in namesakes.filter(citation__in=batch)}
        lexemes |= vacant_lexemes(self._project, [form for form in forms if form not in lexemes])
        senses = vacant_senses(self._project.pk, {main: lexemes[main.form] for main in words})
        for main, word in words.items():
            sense, lexeme = senses[main.pk].pk, lexemes[main.form]
            self._lexemes[sense] = lexeme.pk
            self._stems.setdefault(lexeme.pk, lexeme.stem)
            self.describe(sense, word)
        return {main: senses[main.pk].pk for main in words}

    def describe(self, sense: int, word: Taught) -> None:
        """A run's stem gives way, but not one that a person may have typed."""
        lexeme = self._lexemes[sense]
        if word.stem and not (self._stems[lexeme] and lexeme in self._theirs):
            self._stems[lexeme] = word.stem
            self._restemmed.add(lexeme)
        if word.part_of_speech:
            self._parts_of_speech.setdefault(sense, word.part_of_speech[:LONGEST_PART_OF_SPEECH])

    def save(self) -> None:
        bulk.update(Lexeme, ("stem", "merged_into"), [(self._stems[id], None, id) for id in self._restemmed])
        wanted = self._parts_of_speech.keys() - parts_of_speech_removed(self._parts_of_speech)
        for batch in bulk.id_batches(list(wanted)):
            lacking = Sense.objects.filter(pk__in=batch, part_of_speech="").values_list("pk", flat=True)
            bulk.update(Sense, ["part_of_speech"], [(self._parts_of_speech[id], id) for id in lacking])
