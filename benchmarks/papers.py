"""Experiments after Adams (2015), Godard (2016), Stahlberg (2012) and Stüker (2008), on other corpora.

python -m benchmarks.papers [--only PART] [--cache DIR] [--redo MODEL]
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import corpora
from induction.control import Control
from induction.experiments.plans import CONTENDERS, Plan
from induction.experiments.references import Case, parse_links, segmented
from induction.experiments.trials import run_trial
from induction.experiments.tuning import tune
from induction.inventory import Inventory
from induction.pipeline import induce
from induction.reading import detect_reading
from induction.transcription import Transcriber

Scores = dict[str, Any]

TUNING_ROUNDS = 12
# The corpus spaces its letters. Joining these gives phonemes, as Godard et al. do with a script.
MBOSHI_MULTIGRAPHS = ("mb", "mbv", "nd", "ndz", "ng", "ny", "pf", "bv", "ts", "dz")


class Slice(NamedTuple):
    corpus: str
    size: int
    multigraphs: tuple[str, ...] = ()
    language: str = "en"

    def __str__(self) -> str:
        return f"{self.corpus}-{self.size}" + "-joined" * bool(self.multigraphs)


MBOSHI_LETTERS = Slice("mboshi_toneless", 1200, language="fr")
MBOSHI_PHONEMES = MBOSHI_LETTERS._replace(multigraphs=MBOSHI_MULTIGRAPHS)
EUROPARL_SAMPLE = Slice("europarl", 500)
GRIKO = Slice("griko", 330)
GODARD: dict[str, dict[str, Any]] = {
    "dpseg": {},
    "pyp": {"order": 3},
    "npylm": {},
    "pypshmm": {},
    "model3p": {},
}  # pgibbs was a trigram
STUEKER: dict[str, Any] = {"dictionary": "one-direction"}
STUEKER_LONGEST, STUEKER_RATIO = 50, 9  # he leaves out longer sentences, and more uneven pairs


@cache
def cases(part: Slice) -> list[Case]:
    rows, words = corpora.rows(part.corpus, part.size), dict(corpora.rows(f"{part.corpus}.words", part.size))
    links = dict(corpora.rows("griko.links")) if part.corpus == "griko" else {}
    transcriber = Transcriber(detect_reading([row[1] for row in rows]), Inventory(part.multigraphs))

    def case(id: str, transcription: str, translation: str) -> Case:
        sentence = segmented(transcriber.sentence(transcription, translation), words[id], transcriber)
        linked = parse_links(links[id], words[id], sentence, transcriber) if id in links else None
        return Case(sentence, links=linked)

    return [case(*row) for row in rows]


class Experiments:
    """Each result is a file in the folder, named after its model."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def scores(
        self, model: str, part: Slice, errors: float = 0.0, tuned: bool = False, **held: Any
    ) -> Scores:
        def measure() -> Scores:
            options = held | (self.tuned(model, held) if tuned else {})
            run_trial(cases(part)[:20], Plan(model, options), Control(), language=part.language)  # compiles
            started = time.process_time()
            _, outcome, scores = run_trial(
                cases(part), Plan(model, options, None, errors), Control(), language=part.language
            )
            scores["seconds"] = time.process_time() - started
            if part.corpus != "europarl" or errors:
                return scores
            entries = [(entry.form, entry.gloss) for entry in outcome.lexicon]
            judged = corpora.score(part.corpus, outcome.words, entries)
            return scores | {name: value / 100 for name, value in judged.items() if "@" in name}

        return self.cached(f"{model}-{part}-{errors:g}{_suffix(held)}{'-tuned' if tuned else ''}", measure)

    def tuned(self, model: str, held: Mapping[str, Any]) -> Scores:
        """On the well-resourced sample, to be frozen for Mboshi."""
        sample = cases(EUROPARL_SAMPLE)
        return self.cached(
            f"{model}-options{_suffix(held)}",
            lambda: (
                tune(sample, model, Control(), held=held, rounds=TUNING_ROUNDS, measure="boundary_f").options
            ),
        )

    def cached(self, name: str, measure: Callable[[], Scores]) -> Scores:
        file = self.folder / f"{name}.json"
        if not file.exists():
            file.write_text(json.dumps(measure()), encoding="utf-8")
        return json.loads(file.read_text(encoding="utf-8"))


