"""Runs that link and group words at random, stored by the site's own code."""

from collections import Counter, defaultdict

import numpy as np

from induction.analysis import Analysis, Candidate
from induction.control import Control
from induction.corpus import encode
from induction.lexemes import Grouping, Lexeme, Sense
from induction.pipeline import Outcome
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.runs.results import Results
from tests.machine.language import LEMMAS, translation_of


def guess(run, dice):
    inputs = read_inputs(run.project, Control())
    sentences = list(inputs.sentences.values())
    corpus = encode(sentences)
    cuts = np.asarray(corpus.given == 1)
    words = corpus.words(cuts)
    links = [
        (number, place, _link(dice, form, sentences[number].translation))
        for number, forms in enumerate(words)
        for place, form in enumerate(forms)
    ]
    tokens = [
        (number, words[number][place], sentences[number].translation[to]) for number, place, to in links
    ]
    counts = Counter((form, word) for _, form, word in tokens).most_common()
    pairs = [Candidate(*pair, 2, count, count, dice.uniform(0.1, 0.9)) for pair, count in counts]
    outcome = Outcome(corpus, Analysis(cuts, np.array(links), pairs), pairs)
    return Results(run, inputs, outcome, _grouping(dice, tokens) if dice.random() < 0.9 else None)


def _link(dice, form, translation):
    right = translation_of(form)
    if right in translation and dice.random() < 0.85:
        return translation.index(right)
    return dice.randrange(len(translation))


def _grouping(dice, tokens):
    forms = list(dict.fromkeys(form for _, form, _ in tokens))
    family_of = {form: _family(dice, form, forms) for form in forms}
    dropped = {(form, word) for _, form, word in tokens if dice.random() < 0.15}
    families, glosses = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for number, form, word in tokens:
        gloss = "" if (form, word) in dropped else LEMMAS.get(word, word)
        glosses[number].append(gloss)
        if gloss:
            families[family_of[form]][gloss].append((number, form))
    lexemes = [_lexeme(dice, senses) for senses in families.values()]
    return Grouping(lexemes, [], list(glosses.values()))


def _family(dice, form, forms):
    stem = form.removeprefix("di").removesuffix("ku")
    return dice.choices([stem, form, dice.choice(forms)], [6, 2, 2])[0]


def _lexeme(dice, found):
    senses = []
    for gloss, tokens in found.items():
        counts, score = Counter(form for _, form in tokens), dice.uniform(0.1, 0.9)
        numbers = sorted({number for number, _ in tokens})
        senses.append(Sense(gloss, dice.choice(list(counts)), dict(counts), score, score, numbers))
    senses.sort(key=lambda sense: -sense.confidence)
    forms = [form for sense in senses for form in sense.forms]
    stem = next((stem for stem in forms if all(stem in form for form in forms)), "")
    return Lexeme(senses[0].form, stem, senses, dice.choice(["", "", "", "", "name"]))
