"""What a glossed word means, without its grammar: `M-die.PFV-PRET` is ‘die’, and `ERG` is nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import filterfalse
from typing import NamedTuple

from lexicon_app.formats import names
from lexicon_app.formats.glosses import GlossedWord, Morpheme

# Labels that some write in lower case. The second lot are also words, and count only with a capital.
_LABELS = names.words(
    "abl abs acc adj adv appl aux ben caus clf compl cond cvb dat decl dem det dist du emph erg excl foc "
    "impf incl indf indef inf instr intr ipfv irr loc masc neg nmlz nom obj obl pfv pl poss prf prog proh "
    "prox prs pst ptcp purp recp refl sbj sbjv sg subj voc"
)
_CAPITALISED_LABELS = _LABELS | names.words(
    "all art com comp cop def dur fem fut gen hab imp ind ins mid pass past perf plur pred prep pres pro "
    "quot rec red rel res sing top vent"
)
_PERSON = re.compile(r"\d+(?:[a-z]{1,2}|sing|plur|poss|incl|excl)?|\$.*|(?i:x{2,})")
_ELEMENT = re.compile(r"[^\s._:;>\\=~+–-]+")
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]|<[^<>]*>")
_LABELLED = re.compile(r"[A-Z]{2}|\d[^\d\s]|\$")
_MARKS = "-=–"


class Meaning(NamedTuple):
    gloss: str = ""
    stem: str = ""
    part_of_speech: str = ""


def meaning_of(word: GlossedWord) -> Meaning:
    if word.gloss == "I":  # beside anything else it is a noun class
        return Meaning("I", "", word.part_of_speech)
    stems = [part for part in _hosts(word.morphemes) if _says(part.form, part.gloss)]
    if len(stems) == 1:
        form, gloss, part_of_speech = stems[0]
        return Meaning(lexical(gloss), form.strip(f"*{_MARKS}"), word.part_of_speech or part_of_speech)
    if stems:  # a compound
        return Meaning(" ".join(lexical(part.gloss) for part in stems), "", word.part_of_speech)
    if any(part.gloss for part in word.morphemes) or not _says(word.form, word.gloss):
        return Meaning()
    return Meaning(lexical(word.gloss), "", word.part_of_speech)


def is_grammar(gloss: str) -> bool:
    """`FRUS` says what a word does. `???` and `xx` say only that nobody knows."""
    labels = [each for each in _ELEMENT.findall(gloss) if each.strip("xX") and any(map(str.isalnum, each))]
    return bool(labels) and not lexical(gloss)


def label_remover(glosses: Iterable[str]) -> Callable[[str], str]:
    """For a word list with these glosses. Capitals mark a label, unless the list is typed in them."""
    glosses = list(glosses)
    # A script that has no capitals is not typed in them.
    small = sum(any(map(str.isalpha, gloss)) and not gloss.isupper() for gloss in glosses)
    return partial(_without_labels, in_capitals=sum(map(_is_capital_word, glosses)) > small)


def _is_capital_word(gloss: str) -> bool:
    return gloss.isupper() and not any(map(is_label, _ELEMENT.findall(gloss.lower())))


def _without_labels(gloss: str, *, in_capitals: bool) -> str:
    """Of a word list, whose glosses may also be prose or numerals. `1.father` is ‘father’."""
    if in_capitals and _is_capital_word(gloss):
        return gloss
    return lexical(gloss) if " " not in gloss and _LABELLED.search(gloss) else gloss


@lru_cache(maxsize=50_000)
def lexical(gloss: str) -> str:
    if not any(map(is_label, gloss.split("-"))) and gloss.replace("-", "").isalpha():
        return gloss  # brother-in-law
    ways = (_ELEMENT.findall(way) for way in _ASIDE.sub(" ", gloss).split("/"))
    return "/".join(filter(None, (" ".join(filterfalse(is_label, elements)) for elements in ways)))


def is_label(element: str) -> bool:
    if not any(map(str.isalpha, element)) or _PERSON.fullmatch(element):
        return True
    if element.islower():
        return element.rstrip("0123456789") in _LABELS
    # A name has one capital and no digit. Chinese has no case at all.
    capitals = sum(map(str.isupper, element))
    odd = capitals > 1 or len(element) < 3 or any(map(str.isdigit, element))
    return capitals > 0 and (odd or element.lower() in _CAPITALISED_LABELS)


def _says(form: str, gloss: str) -> bool:
    """Toolbox repeats a form that it has no gloss for."""
    return bool(lexical(gloss)) and (form.strip(_MARKS) != gloss.strip(_MARKS) or gloss[0].isupper())


def _hosts(morphemes: tuple[Morpheme, ...]) -> Sequence[Morpheme]:
    """Those that are not marked as affixes or clitics. Some mark both sides of each boundary."""
    return [part for part in morphemes if part.form == part.form.strip("-=")] or morphemes
