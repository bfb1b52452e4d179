"""Dividing run-together IPA or SAMPA into phonemes, each with its diacritics, length and tone."""

import unicodedata
from collections.abc import Iterable

import regex

APOSTROPHES = "'’ʼꞌ"
VOWELS = "aeiouyæøœɐɑɒɔəǝɘɛɜɞɤɨɪɯɵɶʉʊʌʏɩɷεωαιυ"


def _accented(letters: str) -> str:
    """With every composed letter that is built on one of them, as ḵ is on k."""
    composed = map(chr, [*range(0xC0, 0x400), *range(0x1E00, 0x2000)])
    return letters + "".join(item for item in composed if unicodedata.normalize("NFD", item)[0] in letters)


VOWEL = f"[{_accented(VOWELS + 'AEIOU')}]"
_CONSONANT = rf"[\p{{L}}--\p{{Lm}}--{VOWEL}--[hʔꞌ]]"
_CLICKS = "ʘǀǁǂǃ"
_MARK = r"[\p{M}--[\u0361\u035c]]"
_TIE = r"[\u0361\u035c]"
# Prenasalisation and a click's accompaniment; and aspiration or glottalisation that follows no consonant.
_ONSET = (
    rf"(?:[ᵐⁿᵑᶮᶯᶬᶰ](?={_CONSONANT})|[ᵑᶰᶢᵍᵏ](?=[ᶢᵍᵏ]?[{_CLICKS}!|])"
    rf"|[ʰʱˀ](?<!{_CONSONANT}[\p{{M}}\p{{Lm}}]{{1,5}})(?={_CONSONANT}))"
)
_MODIFIER = rf"(?:(?!{_ONSET})[\p{{Lm}}--[ˈˌʼʻꜛꜜ]]|[˞:꞉·∙ꞏ\\`~=]|_\S)"
# After an obstruent an apostrophe marks an ejective; anywhere else it is a glottal stop.
_OBSTRUENT = f"[{_accented('ptkqcsfx')}ʈʃʂɕɬłƛɸθχʦʧST{_CLICKS}]"
_EJECTIVE = rf"[{APOSTROPHES}](?<={_OBSTRUENT}[{_MARK}ʷʲˠˤ]{{0,4}}.)"
_TONE = r"[˥˦˧˨˩⁰¹²³⁴⁵]+"
_PHONEME = rf"{_TONE}|{_ONSET}{{0,2}}\S(?:{_MARK}++|{_TIE}\S?|{_MODIFIER}|{_EJECTIVE})*+"

_TONE_MARKS = regex.compile(r"[\u0300-\u0302\u0304\u030b\u030c\u030f\u1dc4-\u1dc9]")
_TONE_SYMBOLS = regex.compile(rf"{_TONE}|[ꜛꜜ]")


def phoneme_pattern(symbols: Iterable[str] = ()) -> regex.Pattern[str]:
    """Matches one phoneme, preferring the longest of `symbols`."""
    listed = [
        regex.escape(symbol) + rf"(?!{_TIE}){_MARK}*" for symbol in sorted(symbols, key=len, reverse=True)
    ]
    return regex.compile("|".join([*listed, _PHONEME]), regex.VERSION1)


_PATTERN = phoneme_pattern()


def split_phonemes(text: str) -> list[str]:
    return _PATTERN.findall(unicodedata.normalize("NFC", text))


def with_tone_of(typed: str, phoneme: str) -> str:
    """A vowel takes the tone marks of the one that it replaces."""
    marks = "".join(_TONE_MARKS.findall(unicodedata.normalize("NFD", typed)))
    vowel = regex.match(rf"{VOWEL}\p{{M}}*", phoneme)
    return unicodedata.normalize("NFC", vowel[0] + marks + phoneme[vowel.end() :]) if vowel else phoneme


def without_tone(phoneme: str) -> str:
    """Empty for a tone letter. An accent on a consonant that cannot bear tone (č) is left."""
    letters = unicodedata.normalize("NFD", _TONE_SYMBOLS.sub("", phoneme))
    if letters[:1].lower() in VOWELS + "mnŋɲ" or "\u0329" in letters:
        letters = _TONE_MARKS.sub("", letters)
    return unicodedata.normalize("NFC", letters)
