import subprocess
import sys

import pytest

from induction.registry import MODELS
from tests.induction.lexemes.inflected import NOUNS, STEMS, beside, glossed, grouped, rows, run

ROWS = rows()
EXTRAS = [
    *ROWS,
    *beside("ndzúngu", "kettle", 6),
    *beside("nzúngu", "kettle", 4, seed=2),
    *beside("ndzungú", "kettle", 2, seed=3),
    *beside("sakit", "sick", 10, seed=4),
    *beside("sakit", "hurt", 8, seed=5),
    *beside("hoʃo", "moon", 6, seed=6),
    *beside("hoʃoza", "moon", 6, seed=7),
    *beside("vihoʃo", "dance", 6, seed=8),
    *beside("hoʃofey", "dance", 6, seed=9),
    *beside("patima", "of Patima", 4, seed=10),
    *beside("patimaxum", "of Patima's", 3, seed=11),
    *beside("doktor", "doctor", 4, seed=12),
    *beside("ʔunuʔ", "mother-in-law", 4, seed=13),
    *beside("ɲɛɲɛ", "old woman", 5, seed=14),
    *beside("nama", "name", 4, seed=16),
    *beside("ŋɔh", "I", 8, seed=15),
]


def test_each_stem_is_one_lexeme_with_all_its_forms():
    grouping = grouped(ROWS)
    assert {(item.form, item.stem, item.senses[0].gloss) for item in grouping.lexemes} == {
        (stem, stem, noun) for noun, stem in STEMS.items()
    }
    assert len(grouping.lexemes) == len(STEMS) and all(all(glosses) for glosses in grouping.glosses)
    assert max(len(lexeme.senses[0].forms) for lexeme in grouping.lexemes) == 8
    assert {(affix.text, affix.prefix) for affix in grouping.affixes} == {
        ("vi", True),
        ("za", False),
        ("xum", False),
        ("fey", False),
    }


def test_lexemes_are_found_without_word_breaks():
    best = grouped(ROWS, given=False).lexemes[: len(STEMS)]
    assert sum(STEMS.get(item.senses[0].gloss) == item.stem for item in best) >= 27


def test_variant_transcriptions_are_one_lexeme():
    [(lexeme, sense)] = glossed(grouped(EXTRAS), "kettle")
    assert sense.forms == {"ndzúngu": 6, "nzúngu": 4, "ndzungú": 2} and lexeme.form == "ndzúngu"


def test_two_meanings_are_senses_if_they_share_their_forms_and_else_homonyms():
    grouping = grouped(EXTRAS)
    [(lexeme, _)] = glossed(grouping, "sick")
    assert [(sense.gloss, sense.forms) for sense in lexeme.senses] == [
        ("sick", {"sakit": 10}),
        ("hurt", {"sakit": 8}),
    ]
    [(moon, _)], [(dance, _)] = glossed(grouping, "moon"), glossed(grouping, "dance")
    assert [[*sense.forms] for item in (moon, dance) for sense in item.senses] == [
        ["hoʃo", "hoʃoza"],
        ["vihoʃo", "hoʃofey"],
    ]


def test_glosses_are_printed_as_in_a_dictionary_and_names_and_loans_are_marked():
    found = {item.form: (item.senses[0].gloss, item.kind) for item in grouped(EXTRAS).lexemes}
    assert [found[form] for form in ("patima", "doktor", "ʔunuʔ", "ɲɛɲɛ", "ŋɔh", "nama", STEMS["dog"])] == [
        ("Patima", "name"),
        ("doctor", "loan"),
        ("mother-in-law", ""),
        ("old woman", ""),
        ("I", ""),
        ("name", ""),
        ("dog", ""),
    ]


@pytest.mark.parametrize("corrected", [[], beside("uninse", "at Uninsinei Bay", 1)])
def test_a_name_is_known_without_its_capital(corrected):
    lowered = [(text, translation.lower()) for text, translation in EXTRAS]
    [(lexeme, _)] = glossed(grouped([*lowered, *corrected]), "Patima")
    assert lexeme.kind == "name"


def test_the_clearest_sentences_have_the_gloss():
    for _, sense in grouped([*((text, "") for text, _ in ROWS[:100]), *ROWS[100:]]).ranked_senses():
        assert sense.sentences[0] >= 100 and sense.gloss in ROWS[sense.sentences[0]][1]


@pytest.mark.parametrize("model", MODELS)
def test_it_follows_any_model(model):
    lexemes = grouped(ROWS[:120], model=model).lexemes[: len(STEMS)]
    assert sum(STEMS.get(item.senses[0].gloss, "?") in item.form for item in lexemes) >= 24


@pytest.mark.parametrize(
    "corpus",
    [
        [("a", "")],
        [("a", "…")],
        [("su", "milk")],
        ROWS[:1],
        [(text, "") for text, _ in ROWS[:30]],
        [("ta" * 40, "long"), ("ta" * 41, "long"), ("t", "İı ǅ ß 12 x_y a--b 'tis o'")],
        [("su", ""), ("mi", "milk")],
    ],
)
@pytest.mark.parametrize("given", [True, False])
def test_the_least_of_corpora(corpus, given):
    grouping = grouped(corpus, given)
    assert [*map(len, grouping.glosses)] == [*map(len, run(corpus, given).words)]
    assert not grouping.lexemes or any(translation.strip("…") for _, translation in corpus)


@pytest.mark.parametrize(("language", "first", "gap"), [("zh", "一", ""), ("", "ა", " ")])
def test_translations_in_other_scripts(language, first, gap):
    size = 1000 if language else 33
    words = {
        noun: "".join(chr(ord(first) + (n * k + k) % size) for k in (1, 31)) for n, noun in enumerate(NOUNS)
    }
    corpus = [
        (text, gap.join(words[noun] for word in text.split() for noun in NOUNS if STEMS[noun] in word))
        for text, _ in ROWS
    ]
    found = {(item.form, item.senses[0].gloss) for item in grouped(corpus, language=language).lexemes}
    assert len(found & {(STEMS[noun], words[noun]) for noun in NOUNS}) >= 27


def test_the_records_load_no_numba():
    code = "import sys, induction.lexemes; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_language_without_lemmas_still_has_whole_families():
    lexemes = grouped(ROWS, language="tpi").lexemes
    assert sorted(lexeme.stem for lexeme in lexemes) == sorted(STEMS.values())
