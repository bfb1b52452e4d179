"""Invented languages with regular orthographies: digraphs, and rules that look at neighbours and edges."""

import random
import re
import unicodedata
from typing import NamedTuple

from induction.phonemes import split_phonemes


class Orthography(NamedTuple):
    onsets: str  # each list is apart by spaces, commonest first; "-" is nothing
    vowels: str
    codas: str
    rules: list[tuple[str, str]]  # patterns and replacements, applied in order to the NFD form

    def write(self, form: str) -> str:
        text = unicodedata.normalize("NFD", form)
        for pattern, letters in self.rules:
            text = re.sub(pattern, letters, text)
        return unicodedata.normalize("NFC", text)

    def pairs(self, count: int, seed: int) -> list[tuple[list[str], str]]:
        """Distinct words of one to four syllables, as (phonemes, spelling)."""
        chance = random.Random(seed)
        forms: dict[str, None] = {}
        while len(forms) < count:
            slots = [self.onsets, self.vowels, self.codas] * chance.choice([1, 2, 2, 3, 3, 4])
            forms["".join(_draw(slot.split(), chance) for slot in slots).replace("-", "")] = None
        return [(split_phonemes(form), self.write(form)) for form in forms]


def _draw(choices: list[str], chance: random.Random) -> str:
    return chance.choices(choices, [1 / (rank + 5) for rank in range(len(choices))])[0]


def _rules(text: str) -> list[tuple[str, str]]:
    return [(rule.split(">")[0], rule.split(">")[1]) for rule in text.split()]


ORTHOGRAPHIES = {
    "iberian": Orthography(
        "k t r s m n l p ɡ b x t͡ʃ ɲ ʎ w ɾ d",
        "a e o i u",
        "- - - - n s l",
        _rules("k(?=[ei])>qu k>c ɡ(?=[ei])>gu ɡ>g x>j t͡ʃ>ch ɲ>ñ ʎ>ll w>hu (?<=[aeiou])r>rr ɾ>r i$>y"),
    ),
    "gallic": Orthography(
        "s t k z ʃ m l n p ʒ ɲ r v f",
        "a i u e o y ø",
        "- - - - r l t k",
        _rules(
            "(?<=[aeiouyø])s(?=[aeiouyø])>ss (?<=[aeiouyø])z>s u>ou y>u ø>eu e>é k$>que k(?=[iée])>qu k>c "
            "ʃ>ch ʒ(?=[iée])>g ʒ>j ɲ>gn t$>te"
        ),
    ),
    "oceanic": Orthography(
        "t k ʔ m n ŋ l ᵐb ⁿd ᵑɡ β r s kʷ j",
        "a i u o e aː iː uː",
        "- - - - - ŋ ʔ",
        _rules(r"^ʔ> ʔ$>h ʔ>' ^ᵐ> ^ⁿ> ^ᵑ> ᵐ>m ⁿ>n ᵑ>ŋ ŋ(?=k)>n ŋ>ng ɡ>g β>v ʷ>w (?<=i)j> j>y (.)ː>\1\1"),
    ),
    "nordic": Orthography(
        "t s k l n ʃ f m v r p j t͡s b d",
        "a ɛ ɪ ɔ aː eː iː uː",
        "- - - - n t ks x",
        _rules(
            r"ks>X x>ch X>x (?<=[aɛɪɔ])([tlnm])(?=[aɛɪɔeiu])>\1\1 t͡s>z ʃ>sch v>w iː>ie aː>ah ː> ɛ>e ɪ>i ɔ>o "
            "^f>v"
        ),
    ),
    "tonal": Orthography(
        "k t m n s l tʰ kʰ ŋ ɲ d͡ʒ b w j",
        "á à í ì ú ù ɛ́ ɛ̀ ɔ́ ɔ̀",
        "- - - - n",
        _rules("\u0300> j>y ʰ>h d͡ʒ>j ɲ(?=i)>n ɲ>ny ŋ>ng' n(?=[bm])>m s(?=i)>sh ɛ>e ɔ>aw"),
    ),
    "cyrillic": Orthography(
        "t n s r l k m v j tʲ nʲ lʲ ʃ t͡s",
        "a o e i u",
        "- - - - j n lʲ",
        _rules(
            "ʲj>ьj [ʲj]a>я [ʲj]u>ю [ʲj]e>е [ʲj]o>ё ʲi>и ʲ>ь j>й t͡s>ц a>а o>о e>э i>ы u>у t>т n>н s>с r>р l>л "
            "k>к m>м v>в ʃ>ш"
        ),
    ),
}
