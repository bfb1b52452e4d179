"""The sentences that show each entry of a lexicon."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from induction.analysis import Candidate
from induction.pipeline import Outcome

MOST = 500
CLEAREST_LENGTH = 5  # words: enough for a context, and quick to read aloud


def occurrences(outcome: Outcome, entries: Sequence[Candidate]) -> list[list[int]]:
    """Sentences with both the form and the gloss. Short ones in which the two are linked come first."""
    corpus, words = outcome.corpus, outcome.analysis.as_read(outcome.words)
    tokens = np.array(corpus.vocabulary, dtype=object)[corpus.translations].tolist()
    translations = [tokens[first:last] for first, last in pairwise(corpus.translation_starts.tolist())]
    padded = [f" {' '.join(translation)} " for translation in translations]
    with_form, with_word = defaultdict(list), defaultdict(list)
    firsts = {(*words[number], padded[number]): number for number in reversed(range(len(words)))}
    repeats = set(range(len(words))) - set(firsts.values())
    for number in sorted(range(len(words)), key=lambda number: abs(len(words[number]) - CLEAREST_LENGTH)):
        for form in set(words[number]):
            with_form[form].append(number)
        for word in set(translations[number]):
            with_word[word].append(number)

    def linked(number: int, entry: Candidate) -> bool:
        sentence, translation = words[number], translations[number]
        return any(
            sentence[word] == entry.form and translation[place] in entry.gloss.split()
            for word, place in outcome.links[number]
        )

    def find(entry: Candidate) -> list[int]:
        gloss = f" {entry.gloss} "
        found = list(islice((number for number in with_form[entry.form] if gloss in padded[number]), MOST))
        if found:
            return sorted(found, key=lambda number: (number in repeats, not linked(number, entry)))
        # Entries come from many samples, and the final cuts may have divided this form otherwise.
        glossed = min((with_word[word] for word in entry.gloss.split()), key=len)
        return list(islice((number for number in glossed if entry.form in "".join(words[number])), MOST))

    return [find(entry) for entry in entries]
