"""The languages that texts are commonly translated into, by name and by their commonest words."""

import re
from collections import Counter
from collections.abc import Sequence

import regex

from lexicon_app.formats.names import words as words_of

TAG = r"\A[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*\Z"
LONGEST_TAG = 40

# By tag: its names and codes, then words that few other languages have.
_TABLE = {
    "en": (
        "eng english anglais ingles inggris английскии 英语 英文",
        "the and of is was that you she they with his her this are have it to",
    ),
    "es": ("spa spanish espanol castellano espagnol", "el los las por con una del que y está pero"),
    "fr": ("fra fre french francais frances", "les des est une dans il je pas qui que et du sont avec"),
    "pt": ("por portuguese portugues", "não uma que você ele ela com foi está"),
    "de": ("deu ger german deutsch", "der die das und ist nicht ich ein eine"),
    "ru": ("rus russian русскии", "не на что он это она они как был"),
    "id": ("ind indonesian indonesia", "yang dan itu tidak dengan saya untuk"),
    "it": ("ita italian italiano", "che di è sono della gli"),
    "nl": ("nld dutch nederlands", "het een niet zijn"),
    "tpi": ("pisin tokpisin", "bilong dispela wanpela olsem"),
    "bi": ("bis bislama", "blong hemi olgeta"),
    "zh": ("zho cmn chinese mandarin 汉语 中文 漢語 普通话", ""),
    "ja": ("jpn japanese 日本語", ""),
    "th": ("tha thai", ""),
    "ar": ("ara arabic arabe", ""),
    "sw": ("swa swh swahili kiswahili", ""),
    "hi": ("hin hindi", ""),
    "ne": ("nep nepali", ""),
    "tr": ("tur turkish", ""),
    "vi": ("vie vietnamese", ""),
    "ms": ("msa malay", ""),
    "tl": ("tgl tagalog", ""),
    "am": ("amh amharic", ""),
    "fa": ("fas persian", ""),
}
# Other tags of two letters are also the names of markers and columns.
_TAG_OF = {name: tag for tag, (names, _) in _TABLE.items() for name in names.split()} | {
    tag: tag for tag in ("en", "es", "fr", "pt", "de", "ru", "zh", "nl", "ar", "sw", "ja", "tpi")
}
_COMMONEST = {tag: words.split() for tag, (_, words) in _TABLE.items() if words}
_ANY_COMMONEST = frozenset(word for words in _COMMONEST.values() for word in words)
_UNSPACED = {"ja": re.compile("[ぁ-ヿ]"), "zh": re.compile("[一-鿿]"), "th": re.compile("[ก-๛]")}
# With the mean number of characters beyond which their runs are no longer words.
_RUNS = [
    (regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+"), 3),
    (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}--\p{P}]+", regex.VERSION1), 8),
]

NAMES = frozenset(_TAG_OF)
UNSPACED = frozenset(_UNSPACED)


def from_tag(tag: str) -> str:
    """`fra` and `fr-CA` are both `fr`."""
    first = re.split("[-_]", tag.strip().lower())[0]
    return "" if first == "und" else _TAG_OF.get(first, first)


def is_tag(text: str) -> bool:
    return len(text) <= LONGEST_TAG and bool(re.match(TAG, text))


def as_tag(typed: str, known: Sequence[str] = ()) -> str:
    """From a tag or a language's name, and else empty. Spelt as one of the `known` tags, if it is one."""
    typed = typed.strip().replace("_", "-")
    if not is_tag(typed):
        tag = from_name(words_of(typed))
    else:
        tag = from_tag(typed) and from_tag(typed) + "".join(typed.partition("-")[1:])
    same = (each for each in known if each.lower() in (typed.lower(), tag.lower()))
    regional = (each for each in known if from_tag(each) == tag)
    return tag and (next(same, "") or next(regional, tag))


def from_name(words: frozenset[str]) -> str:
    return min((_TAG_OF[word] for word in words & NAMES), default="")


def lacks_spaces(cells: list[str]) -> bool:
    """Between its words. Thai and its neighbours do have spaces, but only between clauses."""
    text = " ".join(cells)
    for script, longest_mean in _RUNS:
        runs = script.findall(text)
        letters = sum(map(len, runs))
        if 2 * letters > len(text) and letters > longest_mean * len(runs):
            return True
    return False


def from_text(cells: list[str]) -> tuple[str, float]:
    """The language, if it is plain, and from 0 to 1 how much the cells read like any of them."""
    text = " ".join(cells).casefold()
    for tag, script in _UNSPACED.items():
        if 5 * len(script.findall(text, 0, 500)) > min(len(text), 500):
            return tag, 1.0
    tokens = Counter(text.split())
    likeness = min(1.0, 8 * sum(tokens[word] for word in _ANY_COMMONEST) / max(tokens.total(), 1))
    found = {tag: [tokens[word] for word in words if word in tokens] for tag, words in _COMMONEST.items()}
    best = max(found, key=lambda tag: sum(found[tag]))
    # In a long text, one or two such words are just words of another language.
    if tokens.total() > 60 and len(found[best]) < min(3, len(_COMMONEST[best]) - 2):
        return "", min(likeness, 0.3)
    return best if likeness > 0.4 else "", likeness
