"""Learn a spelling from pairs, and print each word with its spelling."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from induction.errors import InductionError
from induction.reading import detect_reading
from induction.transcription import Transcriber
from induction.transliteration import Spelling, learn, prepare_pairs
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
    phrases = [_words(transcriber, text) for text in lines.values()]
    words = [] if args.best else [*{word: None for phrase in phrases for word in phrase}]
    ready = {word: [best] for word, best in zip(words, model.spell_all(words), strict=True) if best}
    print("source", "target", *["probability"] * bool(args.best), sep="\t")
    for (number, text), phrase in zip(lines.items(), phrases, strict=True):
        try:
            ranked = _join(
                [ready.get(word) or model.spell(word, args.best or 1) for word in phrase], args.best or 1
            )
        except InductionError as error:
            print(f"{args.words.name}, line {number}: {error}", file=sys.stderr)
            ranked = [Spelling("", 0.0)]
        for spelling in ranked:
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
    return transcriber.phonemes(text) if " " in text else list(transcriber.word(text))


def _words(transcriber: Transcriber, text: str) -> list[tuple[str, ...]]:
    """A line's spaces may part phonemes or words, regardless of what they do in the pairs."""
    parts = [*filter(None, map(transcriber.word, text.split()))]
    symbols = tuple(chain.from_iterable(parts))
    return [symbols] if len(symbols) <= 1.25 * len(parts) else parts


def _join(words: list[list[Spelling]], n: int) -> list[Spelling]:
    ranked = words[0]
    for spellings in words[1:]:
        longer = [Spelling(f"{a} {b}", p * q) for a, p in ranked for b, q in spellings]
        ranked = sorted(longer, key=lambda spelling: -spelling.probability)[:n]
    return ranked
