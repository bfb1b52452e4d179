"""From what a linguist supplies to pairs of symbol strings that can be learnt from."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import regex

from induction.corpus import spell
from induction.errors import InductionError
from induction.reading import PUNCTUATION

Pair = tuple[Sequence[str], Sequence[str]]
Segment = tuple[tuple[str, ...], tuple[str, ...]]

BREAK = " "  # between the words of a target
LONGEST = 1000  # symbols in a source

_MOST_UNEQUAL = 0.1
# An accent stays on its letter. A vowel sign of an Indic script, or a Hangul jamo, has a sound of its own.
_LETTER = regex.compile(r".\p{Script=Inherited}*")
_HANGUL = regex.compile(r"\p{Hangul}+")


def prepare_pairs(pairs: Iterable[tuple[Sequence[str], str]]) -> list[Pair]:
    """Split the spelling in each (phonemes, spelling), which may be a word or a sentence.

    Capitals and punctuation go, except those that are letters in this orthography, as `:` or `N` may be.
    Those are told by often standing inside words.
    """
    texts = [(source, unicodedata.normalize("NFC", text).split()) for source, text in pairs]
    inside, outside = Counter[str](), Counter[str]()
    vocabulary = {word for _, words in texts for word in words}
    for word in vocabulary:
        core = word.strip(PUNCTUATION)
        inside.update(core[1:].lower() if core.isupper() else core[1:])
        outside.update(word.replace(core[1:], "", 1))
    marks = [mark for mark in set("".join(vocabulary)) if mark in PUNCTUATION or mark != mark.lower()]
    plain = {
        ord(mark): BREAK if mark in PUNCTUATION else mark.lower()
        for mark in marks
        if inside[mark] < max(outside[mark] / 3, 3)
    }
    return [(source, split_letters(BREAK.join(words).translate(plain))) for source, words in texts]


def split_letters(text: str) -> list[str]:
    spaced = BREAK.join(text.split())
    return _LETTER.findall(_HANGUL.sub(lambda found: unicodedata.normalize("NFD", found[0]), spaced))


def longest_target(pairs: Sequence[Pair]) -> int:
    """The most letters that one symbol may stand for. A syllabic source needs more than an alphabetic one."""
    ratio = sum(len(target) for _, target in pairs) / sum(len(source) for source, _ in pairs)
    return min(max(math.ceil(2.5 * ratio), 4), 8)


def check_pairs(pairs: Sequence[Pair]) -> tuple[list[Pair], list[str]]:
    """The pairs to learn from, and why each of the others is left out. Only a few may be."""
    if not pairs:
        raise InductionError("There are no pairs to learn a spelling from.")
    for number, (source, target) in enumerate(pairs, 1):
        if not spell(source).strip() or not spell(target).strip():
            side = "spelling" if spell(source).strip() else "phonemes"
            raise InductionError(f"Pair {number} ({quote([*source, *target])}) has no {side}.")
    longest = longest_target(pairs)
    problems = [_problem(pair, longest) for pair in pairs]
    reasons = [f"Pair {number} {problem}." for number, problem in enumerate(problems, 1) if problem]
    if len(reasons) > _MOST_UNEQUAL * len(pairs):
        raise InductionError(
            f"{len(reasons)} of the {len(pairs)} pairs cannot be used. {reasons[0]} "
            "Each pair should be one word or sentence, written in two ways."
        )
    return [pair for pair, problem in zip(pairs, problems, strict=True) if not problem], reasons


def _problem(pair: Pair, longest: int) -> str:
    source, target = pair
    words = [len(list(word)) for between, word in groupby(target, BREAK.__eq__) if not between]
    if len(source) > LONGEST:
        return f"({quote(source)}) is longer than {LONGEST} symbols"
    if sum(-(-word // longest) for word in words) > len(source) or len(source) > 4 * (sum(words) + 1):
        return f"has sides too unequal in length: {quote(source)} and {quote(target)}"
    return ""


def quote(symbols: Sequence[str]) -> str:
    return f"“{spell(symbols[:40])}{'…' * (len(symbols) > 40)}”"
