"""A run's words as they stand in the file, with the marks, capitals and remarks that no model saw."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from induction.pipeline import Outcome
from induction.remarks import MASK
from lexicon_app.commands.corpus_file import CorpusFile


def as_typed(
    outcome: Outcome, corpus: CorpusFile, hand_cuts: Mapping[str, list[int]]
) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each sentence's words and links, by id. A remark is a word with no link."""
    transcriber = corpus.transcriber
    words = dict(zip(corpus.sentences, outcome.words, strict=True))
    links = dict(zip(corpus.sentences, outcome.pharaoh(), strict=True))
    edges = pairwise(outcome.corpus.starts.tolist())
    for id, pairs, (start, end) in zip(corpus.sentences, outcome.links, edges, strict=True):
        text = corpus.records[id].transcription
        if "".join(words[id]) == text.replace(" ", ""):
            continue
        cuts = np.flatnonzero(outcome.analysis.cuts[start:end])[1:].tolist()
        slices = [piece.split() for piece in transcriber.slices(text, cuts, hand_cuts.get(id))]
        words[id], places = [], []
        for pieces in slices:
            spoken = (
                place for place, piece in enumerate(pieces) if len(pieces) == 1 or transcriber.typed(piece)
            )
            places.append(len(words[id]) + next(spoken, 0))
            words[id] += pieces
        links[id] = " ".join(f"{places[word]}-{place}" for word, place in pairs)
    for id, record in corpus.records.items():
        if id not in words and id not in corpus.too_long and MASK in transcriber.reading.plain(record[0]):
            words[id], links[id] = transcriber.slices(record.transcription, []), ""
    order = [id for id in corpus.records if id in words]
    return {id: words[id] for id in order}, {id: links[id] for id in order}
