"""Time every reader and writer on a small and a large input, beside other libraries where installed.

Run as `python -m benchmarks.formats`. The inputs are generated, so nothing has to be downloaded.
"""

import argparse
import csv
import io
import json
import random
import re
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from uuid import UUID

import xlsxwriter

from lexicon_app.formats.texts import read_parallel, read_texts
from lexicon_app.formats.wordlists import read_wordlist
from lexicon_app.formats.writers import content
from lexicon_app.formats.writers.output import as_file
from lexicon_app.formats.writers.registry import EXPORTS

LANGUAGES = content.Languages("qaa", "Generated", "en", "English")
SYLLABLES = [
    (onset, vowel) for onset in ("p", "tʰ", "k", "m", "ŋ", "t͡ʃ", "l") for vowel in ("a", "ɛ́", "iː", "u")
]
HEADER = ("id", "transcription", "translation")

# For each format, a peer's module and how it opens a path. They parse only, and pair no tiers.
PEERS: dict[str, dict[str, Callable[..., object]]] = {
    "ELAN": {
        "pympi": lambda module, path: module.Eaf(path, suppress_version_warning=True),
        "rustling": lambda module, path: module.read_elan(path),
    },
    "TextGrid": {
        "praatio.textgrid": lambda module, path: module.openTextgrid(path, includeEmptyIntervals=False),
        "rustling": lambda module, path: module.read_textgrid(path),
    },
}

Job = tuple[str, Callable[[], object]]


def generate(size: int) -> tuple[content.Dictionary, content.Texts]:
    """`size` utterances of six words, and `size` headwords with a sense and an example each."""
    rng = random.Random(0)
    words = [content.Word(sum(rng.choices(SYLLABLES, k=3), ()), f"gloss{n}") for n in range(size)]
    utterances, headwords = [], []
    for n, word in enumerate(words):
        drawn = rng.choices(words, k=6)
        tokens = ["the", *(each.gloss for each in drawn)]
        links = [(at, at + 1) for at in range(6)]
        line = content.Utterance(
            drawn, " ".join(tokens), tokens, links, f"s{n}", "A", n * 2000, n * 2000 + 2000
        )
        example = content.Example(line.text, line.translation)
        sense = content.Sense(UUID(int=2 * n), word.gloss, "confirmed", 0.9, n + 1, 6, [example])
        utterances.append(line)
        headwords.append(content.Headword(UUID(int=2 * n + 1), word.form, word.phonemes, [sense]))
    return content.Dictionary("Timing", LANGUAGES, headwords), content.Texts("Timing", LANGUAGES, utterances)


def text_files(texts: content.Texts) -> dict[str, bytes]:
    rows = [(line.source_id, line.text, line.translation) for line in texts.utterances]
    table, book = io.StringIO(), io.BytesIO()
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows([HEADER, *rows])
    with xlsxwriter.Workbook(book, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([HEADER, *rows]):
            sheet.write_row(number, 0, row)
    sentence = '<S id="{}"><FORM>{}</FORM><TRANSL xml:lang="en">{}</TRANSL></S>\n'
    written = {
        "TSV": "".join("\t".join(row) + "\n" for row in [HEADER, *rows]),
        "CSV": table.getvalue(),
        "CLDF examples": "ID,Primary_Text,Translated_Text\n" + "".join(",".join(row) + "\n" for row in rows),
        "JSON Lines": "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in rows),
        "Toolbox": "".join("\\ref {}\n\\tx {}\n\\ft {}\n\n".format(*row) for row in rows),
        "Pangloss": f"<TEXT>{''.join(sentence.format(*row) for row in rows)}</TEXT>",
        "TextGrid": textgrid(rows),
    }
    with zipfile.ZipFile(as_file(EXPORTS["elan"].write(texts))) as archive:
        elan = archive.read(archive.namelist()[0])
    return {title: text.encode() for title, text in written.items()} | {
        "XLSX": book.getvalue(),
        "Parallel lines": as_file(EXPORTS["parallel"].write(texts)).read(),
        "FLExText": as_file(EXPORTS["flextext"].write(texts)).read(),
        "ELAN": elan,
    }


def textgrid(rows: list[tuple[str, str, str]]) -> str:
    extent = f"xmin = 0\nxmax = {len(rows)}\n"
    parts = [
        f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n{extent}',
        "tiers? <exists>\nsize = 2\nitem []:\n",
    ]
    for column in (1, 2):
        parts.append(f'item [{column}]:\nclass = "IntervalTier"\nname = "{HEADER[column]}"\n{extent}')
        parts.append(f"intervals: size = {len(rows)}\n")
        for n, row in enumerate(rows):
            parts.append(f'intervals [{n + 1}]:\nxmin = {n}\nxmax = {n + 1}\ntext = "{row[column]}"\n')
    return "".join(parts)


def jobs(size: int, folder: Path) -> Iterator[Job]:
    dictionary, texts = generate(size)
    files = text_files(texts)
    for title, data in files.items():
        document = read_texts(title, data)
        if document.format != title or sum(bool(record.translation) for record in document.records) != size:
            raise SystemExit(f"{title} was misread")
        yield f"read {title}", partial(read_texts, title, data)
        path = folder / f"input.{'eaf' if title == 'ELAN' else title}"
        for peer, opens in PEERS.get(title, {}).items():
            if find_spec(peer.split(".")[0]):
                path.write_bytes(data)
                yield (
                    f"parse {title} with {peer.split('.')[0]}",
                    partial(opens, import_module(peer), str(path)),
                )
    # FLEx itself often writes no text for a phrase, which then has to be rebuilt from its words.
    worded = re.sub(rb"(<phrase\b[^>]*>)\s*<item[^>]*>[^<]*</item>", rb"\1", files["FLExText"])
    yield "read FLExText from its words", partial(read_texts, "words", worded)
    first, second = zip(*((line.text, line.translation) for line in texts.utterances), strict=True)
    yield (
        "read parallel files",
        partial(read_parallel, "a", "\n".join(first).encode(), "b", "\n".join(second).encode()),
    )
    for name in ("lift", "mdf", "csv"):
        yield (
            f"read {EXPORTS[name].title} word list",
            partial(read_wordlist, name, as_file(EXPORTS[name].write(dictionary)).read()),
        )
    for export in EXPORTS.values():
        yield (
            f"write {export.title}",
            partial(export.write, dictionary if export.takes == "dictionary" else texts),
        )


def cpu_ms(job: Callable[[], object]) -> float:
    """The best of three, which leaves out the first call's imports."""
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[2000, 20000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--only", default="", metavar="PATTERN", help="the jobs to time, such as read|parse")
    args = parser.parse_args()
    sizes = args.sizes
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            {name: cpu_ms(job) for name, job in jobs(size, Path(folder)) if re.search(args.only, name)}
            for size in sizes
        )
    print(f"| Job | {sizes[0]:,} items, ms | {sizes[1]:,} items, ms | Ratio |\n|---|--:|--:|--:|")
    for name in small:
        print(
            f"| {name} | {small[name]:.1f} | {large[name]:.0f} | {large[name] / max(small[name], 0.01):.1f} |"
        )


if __name__ == "__main__":
    main()
