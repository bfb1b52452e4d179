"""A corpus from a file and results into a folder, for the commands that need no site."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from induction.corpus import Pair, spell
from induction.experiments.references import Case
from induction.inventory import Inventory
from induction.lengths import is_too_long, too_long_notice
from induction.lexemes import Grouping, KnownLexeme
from induction.lexemes.languages import recognise_language
from induction.pipeline import Outcome
from induction.reading import detect_reading
from induction.spacing import SPACINGS
from induction.transcription import Transcriber
from induction.translations import glosses, wordings
from lexicon_app.commands.read import add_mapping_arguments, read_bytes, read_document
from lexicon_app.formats.listings import ListedEntry, all_glosses
from lexicon_app.formats.word_meanings import label_remover
from lexicon_app.formats.wordlists import read_word_file
from lexicon_app.research.files import Annotations, File, by_id


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--spaces", choices=SPACINGS, help="what spaces stand between (default: detected)")
    parser.add_argument(
        "--letters", metavar="MARKS", help="marks that are letters, such as ?: (default: detected)"
    )
    parser.add_argument(
        "--remarks", metavar="BRACKETS", help="brackets that hold remarks, such as ()[] (default: detected)"
    )
    parser.add_argument(
        "--keep-case", action=argparse.BooleanOptionalAction, help="whether capitals are phonemes"
    )
    parser.add_argument("--multigraphs", default="", metavar="mb,ts", help="letters to read as one phoneme")
    parser.add_argument("--ignore-tone", action="store_true")
    parser.add_argument(
        "--lemmas",
        metavar="LANGUAGE",
        help="the translations' language, such as en or fr; lexicon.tsv then has lemmas too",
    )
    parser.add_argument(
        "--graphemes", action="store_true", help="read the spelling, or else the transcription's letters"
    )
    add_mapping_arguments(parser)


def representation(args: argparse.Namespace) -> dict[str, object]:
    return {"lemmas": bool(args.lemmas), "graphemes": args.graphemes}


def opened(path: Path) -> File:
    return path.name, read_bytes(path)


class CorpusFile:
    """The sentences that a model can take, by id. `words` is a file that segments some of them."""

    def __init__(self, args: argparse.Namespace, words: Path | None) -> None:
        document = read_document(args)
        records = document.records
        choices = args.spaces, args.letters, args.keep_case, args.remarks
        reading = detect_reading([record.transcription for record in records], *choices)
        print(f"Reading: {SPACINGS[reading.spacing]}. {reading}", file=sys.stderr)
        inventory = Inventory(tuple(filter(None, args.multigraphs.split(","))), ignore_tone=args.ignore_tone)
        self.transcriber = Transcriber(reading, inventory)
        self.records = by_id(records)
        self.glossed = dict(zip(self.records, document.glossing.words, strict=False))
        self.language = args.lemmas or recognise_language([record.translation for record in records])
        self.sentences = {
            id: sentence
            for id, record in self.records.items()
            if (sentence := self.transcriber.sentence(record.transcription, record.translation)).phonemes
        }
        texts = {id: record.transcription for id, record in self.records.items()}
        self.too_long = {id for id, sentence in self.sentences.items() if is_too_long(sentence)}
        for id in sorted(self.too_long):
            print(too_long_notice(id, self.sentences.pop(id)), file=sys.stderr)
        self._annotations = Annotations(self.transcriber, texts, self.sentences, self.records.keys())
        if words:
            self._annotations.add_words(opened(words))

    def cut_by_hand(self) -> dict[str, list[int]]:
        """Takes `words` as the linguist's own, which part multigraphs as references must not."""
        cuts = {}
        for id, words in self._annotations.words.items():
            text, translation = self.records[id][:2]
            cuts[id] = self.transcriber.hand_cuts(text, words.split())
            self.sentences[id] = self.transcriber.sentence(text, translation, cuts[id])
        return cuts

    def cases(self, links: Path | None = None) -> list[Case]:
        linked = self._annotations.add_links(opened(links)) if links else {}
        return [Case(item, self.records[id].spelling, linked.get(id)) for id, item in self.sentences.items()]

    def lexemes(self, path: Path | None) -> list[KnownLexeme]:
        """A word list's entries, each with all its forms and glosses."""
        listed: dict[tuple[str, int], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        without_labels = label_remover(all_glosses(entries := self._listed(path)))
        for entry in entries:
            written = [entry.headword, *(form for form, _ in entry.forms)]
            if forms := [read for form in written if (read := spell(self.transcriber.word(form)))]:
                known, meanings = listed[forms[0], entry.homograph]
                known += forms
                meanings += [without_labels(gloss) for sense in entry.senses for gloss in sense.glosses]
        return [
            KnownLexeme((*dict.fromkeys(forms),), (*dict.fromkeys(typed),))
            for forms, typed in listed.values()
        ]

    def _listed(self, path: Path | None, *, doubted_too: bool = False) -> list[ListedEntry]:
        if not path:
            return []
        file = read_word_file(*opened(path), language=self.language)
        return file.without(lambda entry, sense, mark: mark.doubts and not doubted_too).listing.entries

    def translations(self, ids: Iterable[str]) -> list[str]:
        return [self.records[id].translation for id in ids]

    def pairs(self, path: Path | None, *, doubted_too: bool = False) -> list[Pair]:
        """With `doubted_too`, also those that the file marks as rejected or not confirmed."""
        without_labels = label_remover(all_glosses(entries := self._listed(path, doubted_too=doubted_too)))
        words = [word for entry in entries for word in entry.words]
        pairs = (
            Pair(self.transcriber.typed(word.form), gloss)
            for word in words
            for gloss in glosses(without_labels(word.gloss))
        )
        return [pair for pair in pairs if pair.phonemes]


def write_outcome(
    folder: Path,
    outcome: Outcome,
    translations: Sequence[str],
    words: Mapping[str, Sequence[str]],
    links: Mapping[str, str] | None = None,
) -> None:
    """`words` are each sentence's, by id. So are `links`, where they count other words than the model's."""
    links = links or dict(zip(words, outcome.pharaoh(), strict=True))
    wording = wordings(translations)
    write_table(folder / "words.tsv", ("id", "words"), ((id, " ".join(row)) for id, row in words.items()))
    write_table(folder / "links.tsv", ("id", "links"), links.items())
    rows = (
        (
            entry.form,
            wording(entry.gloss),
            f"{entry.confidence:.3f}",
            f"{entry.frequency:.1f}",
            f"{entry.score:.5g}",
        )
        for entry in outcome.lexicon
    )
    write_table(folder / "lexicon.tsv", ("form", "gloss", "confidence", "frequency", "score"), rows)
    write_table(folder / "wordlist.tsv", ("form", "frequency"), outcome.word_list())


def write_lexemes(folder: Path, grouping: Grouping) -> None:
    forms = {
        id(lexeme): " ".join(dict.fromkeys(form for sense in lexeme.senses for form in sense.forms))
        for lexeme in grouping.lexemes
    }
    numbers = {id(lexeme): number for number, lexeme in enumerate(grouping.lexemes, 1)}
    senses = (
        (
            *(sense.form, sense.gloss, lexeme.stem, forms[id(lexeme)], f"{sense.confidence:.3f}"),
            *(sum(sense.forms.values()), numbers[id(lexeme)], lexeme.kind, "yes" if lexeme.known else ""),
        )
        for lexeme, sense in grouping.ranked_senses()
    )
    header = "form", "gloss", "stem", "forms", "confidence", "frequency", "lexeme", "kind", "known"
    write_table(folder / "lexemes.tsv", header, senses)
    affixes = (
        (f"{affix.text}-" if affix.prefix else f"-{affix.text}", affix.lexemes, " ".join(affix.examples))
        for affix in grouping.affixes
    )
    write_table(folder / "affixes.tsv", ("affix", "lexemes", "examples"), affixes)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    lines = ("\t".join("" if cell is None else str(cell) for cell in row) + "\n" for row in (header, *rows))
    path.write_text("".join(lines), encoding="utf-8", newline="")
