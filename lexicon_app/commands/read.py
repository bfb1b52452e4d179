"""Print a field file's utterances as TSV."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from lexicon_app.formats import limits
from lexicon_app.formats.documents import Document, FormatError, Mapping
from lexicon_app.formats.glosses import Glossing
from lexicon_app.formats.grid import numbered
from lexicon_app.formats.texts import read_parallel, read_texts
from lexicon_app.formats.zips import unpack

OPTIONAL_COLUMNS = ("speaker", "start_ms", "end_ms", "spelling", "recording")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_mapping_arguments(parser)
    add_glosses_argument(parser)
    parser.add_argument("--choices", action="store_true", help="list the tiers, markers or columns instead")


def add_mapping_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="ELAN, FLExText, Toolbox, TextGrid, Pangloss, a table, lines or a zip"
    )
    parser.add_argument(
        "--translations", type=Path, metavar="FILE", help="a translation for each line of the file"
    )
    for role in ("transcription", "translation", "spelling"):
        parser.add_argument(
            f"--{role}",
            metavar="NAME",
            help=f"the tier, marker or column with the {role}, or several as “A + B” (default: proposed)",
        )
    parser.add_argument("--encoding", metavar="NAME", help="such as cp1252 (default: detected)")


def add_glosses_argument(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    usual = "proposed" if default is None else "none"
    explained = f"the line that glosses the words, as “fieldlex read --choices” lists it (default: {usual})"
    parser.add_argument("--glosses", metavar="NAME", default=default, help=explained)


def mapping_of(args: argparse.Namespace) -> Mapping:
    """A command that scores models has no `--glosses`, and reads none."""
    glosses = getattr(args, "glosses", "")
    return Mapping(args.transcription, args.translation, args.spelling, args.encoding, glosses)


def read_bytes(path: Path) -> bytes:
    """A file's content, or just enough of an oversized one for a reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise FormatError(str(path), f"cannot be opened ({error.strerror})") from None


def read_document(args: argparse.Namespace) -> Document:
    """Read the file that the arguments name, and say on standard error how it was read."""
    mapping = mapping_of(args)
    if args.translations:
        files = (args.file.name, read_bytes(args.file), args.translations.name, read_bytes(args.translations))
        documents = [(args.file.name, read_parallel(*files, mapping))]
    else:
        unpacked = unpack(args.file.name, read_bytes(args.file))
        documents = [(name, read_texts(name, data, mapping)) for name, data in unpacked]
    for name, document in documents:
        print(*_notes(name, document), sep="\n", file=sys.stderr)
    return documents[0][1] if len(documents) == 1 else _together(documents)


def _together(documents: list[tuple[str, Document]]) -> Document:
    """The texts of a zip, one after another. Their ids start with the file's name."""
    labels = numbered(name for name, _ in documents)
    records = [
        record._replace(source_id=f"{label}:{record.source_id}" if record.source_id else "")
        for label, (_, document) in zip(labels, documents, strict=True)
        for record in document.records
    ]
    choices = [choice for _, document in documents for choice in document.choices]
    lines = [line for _, document in documents for line in document.glossing.choices]
    words = [row for _, each in documents for row in each.glossing.words or [()] * len(each.records)]
    return Document("zip", Mapping(), choices, records, glossing=Glossing(lines, words))


def _notes(name: str, document: Document) -> list[str]:
    taken = ", ".join(f"{role} “{name}”" for role, name in document.mapping.taken)
    translated = sum(bool(record.translation) for record in document.records)
    outcome = f"{translated:,} translated" if translated else "no translations: read as untranslated text"
    notes = [f"{name}: {document.format}; {taken}", f"Utterances: {len(document.records):,}; {outcome}"]
    places = defaultdict(list)
    for place, reason in document.skipped:
        places[reason].append(place)
    for reason, found in places.items():
        more = f" and {len(found) - 3:,} more" if len(found) > 3 else ""
        notes.append(f"Skipped: {reason}: {'; '.join(found[:3])}{more}")
    return notes + [f"Check: {doubt}" for doubt in document.doubts]


def run(args: argparse.Namespace) -> None:
    document = read_document(args)
    rows = _choices(document) if args.choices else _utterances(document)
    sys.stdout.flush()
    sys.stdout.buffer.write("".join("\t".join(row) + "\n" for row in rows).encode("utf-8"))
    sys.stdout.buffer.flush()


def _choices(document: Document) -> list[list[str]]:
    rows = [[choice.name, str(choice.filled), "".join(choice.samples[:1])] for choice in document.choices]
    lines = [[name, str(size), "(glossed words, for --glosses)"] for name, size in document.glossing.choices]
    return [["name", "filled", "first"], *rows, *lines]


def _utterances(document: Document) -> list[list[str]]:
    columns = {
        "id": [record.source_id for record in document.records],
        "transcription": [record.transcription for record in document.records],
        "translation": [record.translation for record in document.records],
    }
    for name in OPTIONAL_COLUMNS:
        cells = [
            "" if (value := getattr(record, name)) is None else str(value) for record in document.records
        ]
        if any(cells):
            columns[name] = cells
    if document.glossing.size:
        columns["glosses"] = [" ".join(word.gloss or "?" for word in row) for row in document.glossing.words]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]
