import argparse
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from induction.corpus import Pair, Sentence
from induction.errors import InductionError
from induction.pipeline import Outcome, check_options, induce
from induction.reading import SPACINGS, detect_reading
from induction.registry import DEFAULT_MODEL, MODELS
from induction.transcription import Inventory, Transcriber
from induction.translations import clean_gloss
from lexicon_app.commands.arguments import add_model_arguments, option_values, progress_bar
from lexicon_app.commands.read import add_mapping_arguments, read_bytes, read_document
from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.wordlists import read_wordlist


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    parser.add_argument("--model", choices=MODELS, default=DEFAULT_MODEL)
    add_model_arguments(parser)
    parser.add_argument(
        "--segmented", type=Path, metavar="FILE", help="id and words for some of the sentences"
    )
    parser.add_argument("--known", type=Path, metavar="FILE", help="a word list: form and gloss, LIFT or MDF")
    parser.add_argument("--rejected", type=Path, metavar="FILE", help="form and gloss pairs that are wrong")
    parser.add_argument("--spaces", choices=SPACINGS, help="what spaces stand between (default: detected)")
    parser.add_argument("--multigraphs", default="", metavar="mb,ts", help="letters to read as one phoneme")
    parser.add_argument("--ignore-tone", action="store_true")
    parser.add_argument(
        "--lemmas", metavar="LANGUAGE", help="gloss with this language's lemmas, such as en or fr"
    )
    add_mapping_arguments(parser)


def run(args: argparse.Namespace) -> None:
    options = check_options(args.model, {"lemmas": bool(args.lemmas)} | option_values(args))
    records = read_document(args).records
    reading = detect_reading([record.transcription for record in records], args.spaces)
    print(f"Reading: {SPACINGS[reading.spacing]}", file=sys.stderr)
    inventory = Inventory(tuple(filter(None, args.multigraphs.split(","))), ignore_tone=args.ignore_tone)
    transcriber = Transcriber(reading, inventory)
    ids = _ids(records)
    sentences = {
        id: transcriber.sentence(record.transcription, record.translation) for id, record in ids.items()
    }
    sentences = {id: sentence for id, sentence in sentences.items() if sentence.phonemes}
    if args.segmented:
        sentences |= _segmented(args.segmented, sentences, transcriber)
    known, rejected = _pairs(args.known, transcriber), _pairs(args.rejected, transcriber)
    args.out.mkdir(parents=True, exist_ok=True)
    with progress_bar(args) as control:
        outcome = induce(
            list(sentences.values()),
            model=args.model,
            options=options,
            control=control,
            known=known,
            rejected=rejected,
            language=args.lemmas or "en",
        )
    texts = [ids[id].transcription for id in sentences]
    _write(
        args.out / "words.tsv",
        ("id", "words"),
        zip(sentences, _as_typed(outcome, texts, transcriber), strict=True),
    )
    _write(args.out / "links.tsv", ("id", "links"), zip(sentences, outcome.pharaoh(), strict=True))
    _write_lexicon(args.out, outcome)
    print(
        f"{len(outcome.lexicon):,} entries in {args.out / 'lexicon.tsv'}. {outcome.warning}", file=sys.stderr
    )


def _ids(records: Sequence[Record]) -> dict[str, Record]:
    taken = {record.source_id for record in records}
    return {
        record.source_id or (f"row-{number}" if str(number) in taken else str(number)): record
        for number, record in enumerate(records, 1)
    }


def _segmented(path: Path, sentences: dict[str, Sentence], transcriber: Transcriber) -> dict[str, Sentence]:
    segmented = {}
    for id, record in _ids(read_texts(path.name, read_bytes(path), Mapping(translation="")).records).items():
        if id not in sentences:
            raise FormatError(path.name, "the corpus has no sentence with this id", f"id {id}")
        try:
            cuts = transcriber.cuts(sentences[id].phonemes, record.transcription.split())
        except InductionError as error:
            raise FormatError(path.name, str(error), f"id {id}") from None
        segmented[id] = sentences[id]._replace(cuts=cuts, segmented=True)
    return segmented


def _pairs(path: Path | None, transcriber: Transcriber) -> list[Pair]:
    words = read_wordlist(path.name, read_bytes(path)) if path else []
    pairs = (Pair(transcriber.word(word.form), clean_gloss(word.gloss)) for word in words)
    return [pair for pair in pairs if pair.phonemes]


def _as_typed(outcome: Outcome, texts: Sequence[str], transcriber: Transcriber) -> Iterable[str]:
    """Words that spell the file's own text, with whatever marks and capitals the model did not see."""
    edges = pairwise(outcome.corpus.starts.tolist())
    for text, words, (start, end) in zip(texts, outcome.words, edges, strict=True):
        if "".join(words) != text.replace(" ", ""):
            words = transcriber.slices(text, np.flatnonzero(outcome.analysis.cuts[start:end])[1:].tolist())
        yield " ".join(words)


def _write_lexicon(folder: Path, outcome: Outcome) -> None:
    rows = (
        (entry.form, entry.gloss, f"{entry.confidence:.3f}", f"{entry.frequency:.1f}", f"{entry.score:.5g}")
        for entry in outcome.lexicon
    )
    _write(folder / "lexicon.tsv", ("form", "gloss", "confidence", "frequency", "score"), rows)
    _write(
        folder / "wordlist.tsv",
        ("form", "frequency"),
        ((form, str(count)) for form, count in outcome.word_list()),
    )


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in (header, *rows)), encoding="utf-8", newline="")
