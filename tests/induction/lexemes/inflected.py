"""A synthetic language with a prefix and some suffixes, and translations that inflect too."""

from functools import cache
from itertools import accumulate

import numpy as np

from induction.corpus import Sentence
from induction.lexemes import find_lexemes
from induction.pipeline import induce
from induction.translations import translation_words
from tests.induction.planted import plant

NOUNS = (  # noqa: SIM905
    "dog river house tree stone bird garden mother basket road pig hill canoe spear egg star cloud snake "
    "drum root seed bone door girl boy horse rope pot net sister"
).split()
STEMS = dict(zip(NOUNS, plant(words=len(NOUNS)).lexicon, strict=True))
PREFIXES, SUFFIXES = ["", "", "", "vi"], ["", "", "za", "xum", "fey"]


def rows(size=250, seed=0):
    """Transcriptions with word breaks, and their translations."""
    random, found = np.random.default_rng(seed), []
    for _ in range(size):
        nouns = random.choice(NOUNS, random.integers(2, 5), replace=False)
        suffixes = random.choice(SUFFIXES, len(nouns))
        words = (
            random.choice(PREFIXES) + STEMS[noun] + end for noun, end in zip(nouns, suffixes, strict=True)
        )
        glosses = (noun + "s" * (end == "za") for noun, end in zip(nouns, suffixes, strict=True))
        found.append((" ".join(words), f"The {' and the '.join(glosses)}."))
    return found


def beside(word, gloss, times, seed=1):
    """Sentences in which a word stands among the usual ones."""
    return [(f"{text} {word}", f"{translation[:-1]} {gloss}.") for text, translation in rows(times, seed)]


@cache
def _run(corpus, given, model):
    sentences = [
        Sentence(
            list(text.replace(" ", "")),
            translation_words(translation),
            [0, *accumulate(map(len, text.split()[:-1]))] * given,
            given,
        )
        for text, translation in corpus
    ]
    return induce(sentences, model=model)


def run(corpus, given=True, model="joint"):
    return _run(tuple(corpus), given, model)


def grouped(corpus, given=True, model="joint", language="en", **taught):
    """The grouping, once what holds of every grouping is checked."""
    outcome = run(corpus, given, model)
    grouping = find_lexemes(outcome, [translation for _, translation in corpus], language=language, **taught)
    check(grouping, outcome.words_as_read)
    return grouping


def check(grouping, words):
    tokens = {}
    for sentence, glosses in zip(words, grouping.glosses, strict=True):
        for pair in zip(sentence, glosses, strict=True):
            tokens[pair] = tokens.get(pair, 0) + 1
    senses = [sense for _, sense in grouping.ranked_senses()]
    listed = [((form, sense.gloss), count) for sense in senses for form, count in sense.forms.items()]
    assert sorted(listed) == sorted(item for item in tokens.items() if item[0][1])
    scores = [lexeme.senses[0].score for lexeme in grouping.lexemes]
    assert scores == sorted(scores, reverse=True)
    for lexeme, sense in grouping.ranked_senses():
        assert lexeme.stem and any(lexeme.form in other.forms for other in lexeme.senses)
        assert sense.form == lexeme.form or (sense.form in sense.forms and lexeme.form not in sense.forms)
        assert 0 < sense.confidence < 1 and 0 < len(sense.sentences) == len(set(sense.sentences))
        assert all(set(words[number]) & set(sense.forms) for number in sense.sentences)


def glossed(grouping, gloss):
    return [(lexeme, sense) for lexeme, sense in grouping.ranked_senses() if sense.gloss == gloss]
