"""Search a model's options on a segmented sample, and print the best as arguments for `induce`."""

import argparse
import sys
from pathlib import Path

from induction.experiments.measures import DEFAULT_MEASURE, DEFAULT_ROUNDS, DEFAULT_SAMPLE, MEASURES
from induction.experiments.tuning import searched_options, tune
from induction.registry import DEFAULT_MODEL, MODELS
from lexicon_app.commands.arguments import add_model_arguments, option_values, progress_bar, whole_number
from lexicon_app.commands.corpus_file import CorpusFile, add_corpus_arguments, representation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", choices=MODELS, default=DEFAULT_MODEL)
    parser.add_argument(
        "--words", type=Path, metavar="FILE", help="reference id and words (default: the file's own spaces)"
    )
    parser.add_argument(
        "--rounds", type=whole_number(2), default=DEFAULT_ROUNDS, metavar="N", help="settings to try"
    )
    parser.add_argument(
        "--size", type=whole_number(1), default=DEFAULT_SAMPLE, metavar="N", help="sentences in the sample"
    )
    parser.add_argument("--measure", choices=MEASURES, default=DEFAULT_MEASURE)
    add_model_arguments(parser)
    add_corpus_arguments(parser)


def run(args: argparse.Namespace) -> None:
    given = option_values(args)
    held = representation(args) | given
    searched_options(args.model, held)
    corpus = CorpusFile(args, args.words)
    with progress_bar(args) as control:
        options, scores = tune(
            corpus.cases(),
            args.model,
            control,
            held=held,
            rounds=args.rounds,
            size=args.size,
            measure=args.measure,
            language=corpus.language,
        )
    print(
        f"{MEASURES[args.measure]} on the sample: {scores[0]:.1%} with the usual options, "
        f"{max(scores):.1%} with these. Add them to `fieldlex induce`:",
        file=sys.stderr,
    )
    flags = ["--graphemes"] * args.graphemes + [f"--lemmas {args.lemmas}"] * bool(args.lemmas)
    print(
        f"--model {args.model}",
        *flags,
        *(f"--option {name}={value}" for name, value in (given | options).items()),
    )
