"""What `fieldlex compare` writes. It is brought up to date after each run, so a failure loses no other."""

import random
from collections.abc import Sequence, Set
from itertools import accumulate
from pathlib import Path
from typing import Any

from django.template import Context, Engine

from induction.experiments.curves import (
    Figure,
    convergence_figure,
    model_bars,
    precision_figures,
    score_figures,
)
from induction.experiments.measures import COUNTS, FRACTIONS, figures
from induction.experiments.plans import Plan
from induction.experiments.trials import Result
from induction.pipeline import Outcome
from induction.translations import translation_words
from lexicon_app.commands.corpus_file import CorpusFile, write_outcome, write_table
from lexicon_app.research.figures import ASSETS, drawn, glossed, stylesheet


class Report:
    def __init__(
        self, folder: Path, corpus: CorpusFile, shown: Sequence[str], right: Set[tuple[str, str]], top: int
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.corpus, self.right, self.top = folder, corpus, right, top
        self.scores: list[tuple[Plan, dict[str, float]]] = []
        self.rows: list[list[Any]] = []
        self.pool: set[tuple[str, str]] = set()
        self.precision: list[tuple[Plan, list[tuple[float, float]]]] = []
        self.convergence: list[Figure] = []
        self.sentences: dict[str, list[tuple[str, Any]]] = {id: [] for id in shown}

    def add(self, plan: Plan, result: Result, seconds: float) -> None:
        outcome, every = result.outcome, list(self.corpus.sentences)
        ids = [every[number] for number in result.taken]
        percent = round(100 * plan.error_rate, 4)
        folder = self.folder / f"{plan.contender}-{plan.size or 'all'}-{percent:g}"
        folder.mkdir(exist_ok=True)
        write_outcome(
            folder, outcome, self.corpus.translations(ids), dict(zip(ids, outcome.words, strict=True))
        )
        write_table(folder / "trace.tsv", ("sweep", "log_likelihood"), enumerate(outcome.analysis.trace, 1))
        precision = None if plan.error_rate else self._rank(plan, outcome)
        self.scores.append((plan, result.scores))
        self.rows.append([plan.contender, percent, *figures(result.scores), precision, round(seconds, 1)])
        self.convergence.append(convergence_figure(plan, outcome.analysis.trace))
        for id in self.sentences.keys() & ids:
            number, tokens = ids.index(id), translation_words(self.corpus.records[id].translation)
            self.sentences[id].append(
                (plan.label, glossed(outcome.words[number], outcome.links[number], tokens))
            )
        self._write()

    def _rank(self, plan: Plan, outcome: Outcome) -> float | None:
        """Pool the top entries, and give their precision. A short lexicon is charged for what it lacks."""
        entries = [(entry.form, entry.gloss) for entry in outcome.lexicon[: self.top]]
        self.pool.update(entries)
        if not self.right:
            return None
        hits = [*accumulate(int(entry in self.right) for entry in entries)]
        self.precision.append((plan, [(k, count / k) for k, count in enumerate(hits, 1)]))
        return round(100 * max(hits, default=0) / self.top, 1)

    def _write(self) -> None:
        header = ["model", "error_rate", *COUNTS, *FRACTIONS, f"right@{self.top}", "seconds"]
        write_table(self.folder / "scores.tsv", header, self.rows)
        pool = sorted(self.pool)
        random.Random(0).shuffle(pool)  # so that the order says nothing of model or rank
        write_table(self.folder / "pool.tsv", ("form", "gloss"), pool)
        context = {
            "stylesheet": stylesheet(),
            "top": self.top,
            "bars": list(model_bars(self.scores)),
            "header": header,
            "rows": self.rows,
            "figures": drawn(
                [*score_figures(self.scores), *precision_figures(self.precision), *self.convergence]
            ),
            "sentences": [(id, self.corpus.records[id], rows) for id, rows in self.sentences.items()],
        }
        engine = Engine([str(ASSETS / "templates")])
        page = engine.get_template("research/report.html").render(Context(context, use_l10n=False))
        (self.folder / "report.html").write_text(page, encoding="utf-8")
