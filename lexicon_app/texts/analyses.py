"""Word analyses: finding the words that they belong to, and keeping them there while the text changes."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from induction.corpus import Sentence, spell
from induction.transcription import Phoneme, Transcriber
from lexicon_app.formats.placing import Stretch, as_spaced, covers, with_edges
from lexicon_app.models import Corpus, Project, Utterance, WordAnalysis
from lexicon_app.models.corpora import visible_in
from lexicon_app.texts.hand_cuts import carried_spans
from lexicon_app.texts.transcribers import Transcribers

_SPAN = ("utterance", "start", "text", "uploaded")


def analyses_of(
    utterances: Sequence[Utterance] | QuerySet[Utterance], *, senses: bool = True
) -> dict[int, list[WordAnalysis]]:
    """By utterance id. People's come first, and the newest first. Without `senses`, they can only cut."""
    rows = WordAnalysis.objects.filter(utterance__in=utterances)
    rows = rows.select_related("entry__sense__lexeme") if senses else rows.only(*_SPAN)
    found = defaultdict(list)
    for analysis in rows.order_by("uploaded", "language", "-id"):
        found[analysis.utterance_id].append(analysis)
    return found


def fitted(
    analyses: Iterable[WordAnalysis], text: str, sentence: Sentence, placed: Sequence[Phoneme], corpus: Corpus
) -> dict[Stretch, list[WordAnalysis]]:
    """Those that still fit a word. The others are outdated.

    Spaces and hand cuts overrule an analysis, and so does an earlier one in the list that it overlaps.
    """
    offsets = [phoneme.offsets[0] for phoneme in placed]
    given = {*sentence.cuts}
    edges = {0, *given, len(offsets)}
    in_file = for_file_glosses(sentence, corpus)
    found: dict[Stretch, list[WordAnalysis]] = {}
    taken: set[int] = set()
    for analysis in analyses:
        first, end = stretch = bisect_left(offsets, analysis.start), bisect_left(offsets, analysis.end)
        if first == end or text[analysis.start : analysis.end] != analysis.text:
            continue
        segmented = (in_file if analysis.uploaded else sentence).segmented
        if not given.isdisjoint(range(first + 1, end)) or (segmented and not {first, end} <= edges):
            continue
        if stretch in found or taken.isdisjoint(range(first, end)):
            found.setdefault(stretch, []).append(analysis)
            taken.update(range(first, end))
    return found


def for_file_glosses(sentence: Sentence, corpus: Corpus) -> Sentence:
    """Glosses that came back from FLEx are of a run's words, and not of the file's."""
    return as_spaced(sentence, corpus.spacing) if corpus.mapping.get("glosses") else sentence


def with_analysed_words(
    project: Project, sentences: dict[int, Sentence], transcribers: Transcribers
) -> dict[int, Sentence]:
    """By utterance id, with the cuts that analyses make. One that they cover is segmented."""
    spans = WordAnalysis.objects.filter(visible_in(project, "utterance__")).only(*_SPAN)
    by_utterance, cut = defaultdict(list), {}
    for analysis in spans.order_by("uploaded", "language", "-id").iterator():
        if (sentence := sentences.get(analysis.utterance_id)) and not sentence.segmented:
            by_utterance[analysis.utterance_id].append(analysis)
    for id, utterance in Utterance.objects.in_bulk(list(by_utterance)).items():
        sentence, text = sentences[id], utterance.transcription
        corpus = transcribers.corpus(utterance.corpus_id)
        words = fitted(by_utterance[id], text, sentence, transcribers[corpus.pk].placed(text), corpus)
        size = len(sentence.phonemes)
        cut[id] = sentence._replace(
            cuts=with_edges(sentence.cuts, words, size), segmented=covers(words, size)
        )
    return sentences | cut


def span_of(phonemes: Sequence[Phoneme]) -> tuple[int, int]:
    """Where a word lies in its sentence's text."""
    last = phonemes[-1]
    return phonemes[0].offsets[0], last.offsets[-1] + len(last.units[-1])


def with_tones(
    toned: Transcriber, text: str, hand_cuts: Sequence[int] | None, placed: Sequence[Phoneme], word: Stretch
) -> str:
    """The form of a word among `placed`. A tone between words is the first's, unless a cut precedes it."""
    phonemes, cuts = toned.placed(text, hand_cuts), toned.sentence(text, hand_cuts=hand_cuts).cuts
    offsets = [phoneme.offsets[0] for phoneme in phonemes]

    def edge(place: int) -> int:
        if place in (0, len(placed)):
            return len(offsets) if place else 0
        earliest = bisect_right(offsets, placed[place - 1].offsets[0])
        latest = bisect_left(offsets, placed[place].offsets[0])
        return next((cut for cut in cuts if earliest <= cut <= latest), latest)

    return spell(phoneme.symbol for phoneme in phonemes[edge(word[0]) : edge(word[1])])


def carry_analyses(utterance_id: int, before: str, after: str) -> None:
    """The transcription has changed. An analysis moves with its word, and fits again if that comes back."""
    analyses = list(WordAnalysis.objects.filter(utterance=utterance_id))
    starts = carried_spans([(each.start, each.end) for each in analyses], before, after)
    for analysis, start in zip(analyses, starts, strict=True):
        analysis.start = start
    WordAnalysis.objects.bulk_update(analyses, ["start"])
