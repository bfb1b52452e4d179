"""A file's own glosses, titles and sentence ids, brought to the sentences that were read from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction

from induction.corpus import spell
from induction.lengths import is_too_long
from induction.transcription import Transcriber
from lexicon_app.formats.documents import Document, Record
from lexicon_app.formats.glosses import GlossedWord, Glossing
from lexicon_app.formats.placing import placed_words
from lexicon_app.formats.word_meanings import meaning_of
from lexicon_app.models import Corpus, Utterance, WordAnalysis
from lexicon_app.signals import analyses_removed, words_glossed
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts.analyses import for_file_glosses, span_of
from lexicon_app.texts.gloss_merging import merged
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.voices import real_names

_ROWS_A_WORD = 5  # with its entry, sense and lexeme
_MOST_TITLES = 3
_MOST_REPORTED = 200  # sentences
_MANY = 0.1  # of a file's glossed words
_LOST = "the glosses of words that its transcription does not have"
_NOT_FOUND = "glossed words were not found in their sentences, so their glosses are not used."
_given = attrgetter("start", "text", "gloss", "part_of_speech", "morphemes")


class Taught(NamedTuple):
    """What one word says of the lexicon. Its forms are in the project's phonemes."""

    analysis: WordAnalysis
    form: str
    gloss: str
    stem: str
    headword: str
    part_of_speech: str


def take_glossing(corpus: Corpus, document: Document, *, replacing: bool = True) -> None:
    """It replaces what an earlier upload gave. One that is cut short is finished by the next.

    Unless it is `replacing` a file with glosses, one that has none leaves those that came back from FLEx.
    """
    glossing = document.glossing
    earlier = WordAnalysis.objects.filter(utterance__corpus=corpus, uploaded=True).exists()
    if not (earlier or corpus.title or glossing.words or glossing.labels or glossing.titles):
        return
    rows = _rows(corpus, document.records)
    _name(corpus, glossing, rows)
    _take(corpus, glossing, rows if glossing.words or (earlier and replacing) else {})


def renew_glossing(corpus: Corpus, document: Document) -> None:
    """Only where the file's differ. The others keep their entries, however phonemes are read by now."""
    rows, words = _rows(corpus, document.records), dict(enumerate(document.glossing.words))
    transcriber, stored, changed = Transcribers(corpus.project)[corpus.pk], defaultdict(list), {}
    own = WordAnalysis.objects.filter(utterance__corpus=corpus, uploaded=True, language="")
    for analysis in own.order_by("start").iterator():
        stored[analysis.utterance_id].append(_given(analysis))
    for utterance in corpus.utterances.all():
        if (row := rows.get(utterance.pk)) is not None:
            taught, _ = _placing(corpus, utterance, words.get(row, ()), transcriber)
            if sorted(_given(each.analysis) for each in taught) != stored[utterance.pk]:
                changed[utterance.pk] = row
    _take(corpus, document.glossing, changed)


def take_from_copy(corpus: Corpus, glossing: Glossing, rows: dict[int, int]) -> None:
    """What was glossed in FLEx, for a text whose own file has no glosses. It only adds and corrects."""
    if glossing.words and not corpus.mapping.get("glosses"):
        _take(corpus, glossing, rows, copy=True)


def _take(corpus: Corpus, glossing: Glossing, rows: dict[int, int], *, copy: bool = False) -> None:
    project, words = corpus.project, dict(enumerate(glossing.words))
    current = corpus.utterances.filter(corpus__file=corpus.file.name)  # another version may come meanwhile
    lost: dict[int, int] = {}
    # A sentence without glossed words still has earlier analyses to lose.
    for some in batches(list(rows), lambda id: _ROWS_A_WORD * (len(words.get(rows[id], ())) or 1)):
        with turn(project):
            if batch := current.filter(pk__in=some):
                lost |= _analyse(corpus, {each: words.get(rows[each.pk], ()) for each in batch}, copy=copy)
    with transaction.atomic():
        project.lock()
        _report(corpus, lost, glossing.size)
        analyses_removed.send(Corpus, project=project)


