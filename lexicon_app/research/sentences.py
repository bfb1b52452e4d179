"""One sentence's cuts and links under each model of a comparison."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from induction.corpus import spell
from induction.experiments.references import Case, as_written
from induction.translations import translation_words
from lexicon_app.models import Comparison, Parse, Reference, Utterance
from lexicon_app.research.comparisons import trials_of
from lexicon_app.research.figures import glossed
from lexicon_app.research.references import case_of
from lexicon_app.storage.search import matching
from lexicon_app.texts.transcribers import Transcribers


class Word(NamedTuple):
    form: str
    gloss: str
    miscut: bool = False  # the reference has no word with these edges


class Version(NamedTuple):
    label: str
    words: list[Word]
    links: str


def compared_utterances(comparison: Comparison, q: str = "") -> QuerySet[Utterance]:
    """Those that any finished run has cut."""
    cut = Parse.objects.filter(run__trial__comparison=comparison, utterance=OuterRef("pk"))
    utterances = Utterance.objects.visible(comparison.project).filter(Exists(cut))
    return utterances.filter(matching(q, Utterance)) if q else utterances


def side_by_side(comparison: Comparison, utterance: Utterance) -> list[Version]:
    """The reference first, where there is one."""
    project, trials = comparison.project, list(trials_of(comparison))
    reference = Reference.objects.current(project).filter(utterance=utterance).first()
    case = case_of(utterance, reference, Transcribers(project))
    if any(trial.run.options["graphemes"] for trial in trials):
        (case,) = as_written([case])
    tokens = translation_words(utterance.translation)
    versions = [_reference(case, tokens)] if case.sentence.segmented else []
    right = [word.form for version in versions for word in version.words]
    parses = {parse.run_id: parse for parse in utterance.parses.filter(run__trial__comparison=comparison)}
    for trial in trials:
        if (parse := parses.get(trial.pk)) and parse.words:
            linked = translation_words(utterance.translation_in(trial.run.language))
            words = _marked(glossed(parse.words.split(), parse.pairs, linked), right)
            versions.append(Version(str(trial), words, parse.links))
    return versions


def _reference(case: Case, tokens: list[str]) -> Version:
    phonemes, cuts = case.sentence.phonemes, case.sentence.cuts
    forms = [spell(phonemes[start:end]) for start, end in pairwise([0, *cuts, len(phonemes)])]
    words = glossed(forms, case.links.sure if case.links else (), tokens)
    return Version("reference", [Word(*word) for word in words], str(case.links or ""))


def _marked(words: list[tuple[str, str]], right: list[str]) -> list[Word]:
    """Nothing is marked where simulated errors have changed the phonemes."""
    forms = [form for form, _ in words]
    spans = {*_spans(right if "".join(forms) == "".join(right) else forms)}
    return [Word(*word, span not in spans) for word, span in zip(words, _spans(forms), strict=True)]


def _spans(forms: list[str]) -> list[tuple[int, int]]:
    return [*pairwise([0, *accumulate(map(len, forms))])]
