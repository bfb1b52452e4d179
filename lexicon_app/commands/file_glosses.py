"""What a file's own glosses teach `induce`: cuts, pairs and lexemes."""

from collections import defaultdict

from induction.corpus import Pair, spell
from induction.lexemes import KnownLexeme
from induction.translations import clean_gloss
from lexicon_app.commands.corpus_file import CorpusFile
from lexicon_app.formats.placing import as_spaced, covers, placed_words, with_edges
from lexicon_app.formats.word_meanings import meaning_of


def take_glosses(corpus: CorpusFile, hand_cuts: dict[str, list[int]]) -> tuple[list[Pair], list[KnownLexeme]]:
    """Cuts the corpus's sentences at their glossed words. One stem with one meaning is one lexeme."""
    transcriber, pairs = corpus.transcriber, set()
    families: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for id, words in corpus.glossed.items():
        if not (sentence := corpus.sentences.get(id)):
            continue
        placed = transcriber.placed(corpus.records[id].transcription, hand_cuts.get(id))
        found = placed_words(words, placed, as_spaced(sentence, transcriber.reading.spacing)).found
        size = len(sentence.phonemes)
        corpus.sentences[id] = sentence._replace(
            cuts=with_edges(sentence.cuts, found, size), segmented=sentence.segmented or covers(found, size)
        )
        for (first, end), word in found.items():
            gloss, stem, _ = meaning_of(word)
            if clean_gloss(gloss):
                phonemes = tuple(sentence.phonemes[first:end])
                pairs.add(Pair(phonemes, clean_gloss(gloss)))
                families[spell(transcriber.typed(stem) or phonemes), gloss][spell(phonemes)] = None
    return sorted(pairs), [
        KnownLexeme(tuple(sorted(forms, key=len)), (gloss,), stem)
        for (stem, gloss), forms in families.items()
    ]
