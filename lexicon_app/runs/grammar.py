"""A word that the linguist glosses with a label, such as FRUS, is no gap for a run to fill."""

from dataclasses import replace

from induction.lexemes import Grouping, Sense
from induction.pipeline import Outcome


def unlinked(outcome: Outcome, forms: frozenset[str]) -> Outcome:
    """Without guesses at such words, so that their neighbours get the meanings."""
    if not forms:
        return outcome
    words, links = outcome.words_as_read, outcome.analysis.links.reshape(-1, 3)
    kept = [at for at, (sentence, word, _) in enumerate(links.tolist()) if words[sentence][word] not in forms]
    lexicon = [pair for pair in outcome.lexicon if pair.form not in forms]
    return Outcome(outcome.corpus, replace(outcome.analysis, links=links[kept]), lexicon)


def ungrouped(grouping: Grouping, outcome: Outcome, forms: frozenset[str]) -> Grouping:
    """The grouping aligns the words again, and may take one of them for an inflection."""
    if not forms:
        return grouping
    lexemes = []
    for lexeme in grouping.lexemes:
        if senses := [sense for each in lexeme.senses if (sense := _without(each, forms))]:
            form = senses[0].form if lexeme.form in forms else lexeme.form
            lexemes.append(lexeme._replace(form=form, senses=senses))
    glosses = [
        ["" if word in forms else gloss for word, gloss in zip(*row, strict=True)]
        for row in zip(outcome.words_as_read, grouping.glosses, strict=True)
    ]
    return grouping._replace(lexemes=lexemes, glosses=glosses)


def _without(sense: Sense, forms: frozenset[str]) -> Sense | None:
    left = {form: count for form, count in sense.forms.items() if form not in forms}
    if sense.form not in forms:
        return sense._replace(forms=left)
    return sense._replace(form=next(iter(left)), forms=left) if left else None
