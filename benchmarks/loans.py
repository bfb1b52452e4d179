"""How many of the default model's entries are flagged as names or loans, and how many by chance.

usage: python -m benchmarks.loans [CORPUS ...]
"""

import random
import sys
import time

import numpy as np

from benchmarks import corpora
from induction.control import Control
from induction.corpus import encode
from induction.lexicon import extract
from induction.loans import loan_probabilities
from induction.models import joint
from induction.phonemes import phoneme_pattern


def flagged(forms: list[list[str]], glosses: list[str], confidences: list[float]) -> set[int]:
    probabilities = loan_probabilities(list(zip(forms, glosses, confidences, strict=True)))
    return set(np.flatnonzero(np.array(probabilities) > 0.5).tolist())


def measure(name: str) -> dict[str, object]:
    corpus = encode(corpora.sentences(name))
    entries = extract(joint.run(corpus, joint.Options(), Control()).candidates)
    pattern = phoneme_pattern(corpus.symbols)
    forms = [pattern.findall(entry.form) for entry in entries]
    glosses, confidences = [entry.gloss for entry in entries], [entry.confidence for entry in entries]
    shuffled = flagged(forms, random.Random(0).sample(glosses, len(glosses)), confidences)
    start = time.process_time()
    found = flagged(forms, glosses, confidences)
    seconds = time.process_time() - start
    georgian = {ord("a") + letter: ord("ა") + letter for letter in range(26)}
    recoded = flagged(forms, [gloss.translate(georgian) for gloss in glosses], confidences)
    return {
        "entries": len(entries),
        "cpu_s": round(seconds, 2),
        "flagged": len(found),
        "of those, flagged in another script": len(found & recoded),
        "flagged with shuffled glosses": len(shuffled),
    }


if __name__ == "__main__":
    for corpus_name in sys.argv[1:] or ["mboshi", "tsez", "europarl"]:
        print(corpus_name, measure(corpus_name), flush=True)
