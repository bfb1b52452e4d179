"""Accuracy and time of the transliterator.

usage: python -m benchmarks.transliteration katakana [--phonetisaurus PROGRAM] | poster | orthographies
"""

import argparse
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks import corpora
from benchmarks.cpu import children_seconds
from benchmarks.orthographies import ORTHOGRAPHIES
from benchmarks.phrase_tables import PhraseModel, phrase_tables, tune
from induction.arrays import Floats
from induction.transliteration import learn, prepare_pairs

Pairs = Sequence[tuple[str, str]]
References = Mapping[str, Sequence[str]]

_TUNING = 2000  # training pairs kept aside for the phrase tables' weights


def references(pairs: Pairs) -> References:
    targets = defaultdict(list)
    for source, target in pairs:
        targets[source].append(target)
    return targets


def f_score(guess: str, target: str) -> float:
    """As in the NEWS shared tasks, from the longest common subsequence."""
    row = [0] * (len(target) + 1)
    for letter in guess:
        above = row.copy()
        for j, other in enumerate(target):
            row[j + 1] = above[j] + 1 if letter == other else max(row[j], above[j + 1])
    return 2 * row[-1] / (len(guess) + len(target))


def accuracy(guesses: Sequence[str], right: References) -> float:
    return 100 * mean(guess in targets for guess, targets in zip(guesses, right.values(), strict=True))


def summary(guesses: Sequence[str], right: References) -> str:
    scores = [max(f_score(g, t) for t in targets) for g, targets in zip(guesses, right.values(), strict=True)]
    return f"accuracy {accuracy(guesses, right):.1f}%, mean F {mean(scores):.3f}"


def katakana(train: Pairs, right: References) -> None:
    pairs = prepare_pairs((list(source), target) for source, target in train)
    times = [time.process_time()]
    learn(pairs[:2000]).spell(pairs[0][0])
    times.append(time.process_time())
    model = learn(pairs)
    times.append(time.process_time())
    best = model.spell_all([list(source) for source in right])
    times.append(time.process_time())
    print("Fieldlex:", summary([spelling.text if spelling else "" for spelling in best], right))
    for step, stage in enumerate(
        ["loading or compiling kernels", "training", f"spelling {len(right)} words"]
    ):
        print(f"  {stage}: {times[step + 1] - times[step]:.1f} CPU s")
    print(f"  mean probability of the first choice: {mean(s.probability for s in best if s):.2f}")


def phonetisaurus(program: Path, train: Pairs, right: References) -> None:
    with tempfile.TemporaryDirectory() as folder:
        lexicon, model = Path(folder, "lexicon"), Path(folder, "model.fst")
        lexicon.write_text("".join(f"{s} {' '.join(t)}\n" for s, t in train), encoding="utf-8")
        run = partial(subprocess.run, check=True, capture_output=True, encoding="utf-8")
        before = children_seconds()
        run([program, "train", "--model", model, lexicon])
        seconds = children_seconds() - before
        lines = run([program, "predict", "--model", model], input="\n".join(right)).stdout.splitlines()
    guesses = {line.split()[0]: "".join(line.split()[1:]) for line in lines if line}
    print("Phonetisaurus:", summary([guesses.get(source, "") for source in right], right))
    print(f"  training: {seconds:.1f} CPU s")


def poster(train: Pairs, right: References) -> None:
    aside, train = references(train[:_TUNING]), train[_TUNING:]

    def score(decode: Callable[[Floats], list[str]], weights: Floats) -> float:
        return accuracy(decode(weights), aside)

    for name, table in phrase_tables(train).items():
        model = PhraseModel(table, [target for _, target in train])
        weights = tune(partial(score, model.decoder([*aside])))
        print(f"{name}: {summary(model.decoder([*right])(weights), right)}, {len(table)} entries", flush=True)


def orthographies() -> None:
    for name, orthography in ORTHOGRAPHIES.items():
        scores = []
        for seed in range(100, 110):
            pairs = orthography.pairs(1300, seed)
            best = learn(prepare_pairs(pairs[:300])).spell_all([source for source, _ in pairs[300:]])
            right = references([("".join(source), target) for source, target in pairs[300:]])
            scores.append(accuracy([spelling.text if spelling else "" for spelling in best], right))
        print(f"{name}: mean {mean(scores):.1f}%, worst {min(scores):.1f}%", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["katakana", "poster", "orthographies"])
    parser.add_argument("--phonetisaurus", type=Path, metavar="PROGRAM")
    args = parser.parse_args()
    if args.part == "orthographies":
        return orthographies()
    train, dev = ([(s, t) for s, t in corpora.rows(f"katakana.{part}")] for part in ("train", "dev"))
    (poster if args.part == "poster" else katakana)(train, references(dev))
    if args.phonetisaurus:
        phonetisaurus(args.phonetisaurus, train, references(dev))
    return None


if __name__ == "__main__":
    main()
