"""Dictionary order, by an alphabet whose letters may be multigraphs."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import regex

# Each added letter follows the one that it was made from. Transcribers often type Greek ε and ω for ɛ and ɔ.
_USUAL = (
    "aɑɐæbɓβʙcƈçɕdɖɗðeəǝɛεɜfƒɸgɠɢɣhħɦiɨɩɪjɟʝʄkƙlɫɬɭɮʎmɱnñɲɳŋɴoøœɔωɵpƥqrɹɽɾʀʁsʂʃtƭʈθuʉʊɯvʋʌwɥxχyƴzʐʑʒþ"
    "ʔʡʕʼǀǁǂǃʘабвгґдеёєжзиіїйјклмнңоөпрстуўүфхцчшщъыьэюяӏ"
)
_PLACES = {unicodedata.normalize("NFD", letter): place for place, letter in enumerate(_USUAL)}
_FIRST_CYRILLIC = _PLACES["а"]
_OWN_LETTERS = "ñйўї"  # not a letter with a mark, to those who use them
_ACCENTS = {*range(0x300, 0x370), *range(0x1DC0, 0x1E00), *map(ord, "ˈˌ")}
_LOOKALIKES = str.maketrans("'’ꞌɡ", "ʼʼʼg")  # the keyboard's letter stands for the texts'
_RAISED = [*range(0x2B0, 0x2B9), *range(0x2E0, 0x2E5), *range(0x1D43, 0x1D62), *range(0x1D9B, 0x1DC0), 0x207F]


class Alphabet:
    """From letters in order, such as `a aa b ch i/ɨ`. Those joined by a slash sort as one."""

    def __init__(self, typed: str) -> None:
        groups = _groups(typed)
        self._names = [group[0].lower() for group in groups]
        self._places = {_fold(letter): place for place, group in enumerate(groups) for letter in group}
        plain = dict.fromkeys(_ACCENTS, "") | {
            sign: _fold(unicodedata.normalize("NFKD", chr(sign))) for sign in _RAISED
        }
        listed = {*map(ord, "".join(self._places))}
        self._unlisted = {sign: letter for sign, letter in plain.items() if sign not in listed}
        longest_first = map(regex.escape, sorted(self._places, key=len, reverse=True))
        self._letter = regex.compile("|".join([*longest_first, r"\p{Alphabetic}"]))

    def letters(self, word: str) -> list[str]:
        """Without hyphens, digits, and the marks that no letter has, even inside a multigraph. ⁿ is n."""
        return self._letter.findall(_fold(word).translate(self._unlisted))

    def key(self, word: str) -> tuple[list[int], str, str]:
        places = [
            self._places[letter] if letter in self._places else len(self._names) + _usual_place(letter)
            for letter in self.letters(word)
        ]
        return places, _fold(word), word

    def initial(self, word: str) -> str:
        """The letter that it stands under. Empty for a number, or in a script that has no alphabet."""
        first = next(iter(self.letters(word)), "")
        if first in self._places:
            return self._names[self._places[first]]
        return first if first and _is_letter(first) else ""


def proposed_alphabet(words: Iterable[str], multigraphs: Iterable[str] = ()) -> str:
    """The words' letters in the usual order, each multigraph after its first letter."""
    single = Alphabet(" ".join(_OWN_LETTERS))
    whole = {"".join(single.letters(multigraph)) for multigraph in multigraphs}
    reader = Alphabet(" ".join([*_OWN_LETTERS, *whole]))
    found = Counter(reader.letters(" ".join(words)))
    used = Counter({letter: count for letter, count in found.items() if _is_letter(letter)})
    ordered = sorted(used, key=lambda letter: [_usual_place(part) for part in single.letters(letter)])
    latin = {letter for letter in used if _usual_place(letter[0]) < _FIRST_CYRILLIC}
    if 2 * sum(used[letter] for letter in latin) < used.total():  # a few words that have no spelling yet
        ordered.sort(key=latin.__contains__)
    return unicodedata.normalize("NFC", " ".join(ordered))


def repeated_letters(typed: str) -> list[str]:
    counts = Counter(letter for group in _groups(typed) for letter in set(map(_fold, group)))
    return [unicodedata.normalize("NFC", letter) for letter, count in counts.items() if count > 1]


def _groups(typed: str) -> list[list[str]]:
    """`A a B b`, as primers print it, lists each letter once."""
    groups: list[list[str]] = []
    for item in regex.split(r"[\s,]+", typed):
        group = [letter for letter in item.split("/") if letter]
        if group and not (groups and _fold(group[0]) == _fold(groups[-1][0])):
            groups.append(group)
    return groups


def _fold(text: str) -> str:
    return unicodedata.normalize("NFD", text.casefold()).translate(_LOOKALIKES)


def _is_letter(letter: str) -> bool:
    """Chinese characters and their like are too many to list."""
    return unicodedata.east_asian_width(letter[0]) != "W"


def _usual_place(letter: str) -> int:
    return _PLACES.get(letter, len(_PLACES) + ord(letter[0]))
