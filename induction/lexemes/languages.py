"""What is known of the usual languages of translation: their function words and their contractions."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from induction.lemmas import Dictionary, language_code
from induction.translations import translation_words

_FUNCTION_WORDS = {
    "en": "the a an of to in on at by for with from into and or but that this it its be is was are were "
    "have had has do did will would 's as so then there not up out off down over back away about "
    "i you he she we they my your his her our their when if",
    "fr": "le la les l un une des de d du à au aux en dans sur par pour avec et ou mais que qu qui ce cette "
    "il y être est sont avoir a ont ne n pas se s je tu elle nous vous ils mon ton son sa ses leur quand si",
    "es": "el la los las lo un una uno de del a al en por para con y o pero que este ese ser es era estar "
    "está haber ha no se le su muy yo él ella mi tu cuando si",
    "pt": "o a os as um uma de do da dos das em no na ao por para com e ou mas que este esse ser é foi "
    "estar está ter não se eu ele ela meu seu quando",
    "it": "il lo la l gli le un uno una di del della a al alla da in nel su per con e o ma che questo "
    "essere è sono avere ha ho non si ci io lui lei mio suo quando se",
    "de": "der die das den dem des ein eine einen von zu in im an auf mit für aus und oder aber dass es "
    "sein ist war haben hat werden nicht sich so",
    "nl": "de het een van te in op aan met voor naar uit en of maar dat die dit er zijn is was hebben heeft "
    "worden niet zich",
    "id": "yang di ke dari dan atau tetapi itu ini dengan untuk pada oleh adalah ada akan sudah sedang "
    "tidak lalu juga pun",
    "ru": "в во на с со к у из от по за для о и а но или что это этот тот быть был была не же бы так",
    "tr": "bir bu şu o ve ile için da de ki mi mı ama gibi değil var çok daha sonra",
    "sw": "na ya wa za la cha kwa katika ni si kuwa kwamba lakini au hii huyu yule kama",
    "tl": "ang ng mga sa si ni kay na at ay o pero ito iyon hindi may ba pa",
}
_ELIDED = {
    "en": "s='s m=be re=be ve=have ll=will d=would",
    "fr": "l=le d=de j=je m=me t=te s=se n=ne c=ce qu=que jusqu=jusque lorsqu=lorsque puisqu=puisque",
    "it": "l=lo d=di c=ci m=mi t=ti s=si un=una dell=di all=a nell=in sull=su dall=da quest=questo",
}
_HYPHENATED = {
    "fr": "je tu il elle on nous vous ils elles moi toi le la les lui leur y en t ce ci là",
    "pt": "me te se o a os as lo la los las lhe lhes nos vos",
}
_SAMPLE = 2000  # sentences
_COMMONEST = 200  # words
_LEAST_HELD = 0.6  # of those; a creole has its source language's function words, but few of the others


def function_words(language: str) -> set[str]:
    return set(_FUNCTION_WORDS.get(language_code(language), "").split())


def elided_words(language: str) -> dict[str, str]:
    """The word that each piece beside an apostrophe stands for."""
    return dict(item.split("=") for item in _ELIDED.get(language_code(language), "").split())


def hyphenated_words(language: str) -> set[str]:
    """The words that a hyphen ties to the one before, as in “dit-il”."""
    return set(_HYPHENATED.get(language_code(language), "").split())


def recognise_language(translations: Sequence[str]) -> str:
    """A language code, or "" for none that is listed here.

    simplemma's detector loads every dictionary. Here function words suggest one, which then has its say.
    """
    texts = [*filter(None, translations)]
    counts = Counter(chain.from_iterable(map(translation_words, texts[:: len(texts) // _SAMPLE + 1])))
    common = [word for word, _ in counts.most_common(_COMMONEST)]
    likeliest = max(_FUNCTION_WORDS, key=lambda code: sum(counts[word] for word in function_words(code)))
    held = sum(map(Dictionary(likeliest).holds, common))
    return likeliest if held > _LEAST_HELD * len(common) else ""
