"""Learn a spelling from pairs, and print each word with its spelling."""

import argparse
import sys
from pathlib import Path

from induction.errors import InductionError
from induction.reading import detect_reading
from induction.transcription import Transcriber
from induction.transliteration import Spelling, Transliterator, learn, prepare_pairs
from lexicon_app.commands.read import read_bytes
from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.wordlists import read_pairs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", type=Path, help="a table with source and target columns: words or sentences")
    parser.add_argument("words", type=Path, help="the words to spell, one on each line")
    parser.add_argument(
        "--best",
        type=int,
        choices=range(1, 21),
        metavar="N",
        help="print up to N spellings of each word, with their probabilities",
    )


def run(args: argparse.Namespace) -> None:
    pairs = read_pairs(args.pairs.name, read_bytes(args.pairs))
    lines = _read_words(args.words)
    transcriber = Transcriber(detect_reading([source for source, _ in pairs]))
    try:
        model = learn(prepare_pairs((_symbols(transcriber, source), target) for source, target in pairs))
    except InductionError as error:
        raise FormatError(args.pairs.name, str(error)) from None
    for reason in model.skipped:
        print(f"{args.pairs.name}: left out: {reason}", file=sys.stderr)
    words = [_symbols(transcriber, text) for text in lines.values()]
    print("source", "target", *["probability"] * bool(args.best), sep="\t")
    quick = [None] * len(words) if args.best else model.spell_all(words)
    for (number, text), word, best in zip(lines.items(), words, quick, strict=True):
        for spelling in (
            [best] if best else _spell(model, word, args.best or 1, f"{args.words.name}, line {number}")
        ):
            print(text, spelling.text, *[f"{spelling.probability:.4g}"] * bool(args.best), sep="\t")


def _read_words(path: Path) -> dict[int, str]:
    """The words by line number."""
    source = Source(path.name, read_bytes(path))
    lines = {number: line.strip() for number, line in enumerate(source.lines, 1) if clean(line)}
    for number, line in lines.items():
        if "\t" in line:
            raise source.error("there are several columns; give one word on each line", f"line {number}")
    return {number: clean(line) for number, line in lines.items()}


def _symbols(transcriber: Transcriber, text: str) -> list[str]:
    """One file may space its phonemes while the other runs them together."""
    return transcriber.phonemes(text) if " " in text else list(transcriber.word(text))


def _spell(model: Transliterator, word: list[str], n: int, place: str) -> list[Spelling]:
    try:
        return model.spell(word, n)
    except InductionError as error:
        print(f"{place}: {error}", file=sys.stderr)
        return [Spelling("", 0.0)]
