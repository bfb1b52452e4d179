"""What each family may mean: its terms, each with a form to cite and the evidence that ranks it."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.lexemes.families import Families, affix_shares
from induction.lexemes.spans import Forms
from induction.lexemes.stems import Stems
from induction.lexemes.tables import Tally, association, best_of, distinct, summed
from induction.lexemes.text import Text
from induction.lexemes.weights import Evidence
from induction.loans import loan_probabilities

_LOANS_TAUGHT_BY = 2000  # meanings
_FEWEST_LINKS = 0.25
_FARTHEST = 3.0  # in association, behind the family's best term


class Meanings(NamedTuple):
    family: Ints
    term: Ints
    links: Floats
    citation: Ints  # an attested word type
    citability: Tally  # by word type and term, how well the word stands for it: often linked, short and bare
    sounds_alike: Floats  # the probability of a name or a loan
    evidence: Evidence


def find_meanings(text: Text, forms: Forms, stems: Stems, families: Families) -> Meanings:
    spans, of_word = forms.spans, families.of_word
    word, term, weight = text.linked
    family, terms, pair = distinct(of_word[word], term)
    links, tokens = summed(pair, weight), np.bincount(of_word, text.word_counts)[family]
    bare = spans.size[stems.span] == spans.lengths
    citability = weight * 0.8 ** spans.lengths[word] * (1 + bare[word])
    cited = best_of(pair, citability * (text.attested[word] > 0), len(links))
    first = association(links, tokens, text.term_counts[terms])
    rivals = _best_other(family, first) - first, _best_other(terms, first) - first
    claimed = np.bincount(terms, links)[terms]
    kept = (links > _FEWEST_LINKS) & (rivals[0] < _FARTHEST) & (text.attested[word[cited]] > 0)
    rows = np.flatnonzero(kept)[np.argsort(-first[kept], kind="stable")]
    family, terms, links, tokens, cited = family[rows], terms[rows], links[rows], tokens[rows], cited[rows]
    citation, occurrences = word[cited], text.term_counts[terms]
    together = text.together(of_word, family, terms)
    stem, dice = stems.span[citation], 2 * together / (tokens + occurrences + 1)
    prefix, _ = affix_shares(forms, stems, citation, spans.start[stem], spans.start[stem] + spans.size[stem])
    sizes = np.log(spans.size[stem] / np.array([len(key) for key in text.keys])[terms])
    wordings = np.bincount(distinct(text.terms.tokens, text.wordings)[0])
    alike = _sound_alike(text, forms, citation, terms, dice)
    evidence = {
        "links": np.log(np.log1p(links)),
        "share of the family": np.log(links / (tokens + 0.5)),
        "share of the term": np.log(links / (occurrences + 0.5)),
        "together": np.log((together + 0.1) / (tokens + 0.5)),
        "dice": dice,
        "linked when together": links / np.maximum(together, links),
        "term is linked": claimed[rows] / (occurrences + 0.5),
        "rival term": np.clip(rivals[0][rows], -4, 3),
        "rival family": np.clip(rivals[1][rows], -4, 4),
        "function word": text.function_words[terms],
        "term's rate": np.log(occurrences / np.count_nonzero(np.diff(text.terms.starts))).clip(-7),
        "term's inflections": np.log(np.minimum(wordings[terms], 5)),
        "forms": np.log(np.bincount(pair, np.minimum(weight, 1))[rows] + 0.5),
        "citation's links": np.log(weight[cited]),
        "citation's tokens": np.log(text.word_counts[citation]),
        "stem size": np.log(spans.size[stem]),
        "usual prefix": prefix,
        "pull of another family": families.pull[citation],
        "unlike lengths": abs(sizes - (sizes @ dice) / (dice.sum() + 1e-9)),
        "words given": np.full(len(rows), text.segmented),
        # It vouches for a rare word, but is no reason to put a common loan before a common native word.
        "sounds alike": alike / np.sqrt(1 + links),
    }
    return Meanings(family, terms, links, citation, Tally(word, term, citability), alike, evidence)


def _best_other(groups: Ints, scores: Floats) -> Floats:
    """For each row, the best score among the other rows of its group."""
    size = int(groups.max(initial=0)) + 1
    best, rest = best_of(groups, scores, size), scores.copy()
    rest[best[best >= 0]] = -99
    second = best_of(groups, rest, size)
    return np.where(best[groups] == np.arange(len(scores)), rest[second[groups]], scores[best[groups]])


def _sound_alike(text: Text, forms: Forms, words: Ints, terms: Ints, dice: Floats) -> Floats:
    pairs = zip(words.tolist(), terms.tolist(), np.sqrt(np.minimum(dice, 1)).tolist(), strict=True)
    entries = [(forms.phonemes[word], text.keys[term], sure) for word, term, sure in pairs]
    return np.array(loan_probabilities(entries, _LOANS_TAUGHT_BY))
