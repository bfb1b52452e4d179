"""From a model's ranked candidates to a lexicon, with the filters of Adams et al. (2015)."""

from collections import Counter
from collections.abc import Iterable

from induction.analysis import Candidate


def extract(
    candidates: Iterable[Candidate], *, min_phonemes: int = 2, max_glosses: int = 5, max_forms: int = 5
) -> list[Candidate]:
    """Drop short forms, and keep each form's best glosses and each gloss's best forms, in the same order."""
    glosses: Counter[str] = Counter()
    forms: Counter[str] = Counter()
    entries = []
    for entry in candidates:
        if (
            entry.length < min_phonemes
            or glosses[entry.form] >= max_glosses
            or forms[entry.gloss] >= max_forms
        ):
            continue
        glosses[entry.form] += 1
        forms[entry.gloss] += 1
        entries.append(entry)
    return entries
