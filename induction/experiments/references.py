"""Reference words and links, and a model's scores against them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import regex

from induction.corpus import Sentence, spell
from induction.errors import InductionError
from induction.graphemes import in_graphemes
from induction.scores import Link, alignment_error_rate, diagonal_links, segmentation_scores
from induction.transcription import Transcriber

if TYPE_CHECKING:
    from induction.pipeline import Outcome

_LINK = regex.compile(r"([0-9]{1,6})([-?])([0-9]{1,6})")


class Links(NamedTuple):
    """Pairs of a reference word and a translation position."""

    sure: frozenset[tuple[int, int]]
    possible: frozenset[tuple[int, int]]

    def __str__(self) -> str:
        kinds = zip("-?", self, strict=True)
        return " ".join(f"{word}{mark}{place}" for mark, links in kinds for word, place in sorted(links))


class Case(NamedTuple):
    """A sentence and all that is known of it. If it is segmented, its cuts are the reference."""

    sentence: Sentence
    spelling: str = ""
    links: Links | None = None


class Reference(NamedTuple):
    owners: Sequence[int]  # each phoneme's word; recognition errors may leave a word with none
    links: Links | None = None

    @property
    def cuts(self) -> list[int]:
        return [place for place, (last, this) in enumerate(pairwise(self.owners), 1) if last != this]

    def words(self, phonemes: Sequence[str]) -> list[str]:
        owned = zip(self.owners, phonemes, strict=True)
        return [spell(phoneme for _, phoneme in word) for _, word in groupby(owned, lambda item: item[0])]


def segmented(sentence: Sentence, words: str, transcriber: Transcriber) -> Sentence:
    return sentence._replace(cuts=transcriber.cuts(sentence.phonemes, words.split()), segmented=True)


def parse_links(text: str, words: str, sentence: Sentence, transcriber: Transcriber) -> Links:
    """`0-1` is a sure link from the first word to the translation's second, and `0?1` a possible one.

    The text counts `words` as they are typed. One with no phonemes, such as `[...]`, loses its links.
    """
    spoken = [bool(transcriber.word(word)) for word in words.split()]
    if not sentence.segmented or sum(spoken) != len(sentence.cuts) + 1:
        raise InductionError("the sentence has no reference words for the links to start from")
    before, places = [0, *accumulate(spoken)], len(sentence.translation)
    links: dict[str, set[tuple[int, int]]] = {"-": set(), "?": set()}
    for token in text.split():
        if not (match := _LINK.fullmatch(token)):
            raise InductionError(f"“{token[:40]}” is not a link such as 0-1 (sure) or 0?1 (possible)")
        word, place = int(match[1]), int(match[3])
        if word >= len(spoken) or place >= places:
            raise InductionError(
                f"the link {token} lies outside the sentence's {len(spoken)} words and {places} translation "
                "words, which are counted from 0"
            )
        if spoken[word]:
            links[match[2]].add((before[word], place))
    return Links(frozenset(links["-"]), frozenset(links["?"]))


def as_written(cases: Sequence[Case]) -> list[Case]:
    """In graphemes. A spelling with another number of words does not fit the links."""
    written = in_graphemes([case.sentence for case in cases], [case.spelling for case in cases])
    return [
        Case(sentence, links=case.links if len(sentence.cuts) == len(case.sentence.cuts) else None)
        for case, sentence in zip(cases, written, strict=True)
    ]


def score(
    outcome: "Outcome", sentences: Sequence[Sentence], references: Sequence[Reference | None]
) -> dict[str, float]:
    """Over the sentences that have a reference. A score that none allows is left out."""
    given = {number: reference for number, reference in enumerate(references) if reference}
    if not given:
        return {}
    words = [reference.words(sentences[number].phonemes) for number, reference in given.items()]
    return {
        "scored": len(given),
        "reference_vocabulary": len({word for row in words for word in row}),
        **segmentation_scores([outcome.words[number] for number in given], words),
        **_link_scores(outcome, sentences, given),
    }


def _link_scores(
    outcome: "Outcome", sentences: Sequence[Sentence], references: dict[int, Reference]
) -> dict[str, float]:
    found: list[Link] = []
    diagonal: list[Link] = []
    sure: list[Link] = []
    possible: list[Link] = []
    for number, (owners, links) in references.items():
        if links is None:
            continue
        start, end = outcome.corpus.starts[number : number + 2]
        words = (np.cumsum(outcome.analysis.cuts[start:end]) - 1).tolist()
        found += [(number, *link) for link in carry_links(outcome.links[number], words, owners)]
        heard = sorted(set(owners))
        straight = diagonal_links(len(heard), len(sentences[number].translation))
        diagonal += [(number, heard[word], place) for word, place in straight]
        sure += [(number, *link) for link in links.sure]
        possible += [(number, *link) for link in links.possible]
    if not sure and not possible:
        return {}
    return {
        "aer": alignment_error_rate(found, sure, possible),
        "diagonal_aer": alignment_error_rate(diagonal, sure, possible),
    }


def carry_links(
    links: Iterable[tuple[int, int]], found: Sequence[int], owners: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Links from found words as links from reference words, given each phoneme's word of both kinds.

    A reference word has the links that at least half of its phonemes have. So right cuts change nothing,
    a slightly wrong cut costs nothing, and two words that were run together both get the links of both.
    """
    places = defaultdict(list)
    for word, place in links:
        places[word].append(place)
    sizes = Counter(owners)
    votes = Counter(
        (owner, place) for word, owner in zip(found, owners, strict=True) for place in places[word]
    )
    return (link for link, count in votes.items() if 2 * count >= sizes[link[0]])
