import numpy as np
import pytest

from induction.corpus import CUT, Sentence, encode
from induction.kernels.substrings import substring_id
from induction.models.joint.affixes import affix_factors
from induction.models.joint.state import new_text

STEMS = ["kal", "mur", "sep", "dov", "big", "fuh"]


def factors(*sentences):
    """Of each word that is said twice, where the sentences are cut at their spaces."""
    rows = [sentence.split() for sentence in sentences]
    corpus = encode([Sentence("".join(row), [], np.cumsum([*map(len, row)])[:-1].tolist()) for row in rows])
    forms, text = new_text(corpus, 16).forms, "".join(sentences).replace(" ", "")
    found = affix_factors(forms, corpus.given == CUT)
    return lambda word: found[substring_id(forms, text.index(word), text.index(word) + len(word))]


def test_a_prefix_and_a_suffix_are_disfavoured_and_a_particle_gains():
    factor = factors(*(f"wo{stem} zy {stem}ta" for stem in STEMS), "wo kal ta")
    assert max(factor("wo"), factor("ta")) < 0.5
    assert factor("zy") > 1


def test_a_word_counts_once_however_often_it_is_said():
    once, often = (factors(*["kalta zy"] * times, "mur ta", "sep ta") for times in (2, 20))
    assert once("ta") / once("zy") == pytest.approx(often("ta") / often("zy"))


def test_a_lone_phoneme_is_no_affix():
    factor = factors(*(f"{stem}a zy a" for stem in STEMS))
    assert factor("a") == factor("zy")
