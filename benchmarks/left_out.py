"""The default model and the lexemes on languages that their fitted numbers have not seen.

    python -m benchmarks.left_out [field | files] [--seeds N]

field  Each field corpus, with the gain of the grain rule, the span weights and the lexeme weights fitted on
       the other languages. The constants that were chosen by trial stay as they are.
files  Real texts that no choice in the model has seen, against their own spaces
"""

import argparse
from collections import defaultdict
from itertools import product
from statistics import fmean
from unittest.mock import patch

import numpy as np

from benchmarks import corpora, joint, lexeme_weights, lexemes, span_weights
from benchmarks.joint import FIELD, show, timed
from benchmarks.span_weights import CORPORA, token_f
from induction.corpus import CUT, encode
from induction.lexemes.grouping import Study, group
from induction.lexemes.text import read_text
from induction.models.joint.constants import Grain, Spans
from induction.pipeline import Outcome
from induction.reading import detect_reading
from induction.transcription import Transcriber
from lexicon_app.formats.texts import read_texts

FILES = {
    "arapaho": "eaf/arapaho_doreco.eaf",
    "lushootseed": "eaf/lushootseed_independent_tiers.eaf",
    "gorwaa": "eaf/gorwaa_flex_style.eaf",
    "apalai": "flextext/apalai.flextext",
    "chol": "eaf/chol_two_speakers.eaf",
    "daakaka": "cldf/daakaka/examples.csv",
    "kakabe": "toolbox/kakabe.txt",
    "qiang": "cldf/qiang/examples.csv",
    "guarani": "table/guarani_spanish.csv",
    "beaye": "table/beaye.xlsx",
}
_GAINS = 0.0, Grain.GAIN  # without the grain rule, and with it


def _study(name: str, outcome: Outcome) -> Study:
    return Study.of(read_text(outcome, lexemes.translations(name), "en"), outcome.corpus.symbols)


def field(seeds: range) -> None:
    cuts = {}
    for gain, name in product(_GAINS, CORPORA):
        with patch.object(Grain, "GAIN", gain):
            cuts[gain, name] = span_weights.lesson(name)
    quality = {key: token_f(lesson.believed, lesson.truth) for key, lesson in cuts.items()}
    lessons = [
        lexeme_weights.Lesson(name, given, _study(name, timed(read(name)).outcome))
        for name in lexemes.NAMES
        for given, read in [(False, corpora.sentences), (True, joint.segmented)]
    ]
    means = defaultdict(list)
    for name in FIELD:
        others = [other for other in CORPORA if other != name]
        gain = _GAINS[np.argmax([fmean(quality[each, other] for other in others) for each in _GAINS])]
        spans = span_weights.fit([cuts[gain, other] for other in others])
        weights = lexeme_weights.fit([lesson for lesson in lessons if lesson.name != name])
        with patch.object(Grain, "GAIN", gain), patch.multiple(Spans, **spans):
            runs = [timed(corpora.sentences(name), seed) for seed in seeds]
        groupings = [group(_study(name, run.outcome), weights) for run in runs]
        figures = {
            "token_f": [joint.score(name, run)["token_f"] for run in runs],
            "new@250": [lexemes.score(name, grouping)["new@250"] for grouping in groupings],
        }
        for measure, values in figures.items():
            show(f"{name}, left out, with a grain gain of {gain:g}: {measure}", values)
            means[measure].append(values)
    for measure, rows in means.items():
        show(f"field corpora, each left out: {measure}", np.mean(rows, axis=0))


def files(seeds: range) -> None:
    for name, file in FILES.items():
        path = corpora.SHARED / "formats" / file
        records = read_texts(path.name, path.read_bytes()).records
        transcriber = Transcriber(detect_reading([record.transcription for record in records]))
        typed = [transcriber.sentence(record.transcription, record.translation) for record in records]
        typed = [sentence for sentence in typed if sentence.phonemes]
        truth, bare = encode(typed).given == CUT, [each._replace(cuts=(), segmented=False) for each in typed]
        found = [timed(bare, seed).outcome.analysis.cuts for seed in seeds]
        size = f"{len(typed):,} sentences, {sum(bool(each.translation) for each in typed):,} translated"
        show(f"{name}, {size}, {len(truth):,} phonemes: token_f", (token_f(cuts, truth) for cuts in found))
        show("  words found for each word typed", (cuts.sum() / truth.sum() for cuts in found), 2)


def main() -> None:
    parts = {"field": field, "files": files}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    corpora.path("arta")
    for name in [arguments.part] if arguments.part else parts:
        parts[name](range(arguments.seeds))


if __name__ == "__main__":
    main()