def adams(run: Experiments) -> None:
    shown = ["right@100", "right@500", "right@1000", "boundary_f", "token_f"]
    whole = Slice("europarl", 10_000)
    _table(
        "Adams, Figure 4: precision by rank on 10,000 sentences of Europarl",
        ["Model", *shown, "CPU s"],
        (
            [model, *(_percent(scores, name) for name in shown), f"{scores['seconds']:.0f}"]
            for model in ("oracle", "ibm", "model3p", "pyp", "itg", "joint")
            for scores in [run.scores(model, whole)]
        ),
    )
    parts = [whole._replace(size=size) for size in (1000, 2000, 5000, 10_000)]
    _table(
        "Adams, Figure 5: right@100 / right@500 by number of sentences",
        ["Model", *(f"{part.size:,}" for part in parts)],
        (
            [model, *(_percent(run.scores(model, part), *shown[:2]) for part in parts)]
            for model in ("itg", "joint")
        ),
    )


def godard(run: Experiments) -> None:
    rows: dict[str, dict[str, Any]] = {model: {"model": model, **held} for model, held in GODARD.items()}
    rows["model3p, lemmas"] = {"model": "model3p", "lemmas": True}
    rows |= {model: {"model": model} for model in ("adaptor", "joint")}
    rows |= {f"{model}, tuned": rows[model] | {"tuned": True} for model in GODARD}
    parts = {
        "Mboshi phonemes": MBOSHI_PHONEMES,
        "Mboshi letters": MBOSHI_LETTERS,
        "Europarl 500": EUROPARL_SAMPLE,
    }
    _table(
        "Godard, Table 2: boundary precision / recall / F",
        ["Model", *parts],
        (
            [
                name,
                *(
                    _percent(run.scores(part=part, **row), "boundary_p", "boundary_r", "boundary_f")
                    for part in parts.values()
                ),
            ]
            for name, row in rows.items()
        ),
    )
    del parts["Mboshi letters"]
    references = [run.scores("dpseg", part)["reference_vocabulary"] for part in parts.values()]
    _table(
        "Godard, Table 3: types found, and their precision / recall",
        ["Model", *(f"{name} ({count:,} types)" for name, count in zip(parts, references, strict=True))],
        (
            [name, *(_types(run.scores(part=part, **row)) for part in parts.values())]
            for name, row in rows.items()
        ),
    )


def sizes(run: Experiments) -> None:
    parts = [EUROPARL_SAMPLE._replace(size=size) for size in (500, 1000, 2000, 10_000)]
    _table(
        "Godard, Figures 1 and 2: boundary F / precision by number of sentences of Europarl",
        ["Model", *(f"{part.size:,}" for part in parts)],
        (
            [
                model,
                *(_percent(run.scores(model, part, **held), "boundary_f", "boundary_p") for part in parts),
            ]
            for model, held in GODARD.items()
        ),
    )


def stueker(run: Experiments) -> None:
    _table(
        "Stüker: alignment error rate of IBM Model 4 on Griko",
        ["Links", "From words", "From phonemes"],
        (
            [name, *(_percent(run.scores(model, GRIKO, **held), "aer") for model in ("oracle", "ibm"))]
            for name, held in [("one direction", STUEKER), ("both, joined", {})]
        ),
    )
    counts = run.cached("ibm-dictionary", _exact_matches)
    _table(
        "Stüker: his dictionary, from Spanish", list(counts), [[f"{count:,}" for count in counts.values()]]
    )


