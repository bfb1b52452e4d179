"""Sentences in, a lexicon out: the steps that every model shares."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from induction.analysis import Analysis, Candidate
from induction.control import Control
from induction.corpus import EncodedCorpus, Pair, Sentence, encode
from induction.graphemes import in_graphemes, pair_in_graphemes
from induction.lemmas import lemmatiser
from induction.lexicon import extract
from induction.options import Option, describe, option, parse, refuse_unknown
from induction.registry import DEFAULT_MODEL, load_model

FEWEST_SENTENCES = 500


@dataclass(frozen=True)
class Settings:
    """The options of a run, whatever its model."""

    min_phonemes: int = option(2, "The fewest phonemes in a form", low=1, high=20)
    max_glosses: int = option(5, "The most glosses for one form", low=1, high=100)
    max_forms: int = option(5, "The most forms for one gloss", low=1, high=100)
    lemmas: bool = option(False, "Gloss with dictionary forms: “go” for “went” and “goes”")
    graphemes: bool = option(
        False, "Read the spelling, or else the transcription’s letters, and not phonemes"
    )


@dataclass(frozen=True)
class Outcome:
    corpus: EncodedCorpus
    analysis: Analysis
    lexicon: list[Candidate]

    @cached_property
    def words(self) -> list[list[str]]:
        return self.corpus.words(self.analysis.cuts)

    @cached_property
    def words_as_read(self) -> list[list[str]]:
        """As the lexicon spells them, which in a text with errors may not be as typed."""
        return self.analysis.as_read(self.words)

    @cached_property
    def links(self) -> list[list[tuple[int, int]]]:
        """Each sentence's (word, translation position) pairs."""
        sentences, words, places = self.analysis.links.reshape(-1, 3).T
        pairs = list(zip(words.tolist(), places.tolist(), strict=True))
        edges = np.searchsorted(sentences, np.arange(len(self.corpus) + 1))
        return [pairs[first:last] for first, last in pairwise(edges.tolist())]

    def word_list(self) -> list[tuple[str, int]]:
        """Every form with its frequency, the commonest first."""
        return Counter(chain.from_iterable(self.words_as_read)).most_common()

    def pharaoh(self) -> list[str]:
        return [" ".join([f"{word}-{place}" for word, place in links]) for links in self.links]

    @property
    def warning(self) -> str:
        translated = int(np.count_nonzero(np.diff(self.corpus.translation_starts)))
        if not translated:
            return "No sentence has a translation, so the result is a word list without meanings."
        if translated >= FEWEST_SENTENCES:
            return ""
        return (
            f"Only {translated:,} of the sentences have a translation, which is too few to trust: "
            f"expect many wrong cuts and meanings. Aim for {FEWEST_SENTENCES} or more, mark the words "
            "of some, or add a word list."
        )


def model_options(model: str) -> list[Option]:
    return [*describe(load_model(model).Options), *describe(Settings)]


def check_options(model: str, values: Mapping[str, object]) -> dict[str, Any]:
    """Every option of a run with this model, typed, with the defaults filled in."""
    options, settings = _split(model, values)
    return asdict(options) | asdict(settings)


def induce(
    sentences: Sequence[Sentence],
    *,
    model: str = DEFAULT_MODEL,
    options: Mapping[str, object] | None = None,
    control: Control | None = None,
    known: Sequence[Pair] = (),
    rejected: Sequence[Pair] = (),
    language: str = "en",
    spellings: Sequence[str] = (),
) -> Outcome:
    """`language` is that of the translations, and matters only for lemmas; `spellings` only for graphemes."""
    chosen, settings = _split(model, options or {})
    if settings.graphemes:
        sentences = in_graphemes(sentences, spellings)
        known, rejected = [*map(pair_in_graphemes, known)], [*map(pair_in_graphemes, rejected)]
    if settings.lemmas:
        lemma = lemmatiser(language)
        sentences = [item._replace(translation=[*map(lemma, item.translation)]) for item in sentences]
        known = [pair._replace(gloss=" ".join(map(lemma, pair.gloss.split()))) for pair in known]
    corpus = encode(sentences, known, rejected)
    analysis = load_model(model).run(corpus, chosen, control or Control())
    refused = {(pair.form, pair.gloss) for pair in rejected}
    lexicon = extract(
        (entry for entry in analysis.candidates if (entry.form, entry.gloss) not in refused),
        min_phonemes=settings.min_phonemes,
        max_glosses=settings.max_glosses,
        max_forms=settings.max_forms,
    )
    return Outcome(corpus, analysis, lexicon)


def _split(model: str, values: Mapping[str, object]) -> tuple[Any, Settings]:
    refuse_unknown(values, model_options(model))
    shared = {item.name for item in describe(Settings)}
    return (
        parse(
            load_model(model).Options, {name: value for name, value in values.items() if name not in shared}
        ),
        parse(Settings, {name: value for name, value in values.items() if name in shared}),
    )
