"""A pair joins an earlier one with the same lemma when their forms share three letters in a row."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from induction.analysis import Candidate
from induction.corpus import Pair
from induction.lemmas import lemma_key
from induction.lexemes.records import Grouping, KnownLexeme, Lexeme, Sense
from induction.occurrences import MOST, occurrences
from induction.pipeline import Outcome
from induction.translations import wordings


def group(
    outcome: Outcome,
    translations: Sequence[str],
    language: str,
    known: Sequence[KnownLexeme],
    rejected: Sequence[Pair],
) -> Grouping:
    key, wording = lemma_key(language), wordings(translations)
    counts = Counter(dict(outcome.word_list()))
    refused = {(pair.form, key(pair.gloss)) for pair in rejected}
    owners = {(form, key(gloss)): item for item in known for form in item.forms for gloss in item.glosses}
    typed = {key(gloss): gloss for item in known for gloss in item.glosses}
    families: dict[tuple[str, KnownLexeme | str], list[Candidate]] = {}
    heads, taken = defaultdict(list), set()
    for entry in outcome.lexicon:
        lemma = key(entry.gloss)
        if entry.form in taken or not counts[entry.form] or (entry.form, lemma) in refused:
            continue
        taken.add(entry.form)
        alike = (head for form, head in heads[lemma] if _triples(form) & _triples(entry.form))
        head = owners.get((entry.form, lemma)) or next(alike, entry.form)
        heads[lemma].append((entry.form, head))
        families.setdefault((lemma, head), []).append(entry)
    entries = [entry for family in families.values() for entry in family]
    shown = dict(zip(entries, occurrences(outcome, entries), strict=True))
    lexemes, meanings = [], {}
    for (lemma, head), family in families.items():
        best, listed = family[0], isinstance(head, KnownLexeme)
        gloss = typed[lemma] if listed else wording(lemma)
        forms = dict(Counter({entry.form: counts[entry.form] for entry in family}).most_common())
        sentences = [*dict.fromkeys(number for entry in family for number in shown[entry])][:MOST]
        sense = Sense(gloss, best.form, forms, best.score, best.confidence, sentences)
        lexemes.append(Lexeme(best.form, best.form, [sense], "", listed))
        meanings |= dict.fromkeys(forms, gloss)
    return Grouping(lexemes, [], [[meanings.get(word, "") for word in words] for words in outcome.words])


def _triples(form: str) -> set[str]:
    return {form[start : start + 3] for start in range(len(form) - 2)}
