"""Quality and CPU time of the monolingual segmenters: `python -m benchmarks.segmenters [MODEL ...]`."""

import argparse
import time
from typing import NamedTuple

from benchmarks import corpora
from induction.control import Control
from induction.corpus import encode
from induction.lexicon import extract
from induction.options import parse
from induction.registry import load_model

_SCORES = ["boundary_f", "token_f", "right@500", "best@2000"]


class Case(NamedTuple):
    model: str
    order: int | None
    corpus: str


CASES = [
    Case("pyp", 2, "mboshi"),
    Case("pyp", 2, "europarl"),
    Case("pyp", 2, "brent"),
    Case("pyp", 2, "mboshi_toneless"),
    Case("pyp", 3, "mboshi"),
    Case("dpseg", 1, "mboshi"),
    Case("dpseg", 2, "mboshi"),
    Case("dpseg", 2, "brent"),
    Case("dpseg", 2, "mboshi_toneless"),
    Case("npylm", 3, "brent"),
    Case("npylm", 3, "mboshi"),
    Case("pypshmm", None, "mboshi_toneless"),
    Case("pypshmm", None, "mboshi"),
    Case("pypshmm", None, "brent"),
    Case("adaptor", None, "mboshi_toneless"),
    Case("adaptor", None, "brent"),
]


def measure(case: Case, seed: int) -> list[float | None]:
    model, sentences = load_model(case.model), corpora.sentences(case.corpus)
    options = parse(model.Options, {"order": case.order} if case.order else {})
    model.run(encode(sentences[:20]), options, Control())  # so that compiling is not timed
    corpus = encode(sentences)
    started = time.process_time()
    analysis = model.run(corpus, options, Control(seed))
    seconds = time.process_time() - started
    lexicon = [(entry.form, entry.gloss) for entry in extract(analysis.candidates)]
    scores = corpora.score(case.corpus, corpus.words(analysis.cuts), lexicon)
    return [*map(scores.get, _SCORES), seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help="only these models")
    parser.add_argument("--corpus", help="only this corpus")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print("model", "order", "corpus", *_SCORES, "cpu_s", sep="\t")
    for case in CASES:
        if case.model in (arguments.models or [case.model]) and arguments.corpus in (None, case.corpus):
            figures = ["" if figure is None else f"{figure:.1f}" for figure in measure(case, arguments.seed)]
            print(case.model, case.order or "", case.corpus, *figures, sep="\t", flush=True)


if __name__ == "__main__":
    main()