def _exact_matches() -> Scores:
    """Every run of phonemes that a translation word is linked to, before the lexicon's filters."""
    pairs = zip(corpora.sentences("spanish"), corpora.rows("spanish.words"), strict=True)
    kept = [
        (sentence, words)
        for sentence, (_, words) in pairs
        for short, long in [sorted([len(sentence.phonemes), len(sentence.translation)])]
        if long <= min(STUEKER_LONGEST, STUEKER_RATIO * short)
    ]
    outcome = induce([sentence for sentence, _ in kept], model="ibm", options=STUEKER)
    found = {entry.form for entry in outcome.analysis.candidates}
    reference = {word for _, words in kept for word in words.split()}
    return {
        "Sentences": len(kept),
        "Reference words": len(reference),
        "Words found": len(found),
        "Exact matches": len(found & reference),
    }


def phrases(run: Experiments) -> None:
    """These dictionaries have no gloss of several words, so the scorer passes over such entries."""
    shown = ("right@500", "right@1000", "best@2000")
    _table(
        "Glosses of several words in `joint`'s lexicon: passed over / counted as wrong",
        ["Corpus", *shown, "Passed over to reach 500", "to reach 1,000"],
        (
            [name, *(f"{found['passing'][key]} / {found['charged'][key]}" for key in shown), *found["passed"]]
            for name, clean in [("tsez", "tsez"), ("mboshi", "mboshi"), ("mboshi_heard", "mboshi")]
            for found in [run.cached(f"joint-{name}-phrases", partial(_phrases, name, clean))]
        ),
    )


def _phrases(name: str, clean: str) -> Scores:
    entries = [(entry.form, entry.gloss) for entry in induce(corpora.sentences(name)).lexicon]
    single = [rank for rank, (_, gloss) in enumerate(entries, 1) if " " not in gloss]
    return {
        "passing": corpora.score_lexicon(clean, entries),
        "charged": corpora.score_lexicon(clean, entries, charged=True),
        "passed": [str(single[k - 1] - k) for k in (500, 1000)],
    }


def stahlberg(run: Experiments) -> None:
    part, rates = Slice("spanish", 5000), (0.0, 0.1, 0.25)
    _table(
        f"Stahlberg: boundary F / token F by simulated errors, on {part.size:,} sentences of Spanish",
        ["Model", *(f"{rate:.0%}" for rate in rates)],
        (
            [model, *(_percent(run.scores(model, part, rate), "boundary_f", "token_f") for rate in rates)]
            for model in ("adaptor", "ibm", "model3p", "joint")
        ),
    )


def griko(run: Experiments) -> None:
    shown = ("boundary_f", "token_f", "aer")
    _table(
        "Griko: 330 sentences with the corpus authors' links",
        ["Model", *shown],
        [
            *([model, *(_percent(run.scores(model, GRIKO), name) for name in shown)] for model in CONTENDERS),
            [
                "reference words along the diagonal",
                "",
                "",
                _percent(run.scores("oracle", GRIKO), "diagonal_aer"),
            ],
        ],
    )


def _suffix(options: Mapping[str, Any]) -> str:
    return "".join(f"-{name}={value}" for name, value in sorted(options.items()))


def _percent(scores: Scores, *names: str) -> str:
    return " / ".join(f"{100 * scores[name]:.1f}" for name in names)


def _types(scores: Scores) -> str:
    return f"{scores['vocabulary']:,}: {_percent(scores, 'type_p', 'type_r')}"


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (adams, godard, sizes, stahlberg, stueker, griko, phrases)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--cache", type=Path, help="a folder that keeps each result for the next time")
    parser.add_argument("--redo", choices=CONTENDERS, action="append", default=[], help="forget its results")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.cache or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for model in args.redo:
            for file in folder.glob(f"{model}-*.json"):
                file.unlink()
        for name in args.only or parts:
            parts[name](Experiments(folder))


if __name__ == "__main__":
    main()
