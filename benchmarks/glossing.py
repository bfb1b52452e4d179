"""How much the glosses of a fifth of the sentences help with the rest.

usage: python -m benchmarks.glossing [--seeds N] [NAME...]

Every word break is taken out. Every fifth sentence is then given its words, stems and glosses, as an upload
gives them to a run, and the other sentences are scored. Sanzhi and Apalai are glossed files. Tsez has no
such file, so a word's stem and gloss are those of the reference lexeme that has it and fits the translation.
"""

import argparse
from collections import defaultdict
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from benchmarks import corpora
from induction.control import Control
from induction.corpus import Pair, Sentence, spell
from induction.lemmas import lemma_key
from induction.lexemes import KnownLexeme, find_lexemes
from induction.pipeline import induce
from induction.reading import detect_reading
from induction.transcription import Transcriber
from lexicon_app.formats.placing import Stretch, placed_words
from lexicon_app.formats.texts import read_texts
from lexicon_app.formats.word_meanings import Meaning, meaning_of

FILES = {"sanzhi": "eaf/sanzhi_glossed.eaf", "apalai": "flextext/apalai.flextext"}
TSEZ = 1000  # sentences


class Glossed(NamedTuple):
    sentence: Sentence  # with its true cuts
    meanings: dict[Stretch, Meaning]

    def form(self, stretch: Stretch) -> str:
        return spell(self.sentence.phonemes[slice(*stretch)])


def from_file(name: str) -> list[Glossed]:
    document = read_texts(name, (corpora.SHARED / "formats" / FILES[name]).read_bytes())
    transcriber = Transcriber(detect_reading([record.transcription for record in document.records]))
    found = []
    for record, words in zip(document.records, document.glossing.words, strict=True):
        sentence = transcriber.sentence(record.transcription, record.translation)
        placed = placed_words(words, transcriber.placed(record.transcription), sentence).found
        meanings = {stretch: meaning_of(word) for stretch, word in placed.items()}
        stems = {at: each._replace(stem=spell(transcriber.typed(each.stem))) for at, each in meanings.items()}
        found.append(Glossed(sentence, {at: each for at, each in stems.items() if each.gloss}))
    return found


def from_tsez() -> list[Glossed]:
    listed = defaultdict(list)
    for stem, gloss, accepted, forms in corpora.rows("tsez.lexemes"):
        for form in forms.split():
            listed[form].append((Meaning(gloss, stem), set(accepted.split())))
    found = []
    for sentence, (_, words) in zip(
        corpora.sentences("tsez", TSEZ), corpora.rows("tsez.words"), strict=False
    ):
        ends = [0, *accumulate(map(len, sentence.phonemes))]
        edges = [ends.index(end) for end in accumulate(map(len, words.split()), initial=0) if end in ends]
        glossed = Glossed(sentence._replace(cuts=edges[1:-1]), {})
        for stretch in pairwise(edges):
            form = glossed.form(stretch)
            fitting = [each for each, accepted in listed[form] if accepted & {*sentence.translation}]
            if fitting:
                glossed.meanings[stretch] = max(fitting, key=lambda meaning: len(meaning.stem))
        found.append(glossed)
    return found


def measure(text: list[Glossed], taught: range, seed: int) -> tuple[float, float, float]:
    """Of the rest: the words' F, and the shares of glossed words that get their meaning and stem."""
    pairs, families = set(), defaultdict(set)
    sentences = [each.sentence._replace(cuts=(), segmented=False) for each in text]
    for number in taught:
        each = text[number]
        sentences[number] = each.sentence._replace(segmented=True)
        for stretch, (gloss, stem, _) in each.meanings.items():
            pairs.add(Pair(tuple(each.sentence.phonemes[slice(*stretch)]), gloss.lower()))
            families[stem or each.form(stretch), gloss].add(each.form(stretch))
    known = [KnownLexeme(tuple(sorted(forms)), (gloss,), stem) for (stem, gloss), forms in families.items()]
    outcome = induce(sentences, control=Control(seed), known=sorted(pairs))
    translations = [" ".join(sentence.translation) for sentence in sentences]
    grouping = find_lexemes(outcome, translations, language="en", known=known)
    stems = {form: each.stem for each in grouping.lexemes for sense in each.senses for form in sense.forms}
    key, hits, sizes, meant, stemmed = lemma_key("en"), 0, 0, [], []
    for number in (number for number in range(len(text)) if number % 5):
        each, words = text[number], outcome.words[number]
        guessed = dict(zip(_places(words), grouping.glosses[number], strict=True))
        stretches = list(pairwise([0, *each.sentence.cuts, len(each.sentence.phonemes)]))
        true = dict(zip(stretches, _places([*map(each.form, stretches)]), strict=True))
        hits, sizes = hits + len(guessed.keys() & true.values()), sizes + len(guessed) + len(true)
        for stretch, meaning in each.meanings.items():
            found = true.get(stretch) in guessed
            meant.append(found and key(guessed[true[stretch]]) == key(meaning.gloss))
            stemmed.append(found and stems.get(each.form(stretch)) == (meaning.stem or each.form(stretch)))
    return 2 * hits / sizes, fmean(meant), fmean(stemmed)


def _places(words: list[str]) -> list[Stretch]:
    return list(pairwise(accumulate(map(len, words), initial=0)))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=["tsez", *FILES])
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    corpora.path("tsez")
    print("| Text | Sentences | Word F | Meanings | Stems |\n|---|---|---|---|---|")
    for name in args.names:
        text = from_file(name) if name in FILES else from_tsez()
        without, helped = (
            map(fmean, zip(*(measure(text, taught, seed) for seed in range(args.seeds)), strict=True))
            for taught in (range(0), range(0, len(text), 5))
        )
        cells = [f"{100 * a:.1f} → {100 * b:.1f}" for a, b in zip(without, helped, strict=True)]
        print(f"| {name.title()} | {len(text):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
