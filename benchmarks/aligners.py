"""CPU time and quality of the alignment models, beside GIZA++ and pialign.

FIELDLEX_GIZA and FIELDLEX_PIALIGN name the peers' binaries. Without them only Fieldlex is measured.
"""

import argparse
import os
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks import aligner_peers, corpora
from induction.alignment.entries import candidates, translation_side
from induction.alignment.glossing import gloss
from induction.alignment.grid import Side
from induction.alignment.segments import runs, units
from induction.analysis import Analysis, Candidate
from induction.arrays import Flags, Ints
from induction.control import Control
from induction.corpus import CUT, EncodedCorpus, Sentence, encode, spell
from induction.experiments.references import segmented
from induction.lexicon import extract
from induction.models import ibm
from induction.reading import Reading
from induction.registry import load_model
from induction.transcription import Transcriber

_FIGURES = ("boundary_f", "token_f", "right@500", "best@2000")
_TRANSCRIBER = Transcriber(Reading())
_JOINT = 2  # the column of pialign's scores that holds the joint probability


def phonemes(first: int | None) -> None:
    sentences = corpora.sentences("europarl", first)
    _models("europarl", sentences, "ibm", "model3p")
    _giza(sentences, [sentence.phonemes for sentence in sentences])


def words(first: int | None) -> None:
    references = [row[1] for row in corpora.rows("europarl.words", first)]
    rows = zip(corpora.sentences("europarl", first), references, strict=True)
    sentences = [segmented(sentence, reference, _TRANSCRIBER) for sentence, reference in rows]
    _models("europarl", sentences, "ibm")
    _measure("gloss", "europarl", sentences, lambda corpus: gloss(corpus, corpus.given == CUT, Control()))
    _giza(sentences, [reference.split() for reference in references])


def spanish(first: int | None) -> None:
    _models("spanish", corpora.sentences("spanish", first or 10_000), "ibm", "model3p")


def itg(first: int | None) -> None:
    sentences = corpora.sentences("europarl", first or 1000)
    _models("europarl", sentences, "itg")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory of this process: {peak / 1e6:.0f} MB")
    if binary := os.environ.get("FIELDLEX_PIALIGN"):
        sides = [row.phonemes for row in sentences], [row.translation for row in sentences]
        seconds, table = aligner_peers.pialign(Path(binary), *sides)
        entries = [
            Candidate(spell(form.split()), meaning, len(form.split()), 0, scores[_JOINT], 0)
            for form, meaning, scores in sorted(table, key=lambda row: -row[2][_JOINT])
            if meaning
        ]
        _print("pialign", "europarl", encode(sentences), seconds, None, entries)


def _models(name: str, sentences: list[Sentence], *models: str) -> None:
    def runner(model: str) -> Callable[[EncodedCorpus], Analysis]:
        module = load_model(model)
        return lambda corpus: module.run(corpus, module.Options(), Control())

    for model in models:
        _measure(model, name, sentences, runner(model))


def _measure(
    label: str, name: str, sentences: list[Sentence], run: Callable[[EncodedCorpus], Analysis]
) -> None:
    run(encode(sentences[:20]))  # compiles
    corpus, start = encode(sentences), time.process_time()
    analysis = run(corpus)
    _print(label, name, corpus, time.process_time() - start, analysis.cuts, analysis.candidates)


def _giza(sentences: list[Sentence], forms: aligner_peers.Rows) -> None:
    """Its links go through the same extraction as `ibm`'s, which is left out of its time."""
    if not (binary := os.environ.get("FIELDLEX_GIZA")):
        return
    seconds, forward, backward = aligner_peers.giza(
        Path(binary), forms, [row.translation for row in sentences]
    )
    corpus = encode(sentences)
    (side, edges), translations = units(corpus), translation_side(corpus)
    links = _links(forward, side, translations), _links(backward, translations, side)[:, ::-1]
    _, spans = ibm.symmetrise(corpus, side, edges, *links, ibm.Options())
    cuts = (corpus.given == CUT) | runs(links[0], edges)
    _print("GIZA++", "europarl", corpus, seconds, cuts, candidates(corpus, spans))


def _links(positions: list[int], side: Side, other: Side) -> Ints:
    tokens = np.flatnonzero(np.array(positions) >= 0)
    return np.column_stack([tokens, np.array(positions)[tokens] + other.starts[side.sentence_of(tokens)]])


def _print(
    label: str, name: str, corpus: EncodedCorpus, seconds: float, cuts: Flags | None, entries: list[Candidate]
) -> None:
    found = corpus.words(corpus.given == CUT if cuts is None else cuts)
    scores = corpora.score(name, found, [(entry.form, entry.gloss) for entry in extract(entries)])
    shown = _FIGURES[2:] if cuts is None or corpus.segmented.all() else _FIGURES
    figures = "  ".join(f"{key} {scores[key]:.1f}" for key in shown if key in scores)
    print(f"{label:8} {name:9} {len(corpus):6} sentences {seconds:7.1f} CPU s  {figures}", flush=True)


def main() -> None:
    jobs = {job.__name__: job for job in (phonemes, words, spanish, itg)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=jobs, help="run one comparison")
    parser.add_argument("--first", type=int, help="use this many sentences")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else jobs:
        print(f"# {name}")
        jobs[name](arguments.first)


if __name__ == "__main__":
    main()