def _rows(corpus: Corpus, records: Sequence[Record]) -> dict[int, int]:
    """By utterance id, its record. A text can have sentences that its file lacks, such as withdrawn ones."""
    rows: dict[int, int] = {}
    project = corpus.project
    withdrawn = set(project.withdrawn_voices.values_list("name", flat=True))
    real = real_names(project) if withdrawn else {}
    lacking = withdrawn - {real.get(record.speaker, record.speaker) for record in records}
    present = corpus.utterances.exclude(speaker__in=lacking)
    for id, text, uploaded in present.values_list("id", "transcription", "uploaded_as"):
        as_read = uploaded[0] if uploaded else text
        if len(rows) < len(records) and records[len(rows)].transcription == as_read:
            rows[id] = len(rows)
    return rows


def _name(corpus: Corpus, glossing: Glossing, rows: dict[int, int]) -> None:
    titles = [*dict.fromkeys(filter(None, glossing.titles))]
    corpus.title = "; ".join(titles[:_MOST_TITLES] + ["…"] * (len(titles) > _MOST_TITLES))[:255]
    Corpus.objects.filter(pk=corpus.pk).update(title=corpus.title)
    opened = pairwise(["", *glossing.titles]) if len(titles) > 1 else ()
    headings = {row: title for row, (before, title) in enumerate(opened) if title != before}
    labels = dict(enumerate(glossing.labels))
    named = {(labels.get(row, ""), headings.get(row, ""), id) for id, row in rows.items()}
    named.difference_update(corpus.utterances.values_list("own_label", "heading", "id"))
    for batch in bulk.id_batches(list(named)):
        with transaction.atomic():
            bulk.update(Utterance, ("own_label", "heading"), batch)


def _report(corpus: Corpus, lost: dict[int, int], size: int) -> None:
    """By position alone, since the report outlasts a withdrawal."""
    if not lost:
        return
    read = {f"sentence {position}" for position in lost}
    earlier = [note for note in corpus.skipped if not (note[0] in read and note[1].startswith(_LOST))]
    notes = [
        [f"sentence {position}", f"{_LOST} ({count})"] for position, count in sorted(lost.items()) if count
    ]
    corpus.skipped = earlier + notes[:_MOST_REPORTED]
    if not any(reason.startswith(_LOST) for _, reason in earlier):
        corpus.doubts = [doubt for doubt in corpus.doubts if _NOT_FOUND not in doubt]
    if (total := sum(lost.values())) > _MANY * size:
        doubt = f"{total:,} of the {size:,} {_NOT_FOUND} Is their line written as the transcription is?"
        corpus.doubts = [*dict.fromkeys([*corpus.doubts, doubt])]
    same = Corpus.objects.filter(pk=corpus.pk, file=corpus.file.name)
    same.update(skipped=corpus.skipped, doubts=corpus.doubts)


def _analyse(
    corpus: Corpus, utterances: dict[Utterance, Sequence[GlossedWord]], *, copy: bool
) -> dict[int, int]:
    """Returns how many words were not found, by the sentence's position."""
    transcriber = Transcribers(corpus.project)[corpus.pk]
    placings = {
        utterance: _placing(corpus, utterance, words, transcriber) for utterance, words in utterances.items()
    }
    found = [each for taught, _ in placings.values() for each in taught]
    stored = list(WordAnalysis.objects.filter(utterance__in=list(utterances), uploaded=True, language=""))
    if copy:
        found = _with_earlier(_without_echoes(corpus, list(utterances), found), stored, transcriber)
        reread = {place for each in found for place in _places(each.analysis)}
        stored = [old for old in stored if not reread.isdisjoint(_places(old))]
    _store(corpus, stored, found)
    return {utterance.position: lost for utterance, (_, lost) in placings.items()}


