"""What the names of tiers, markers and columns suggest about their content."""

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PHONEMIC = _words(
    "transcription transcriptions transcript transcripcion transcricao transkription phonemes ipa "
    "transkripsi транскрипция 国际音标 音标"
)
TRANSCRIPTION = PHONEMIC | _words(
    "tx txt t trs trn text texte texto utterance utterances utt sentence sentences vernacular baseline "
    "phonemic phonetic sampa source src form line words original gw spch speech frase kalimat oracion"
)
TRANSLATION = _words(
    "translation translations translated transl traduction traduccion traducao traduzione ubersetzung "
    "terjemahan перевод ft fte ftn ftr ftf fts f fe fn free trad tl tf te tn gls target tgt meaning "
    "sens significado arti 翻译 译文"
)
SPELLING = _words("spelling orthography orthographic orthographe ortografia orth ortho ort otx")
# Analysis and bookkeeping, which are the text only when nothing else is.
MORPHEMIC = _words("morph morphs morpheme morphemes morfema morfemas mph mb m underlying analyzed")
OTHER = MORPHEMIC | _words(
    "id ref reference segnum number note notes nt comment comments cm com cmt g ge gl gr gloss glosses "
    "glosa glose pos ps msa cf hn word wd ph phone phones syllable syllables speaker speakers participant "
    "start end begin duration date dt title file audio url lit literal graid "
    "gesture gestures noise lem lemma lemmas mor"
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
