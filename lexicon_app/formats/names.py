"""What the names of tiers, markers and columns suggest about their content."""

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PHONEMIC = _words(
    "transcription transcriptions transcript transcripcion transcricao transkription phonemes ipa"
)
TRANSCRIPTION = PHONEMIC | _words(
    "tx txt t trs trn text texte texto utterance utterances utt sentence sentences vernacular baseline "
    "phonemic phonetic sampa source src form line words original"
)
TRANSLATION = _words(
    "translation translations translated transl traduction traduccion traducao traduzione ubersetzung "
    "terjemahan перевод ft fte ftn ftr ftf fts f fe fn free trad tl tf te tn gls target tgt meaning"
)
SPELLING = _words("spelling orthography orthographic orthographe ortografia orth ortho ort otx")
# Analysis and bookkeeping, which are the text only when nothing else is.
MORPHEMIC = _words("morph morphs morpheme morphemes morfema morfemas mb m underlying analyzed")
OTHER = MORPHEMIC | _words(
    "id ref reference segnum number note notes nt comment comments cm com cmt g ge gl gr gloss glosses "
    "glosa glose pos ps msa cf hn word wd ph phone phones syllable syllables speaker speakers participant "
    "start end begin duration date dt title file audio url lit literal"
)
# The languages that texts are commonly translated into.
ENGLISH = _words("en eng english anglais ingles")
LANGUAGES = ENGLISH | _words(
    "es spa spanish espanol castellano fr fra fre french francais pt por portuguese portugues de deu ger "
    "german deutsch ru rus russian русский ind indonesian indonesia zh zho cmn chinese mandarin ita "
    "italian italiano nl nld dutch ar ara arabic sw swa swh swahili hin hindi tpi pisin bis bislama ja "
    "jpn japanese nep nepali tur turkish tha thai vie vietnamese msa malay tgl tagalog amh amharic fas "
    "persian"
)
_FUNCTION_WORDS = _words(
    "the and of is was that you she they with his her this are have it to les des est une dans il je pas "
    "qui que el los las por con una del não uma der die das und ist nicht che di yang dan itu tidak не на "
    "что он"
)


def words(name: str) -> frozenset[str]:
    """The words of a name, without case or accents: `Primary_Text` has `primary` and `text`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced.casefold()))
    return frozenset(re.findall(r"[^\W\d_]+", bare))


def find(columns: list[str], *names: str) -> str:
    """The first of `names` that a column is called, whatever its case and punctuation; or nothing."""
    called = {words(column): column for column in reversed(columns)}
    return next((called[key] for key in map(words, names) if key in called), "")


def major_language_share(cells: list[str]) -> float:
    """The share of words that are function words of a common translation language."""
    tokens = " ".join(cells).casefold().split()
    return sum(token in _FUNCTION_WORDS for token in tokens) / max(len(tokens), 1)