def _without_echoes(corpus: Corpus, utterances: list[Utterance], found: list[Taught]) -> list[Taught]:
    """A gloss that went out from here is no news. A person's stays theirs, to change or to take back."""
    transcribers, own = Transcribers(corpus.project), set()
    for utterance, words in lines(corpus.project, utterances, transcribers, partly=True):
        placed = transcribers[corpus.pk].placed(utterance.transcription, utterance.valid_cuts)
        offsets = dict(zip(_starts(each.symbol for each in placed), placed, strict=False))
        own |= {
            (utterance.pk, offsets[start].offsets[0], word.form, word.gloss)
            for start, word in zip(_starts(word.form for word in words), words, strict=False)
            if word.meaning.approved and start in offsets
        }
    return [
        each
        for each in found
        if (word := each.analysis).morphemes
        or word.part_of_speech
        or (word.utterance_id, word.start, each.form, word.gloss) not in own
    ]


def _starts(forms: Iterable[str]) -> Iterable[int]:
    return accumulate(map(len, forms), initial=0)


def _with_earlier(found: list[Taught], stored: list[WordAnalysis], transcriber: Transcriber) -> list[Taught]:
    before = {(row.utterance_id, row.start, row.text): row for row in stored}

    def filled(taught: Taught) -> Taught:
        new = taught.analysis
        if not (old := before.get((new.utterance_id, new.start, new.text))):
            return taught
        word = merged(*(GlossedWord(a.text, a.gloss, a.part_of_speech, tuple(a.parts)) for a in (old, new)))
        if (word.part_of_speech, list(word.morphemes)) == (new.part_of_speech, new.parts):
            return taught
        return _taught(new, word, taught.form, transcriber)._replace(headword=taught.headword)

    return list(map(filled, found))


def _places(analysis: WordAnalysis) -> Iterable[tuple[int, int]]:
    return ((analysis.utterance_id, at) for at in range(analysis.start, analysis.end))


def _store(corpus: Corpus, stored: list[WordAnalysis], found: list[Taught]) -> None:
    """In place of the `stored`. An unchanged one is left alone, and one of the same word keeps its id."""
    words_glossed.send(Corpus, corpus=corpus, words=[each for each in found if each.gloss])
    before = {(row.utterance_id, row.start): row for row in stored}
    new, kept = [], set()
    for analysis in (each.analysis for each in found):
        old = before.get((analysis.utterance_id, analysis.start))
        if old and _given(old) == _given(analysis) and old.entry_id == analysis.entry_id:
            kept.add(old.pk)
        else:
            analysis.uuid = old.uuid if old and old.text == analysis.text else analysis.uuid
            new.append(analysis)
    gone = [row.pk for row in stored if row.pk not in kept]
    for batch in bulk.id_batches(gone):
        WordAnalysis.objects.filter(pk__in=batch).delete()
    WordAnalysis.objects.bulk_create(new)
    if new or gone:
        corpus.project.mark_changed()


def _placing(
    corpus: Corpus, utterance: Utterance, words: Sequence[GlossedWord], transcriber: Transcriber
) -> tuple[list[Taught], int]:
    text, cuts = utterance.transcription, utterance.valid_cuts
    if not any(word.gloss for word in words) or is_too_long(sentence := transcriber.sentence(text, "", cuts)):
        return [], 0
    placed, taught = transcriber.placed(text, cuts), []
    found, lost = placed_words(words, placed, for_file_glosses(sentence, corpus))
    for (first, end), word in found.items():
        start, stop = span_of(placed[first:end])
        analysis = WordAnalysis(utterance=utterance, start=start, text=text[start:stop], uploaded=True)
        taught.append(_taught(analysis, word, spell(sentence.phonemes[first:end]), transcriber))
    return taught, lost


def _taught(analysis: WordAnalysis, word: GlossedWord, form: str, transcriber: Transcriber) -> Taught:
    analysis.gloss, analysis.part_of_speech = word.gloss, word.part_of_speech
    analysis.morphemes = [list(morpheme) for morpheme in word.morphemes]
    gloss, stem, part_of_speech = meaning_of(word)
    stem, headword = (spell(transcriber.typed(each)) for each in (stem, word.headword))
    return Taught(analysis, form, gloss, stem, headword, part_of_speech)
