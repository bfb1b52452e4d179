"""Lexemes: the words of a run, grouped by stem and meaning."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from induction.corpus import Pair
from induction.lexemes.records import Affix, Grouping, KnownLexeme, Lexeme, Sense

if TYPE_CHECKING:
    from induction.pipeline import Outcome

__all__ = ["Affix", "Grouping", "KnownLexeme", "Lexeme", "Sense", "find_lexemes"]


def find_lexemes(
    outcome: "Outcome",
    translations: Sequence[str],
    *,
    language: str,
    known: Sequence[KnownLexeme] = (),
    rejected: Sequence[Pair] = (),
) -> Grouping:
    """`translations` are as typed, one a sentence, and `language` is their tag.

    The forms of a known lexeme stay together and under its glosses, and two are never joined.
    """
    # Imported here, so that the site can use the records without loading numba.
    from induction.lexemes.grouping import Study, group
    from induction.lexemes.text import read_text
    from induction.lexemes.weights import fitted

    text = read_text(outcome, translations, language, known, rejected)
    return group(Study.of(text, outcome.corpus.symbols, known), fitted(), known, rejected)
