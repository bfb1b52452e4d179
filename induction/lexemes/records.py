"""What the grouping takes and hands back."""

from typing import NamedTuple


class KnownLexeme(NamedTuple):
    """Confirmed, regrouped by a person, or from a word list."""

    forms: tuple[str, ...]  # the citation form first
    glosses: tuple[str, ...]  # as people typed them
    stem: str = ""


class Sense(NamedTuple):
    gloss: str  # a lemma as a dictionary prints it, with its apostrophes, hyphens and capitals
    form: str  # the attested word to ask a speaker about; the citation form wherever it has this sense
    forms: dict[str, int]  # the words that have this sense, with their token counts, commonest first
    score: float  # ranks senses across lexemes; comparable within one run only
    confidence: float  # 0 to 1, that it is a right, new sense
    sentences: list[int]  # up to 500 that show it, clearest first


class Lexeme(NamedTuple):
    form: str  # the citation form: an attested word
    stem: str
    senses: list[Sense]  # best first
    kind: str = ""  # "", "name" or "loan"
    known: bool = False  # it is one of the known lexemes, or inflections of one
    source: KnownLexeme | None = None  # which one; its own citation form may not be attested


class Affix(NamedTuple):
    text: str
    prefix: bool
    lexemes: int  # how many take it
    examples: list[str]


class Grouping(NamedTuple):
    lexemes: list[Lexeme]  # best first; a form and a cleaned gloss belong to one sense only
    affixes: list[Affix]
    glosses: list[list[str]]  # for each word of the outcome, its sense's gloss, or ""

    def ranked_senses(self) -> list[tuple[Lexeme, Sense]]:
        senses = [(lexeme, sense) for lexeme in self.lexemes for sense in lexeme.senses]
        return sorted(senses, key=lambda both: -both[1].score)
