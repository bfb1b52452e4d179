"""What a run proposes, by pair of form and gloss, before any pair has an id."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from induction.lexemes import Grouping, Lexeme, Sense
from induction.loans import loan_probabilities
from induction.occurrences import MOST, occurrences
from induction.pipeline import Outcome
from induction.translations import clean_gloss
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.runs.inputs import Inputs

Pair = tuple[str, str]


class RankedPair(NamedTuple):
    score: float
    confidence: float
    frequency: float
    loan: float
    sentences: Sequence[int]  # all that attest it, the clearest first


class Form(NamedTuple):
    tokens: int
    sentences: Sequence[int]


class RankedSense(NamedTuple):
    lexeme: int
    main: Pair
    wording: str
    stem: str
    kind: str
    confidence: float
    forms: dict[Pair, Form]


def ranked_pairs(outcome: Outcome, inputs: Inputs, key: Callable[[str], str]) -> dict[Pair, RankedPair]:
    """Best first, without those that were rejected under another inflection of their gloss."""
    refused = {(pair.form, key(pair.gloss)) for pair in inputs.rejected}
    trusted = {(pair.form, pair.gloss) for pair in inputs.known}
    lexicon = [
        item
        for item in outcome.lexicon
        if _storable(item.form, item.gloss)
        and (not refused or (item.form, key(item.gloss)) not in refused or (item.form, item.gloss) in trusted)
    ]
    word = inputs.transcribers.word
    loans = loan_probabilities([(word(item.form), item.gloss, item.confidence) for item in lexicon])
    found = occurrences(outcome, lexicon)
    # Only so many of a common word's sentences are listed, and withdrawal needs to know of the others.
    others = _sentences_of(
        outcome, {item.form for item, some in zip(lexicon, found, strict=True) if len(some) >= MOST}
    )
    return {
        (item.form, item.gloss): RankedPair(
            float(item.score),
            float(item.confidence),
            float(item.frequency),
            loan,
            [*some, *others[item.form]] if len(some) >= MOST else some,
        )
        for item, loan, some in zip(lexicon, loans, found, strict=True)
    }


def ranked_senses(
    outcome: Outcome, grouping: Grouping, pairs: Iterable[Pair], key: Callable[[str], str]
) -> list[RankedSense]:
    """Best first. Each also takes the `pairs` that have one of its forms and an inflection of its gloss."""
    sentences = defaultdict(list)
    for number, (words, glosses) in enumerate(zip(outcome.words_as_read, grouping.glosses, strict=True)):
        for glossed in dict.fromkeys(zip(words, glosses, strict=True)):
            sentences[glossed].append(number)
    numbers = {id(lexeme): number for number, lexeme in enumerate(grouping.lexemes)}
    senses, homes = [], {}
    for lexeme, sense in grouping.ranked_senses():
        form, wording = _head(lexeme, sense, key)
        gloss = clean_gloss(wording)
        if not _storable(form, gloss) or len(wording) > LONGEST_GLOSS or (form, gloss) in homes:
            continue
        clarity = {number: place for place, number in enumerate(sense.sentences)}
        forms = {(form, gloss): Form(0, sense.sentences)}
        for word, count in sense.forms.items():
            if _storable(word, gloss) and (word, gloss) not in homes:
                found = sorted(
                    sentences[word, sense.gloss], key=lambda number: clarity.get(number, len(clarity))
                )
                forms[word, gloss] = Form(count, found or sense.sentences)
        senses.append(
            RankedSense(
                numbers[id(lexeme)],
                (form, gloss),
                wording,
                lexeme.stem[:LONGEST_FORM],
                lexeme.kind,
                float(sense.confidence),
                forms,
            )
        )
        homes.update(dict.fromkeys(forms, forms))
    by_lemma = {(form, key(gloss)): forms for (form, gloss), forms in reversed(homes.items())}
    for form, gloss in pairs:
        if (form, gloss) not in homes and (home := by_lemma.get((form, key(gloss)))):
            home[form, gloss] = Form(0, ())
    return senses


def word_glosses(outcome: Outcome, grouping: Grouping | None, key: Callable[[str], str]) -> list[str]:
    """For each sentence, its words' senses, or else the lemmas that they are linked to, apart by tabs."""
    corpus, cleaned = outcome.corpus, cache(clean_gloss)
    tokens, starts = corpus.translations.tolist(), corpus.translation_starts.tolist()
    rows = []
    for number, (words, links) in enumerate(zip(outcome.words, outcome.links, strict=True)):
        glosses = [*map(cleaned, grouping.glosses[number])] if grouping else [""] * len(words)
        linked = defaultdict(list)
        for word, place in links:
            if not glosses[word]:
                linked[word].append(corpus.vocabulary[tokens[starts[number] + place]])
        for word, parts in linked.items():
            glosses[word] = key(" ".join(dict.fromkeys(parts)))
        rows.append("\t".join(glosses))
    return rows


def _head(lexeme: Lexeme, sense: Sense, key: Callable[[str], str]) -> Pair:
    """A known lexeme keeps its own headword and gloss, even where the texts have only its inflections."""
    if not (known := lexeme.source):
        return sense.form, sense.gloss
    return known.forms[0], next(
        (gloss for gloss in known.glosses if key(gloss) == key(sense.gloss)), sense.gloss
    )


def _storable(form: str, gloss: str) -> bool:
    return len(form) <= LONGEST_FORM and 0 < len(gloss) <= LONGEST_GLOSS


def _sentences_of(outcome: Outcome, forms: set[str]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for number, words in enumerate(outcome.words_as_read if forms else ()):
        for form in forms.intersection(words):
            found[form].append(number)
    return found
