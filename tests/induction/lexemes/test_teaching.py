from random import Random

from induction.corpus import Pair
from induction.lexemes import KnownLexeme
from induction.translations import clean_gloss
from tests.induction.lexemes.inflected import STEMS, beside, glossed, grouped, rows

DOG, PIG = STEMS["dog"], STEMS["pig"]
ROWS = [
    *rows(),
    *beside("su", "milk", 9),
    *beside("su", "needle", 6, seed=2),
    *beside("ʔɔʔ", "dog", 1, seed=3),
]


def only_known(*known):
    return [lexeme for lexeme in grouped(ROWS, known=known).lexemes if lexeme.known]


def forms(gloss):
    return glossed(grouped(ROWS), gloss)[0][1].forms


def test_an_unattested_headwords_inflections_are_known():
    headword = KnownLexeme((DOG + "o",), ("a dog (tame)",))
    [lexeme] = only_known(headword, KnownLexeme(("ʃaʃa", "ʃa ʃa"), ("comet",)), KnownLexeme(("",), ("?",)))
    assert lexeme.source is headword and lexeme.form == DOG
    assert [(sense.gloss, sense.forms) for sense in lexeme.senses] == [("a dog (tame)", forms("dog"))]


def test_a_persons_gloss_replaces_the_translators_word():
    [lexeme] = only_known(KnownLexeme((DOG + "za", "ʔɔʔ"), ("hound",), stem="√"))
    assert (lexeme.form, lexeme.stem, [sense.gloss for sense in lexeme.senses]) == (
        DOG + "za",
        "√",
        ["hound"],
    )
    assert lexeme.senses[0].forms == forms("dog") | {"ʔɔʔ": 1}


def test_a_headword_without_a_gloss_is_given_one():
    [lexeme] = only_known(KnownLexeme((PIG,), ()))
    assert [(sense.gloss, sense.forms) for sense in lexeme.senses] == [("pig", forms("pig"))]


def test_what_a_person_parted_stays_apart():
    lexemes = only_known(KnownLexeme((DOG,), ("dog",)), KnownLexeme((DOG + "za",), ("dog",)))
    assert sorted(lexeme.form for lexeme in lexemes) == [DOG, DOG + "za"]


def test_what_a_person_joined_stays_together():
    [lexeme] = only_known(KnownLexeme((DOG, PIG), ("beast",)))
    assert {DOG, PIG} <= set(next(sense for sense in lexeme.senses if sense.gloss == "beast").forms)


def test_known_homonyms_share_out_their_tokens():
    lexemes = only_known(*(KnownLexeme(("su",), (gloss,)) for gloss in ("needle", "Milk", "milk")))
    assert sorted((sense.gloss, sense.forms) for item in lexemes for sense in item.senses) == [
        ("Milk", {"su": 9}),
        ("needle", {"su": 6}),
    ]
    assert len(lexemes) == 2


def test_a_known_lexeme_may_gain_a_sense():
    [lexeme] = only_known(KnownLexeme(("su",), ("needle",)))
    assert [sense.gloss for sense in lexeme.senses] == ["needle", "milk"]


def test_a_rejected_meaning_does_not_return_under_another_inflection():
    grouping = grouped(ROWS, rejected=[Pair(tuple(DOG), "dogs"), Pair(tuple("su"), "milk")])
    assert not [form for _, sense in glossed(grouping, "dog") for form in sense.forms if DOG in form]
    assert not glossed(grouping, "milk") and glossed(grouping, "needle")[0][1].form == "su"


def test_a_rejected_rare_form_takes_only_itself_away():
    rare = f"vi{PIG}xum"
    sense = glossed(grouped(ROWS, rejected=[Pair(tuple(rare), "pig")]), "pig")[0][1]
    assert set(forms("pig")) - set(sense.forms) == {rare}


def test_any_teaching_is_obeyed():
    random = Random(0)
    corpus = [*ROWS[:25], *ROWS[-12:], ("zo su", "")]
    words = [word for text, _ in corpus[::6] for word in text.split()] + ["zo", "ʃa", "ʃa su"]
    meanings = ["dog", "Dogs", "milk", "needle", "the", "(n.)", "comet", "old pig", "don't"]
    for _ in range(40):
        known = [
            KnownLexeme(
                tuple(random.sample(words, random.randint(1, 3))),
                tuple(random.sample(meanings, random.randint(0, 2))),
            )
            for _ in range(random.randint(0, 5))
        ]
        rejected = [
            Pair(tuple(random.choice(words)), clean_gloss(random.choice(meanings)))
            for _ in range(random.randint(0, 6))
        ]
        grouping = grouped(corpus, known=known, rejected=rejected)
        sources = [id(lexeme.source) for lexeme in grouping.lexemes if lexeme.known]
        assert len(sources) == len(set(sources))
        for lexeme, sense in grouping.ranked_senses():
            refused = {pair.form for pair in rejected if pair.gloss == clean_gloss(sense.gloss)}
            assert refused & set(sense.forms) <= set(lexeme.source.forms if lexeme.known else ())
        for item in known:
            own = {
                form
                for form in item.forms
                if sum(form in other.forms for other in known) == 1 and form[0] != "ʃ"
            }
            senses = [sense for lexeme, sense in grouping.ranked_senses() if lexeme.source is item]
            assert not item.glosses or own <= {
                form for sense in senses if sense.gloss in item.glosses for form in sense.forms
            }


def test_known_stems_teach_the_affixes_of_other_words():
    """Nothing else shows that a word which only ever has one form has a prefix."""
    nouns = list(STEMS)
    pairs = [Random(seed).sample(nouns, 2) for seed in range(120)]
    corpus = [(f"ɡa{STEMS[a]} ɡa{STEMS[b]}", f"{a} {b}") for a, b in pairs]
    known = [KnownLexeme((f"ɡa{STEMS[noun]}",), (noun,), STEMS[noun]) for noun in nouns[2:]]

    def stems(**taught):
        return [glossed(grouped(corpus, **taught), noun)[0][0].stem for noun in nouns[:2]]

    assert stems(known=known) == [STEMS[noun] for noun in nouns[:2]] != stems()
