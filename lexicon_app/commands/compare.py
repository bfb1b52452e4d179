"""Run several models on one file, and score them against its references."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from induction.errors import InductionError
from induction.experiments.plans import CONTENDERS, model_of, plan_comparison
from induction.experiments.trials import check_oracle, run_trial
from induction.pipeline import model_options
from induction.registry import DEFAULT_MODEL
from lexicon_app.commands.arguments import add_model_arguments, option_values, progress_bar, whole_number
from lexicon_app.commands.compare_report import Report
from lexicon_app.commands.corpus_file import CorpusFile, add_corpus_arguments, opened, representation
from lexicon_app.research.files import read_confusions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    parser.add_argument(
        "--models",
        type=_several(str),
        default=[DEFAULT_MODEL],
        metavar="joint,ibm",
        help=f"any of {', '.join(CONTENDERS)}",
    )
    parser.add_argument("--sizes", type=_several(whole_number(1)), default=[], metavar="1000,2000")
    parser.add_argument(
        "--errors", type=_several(float), default=[], metavar="0,10,25", help="simulated errors, in percent"
    )
    for name, content in [
        ("confusions", "a recogniser's confusion matrix, for the simulated errors"),
        ("words", "reference id and words (default: the file's own spaces)"),
        ("links", "reference id and links, sure as 0-1 and possible as 0?1"),
        ("dictionary", "the form and gloss pairs that count as right, for precision at k"),
    ]:
        parser.add_argument(f"--{name}", type=Path, metavar="FILE", help=content)
    parser.add_argument(
        "--top", type=whole_number(1), default=500, metavar="K", help="entries to pool from each run"
    )
    parser.add_argument(
        "--sentence", action="append", default=[], metavar="ID", help="one to show under each model"
    )
    add_model_arguments(parser)
    add_corpus_arguments(parser)


def run(args: argparse.Namespace) -> None:
    corpus = CorpusFile(args, args.words)
    cases = corpus.cases(args.links)
    confusions = read_confusions(opened(args.confusions)) if args.confusions else None
    plans = plan_comparison(
        _contenders(args),
        available=len(cases),
        sizes=args.sizes,
        error_rates=[percent / 100 for percent in args.errors],
        confusions=confusions,
    )
    if unknown := [id for id in args.sentence if id not in corpus.sentences]:
        raise InductionError(f"The corpus has no sentence with the id {unknown[0]}.")
    check_oracle(cases, plans)
    right = {(pair.form, pair.gloss) for pair in corpus.pairs(args.dictionary)}
    report = Report(args.out, corpus, args.sentence or [*corpus.sentences][:1], right, args.top)
    with progress_bar(args) as control:
        for number, plan in enumerate(plans):
            part, started = control.part(number / len(plans), (number + 1) / len(plans)), time.monotonic()
            result = run_trial(cases, plan, part, confusions=confusions, language=corpus.language)
            report.add(plan, result, time.monotonic() - started)
    print((args.out / "scores.tsv").read_text(encoding="utf-8"), end="")
    print(f"Open {args.out / 'report.html'} for the charts.", file=sys.stderr)


def _contenders(args: argparse.Namespace) -> dict[str, dict[str, object]]:
    """`dpseg.order=1` is for one model, and `sweeps=10` for all that have that option."""
    values = option_values(args)
    contenders: dict[str, dict[str, object]] = {name: representation(args) for name in args.models}
    for key in sorted(values, key=lambda key: "." in key):
        chosen, _, name = key.rpartition(".")
        takers = [
            contender
            for contender in contenders
            if chosen in ("", contender)
            and any(option.name == name for option in model_options(model_of(contender)))
        ]
        if not takers:
            raise InductionError(f"None of these models has the option “{key}”.")
        for contender in takers:
            contenders[contender][name] = values[key]
    return contenders


def _several(read: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    def items(text: str) -> list[Any]:
        return [read(item) for item in text.replace(",", " ").split()]

    return items
