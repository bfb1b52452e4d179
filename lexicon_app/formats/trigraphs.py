"""The backslash codes in which Praat's manual has people type phonetic symbols, such as `\\ng` for ŋ."""

import re

from induction.composing import nfc

# Each is a code of two signs, then its symbol.
_SYMBOLS = """
    t.ʈ d.ɖ j-ɟ gsɡ gcɢ ?-ʡ ?gʔ mjɱ n.ɳ njɲ ngŋ ncɴ ffɸ bfβ tfθ dhð l-ɬ lzɮ shʃ zhʒ s.ʂ z.ʐ ccɕ zcʑ c,ç jcʝ
    gfɣ cfχ riʁ h-ħ 9eʕ hcʜ 9-ʢ h^ɦ hjɧ wtʍ vsʋ rtɹ r.ɻ htɥ mlɰ bcʙ rcʀ fhɾ rlɺ f.ɽ V^ⱱ l.ɭ ytʎ lcʟ l~ɫ
    b^ɓ d^ɗ j^ʄ g^ɠ G^ʛ O.ʘ |1ǀ |2ǁ |-ǂ tsʦ tSʧ dzʣ dZʤ
    i-ɨ u-ʉ mtɯ icɪ ycʏ hsʊ o/ø e-ɘ o-ɵ rhɤ swə srɚ efɛ oeœ erɜ kbɞ vtʌ ctɔ aeæ atɐ Oeɶ asɑ abɒ idɿ irʅ
    :fː .fˑ '1ˈ '2ˌ |f| hr˞ apʼ _u‿ -1˩ -2˨ -3˧ -4˦ -5˥ |uꜛ |dꜜ
    ^hʰ ^Hʱ ^jʲ ^wʷ ^Yᶣ ^yʸ ^?ˀ ^9ˁ ^lˡ ^sˢ ^gˠ ^xˣ ^fᶠ ^nⁿ ^mᵐ ^Nᵑ
    ssß thþ O/Ø aoå AoÅ AeÆ C,Ç l/ł L/Ł alα beβ gaγ deδ epε teθ laλ fiφ ciχ un_
    |v\u0329 0v\u0325 vv\u032c Tv\u031e T^\u031d T(\u0318 T)\u0319 -v\u0320 +v\u031f :v\u0324
    ~v\u0330 Nv\u032a Uv\u033a Dv\u033b nv\u032f 3v\u0339 cv\u031c mv\u033c 0^\u030a '^\u0301
    `^\u0300 -^\u0304 ~^\u0303 v^\u030c ^^\u0302 :^\u0308 N^\u0306 x^\u033d ''\u030b ``\u030f
    cn\u031a li\u0361 LI\u035c
"""
_ACCENTED = {
    '"': ("aeiouy", "\u0308"),
    "'": ("aeiouycnsz", "\u0301"),
    "`": ("aeiou", "\u0300"),
    "^": ("aeiou", "\u0302"),
    "~": ("aon", "\u0303"),
    "<": ("cdenrstz", "\u030c"),
    ";": ("ae", "\u0328"),
}
_CODES = {entry[:2]: entry[2:] for entry in _SYMBOLS.split()} | {
    letter + sign: letter + accent
    for sign, (letters, accent) in _ACCENTED.items()
    for letter in letters + letters.upper()
}
_CODE = re.compile(r"\\(\S\S)")


def are_used(text: str) -> bool:
    """In X-SAMPA a backslash ends a phoneme, and what follows is a code only by chance."""
    return 2 * sum(code in _CODES for code in _CODE.findall(text)) > text.count("\\")


def decode(text: str) -> str:
    return nfc(_CODE.sub(lambda match: _CODES.get(match[1], match[0]), text))
