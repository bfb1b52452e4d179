from induction.lexemes import find_lexemes
from induction.pipeline import induce
from tests.induction.planted import plant


def test_planted_words_become_lexemes():
    planted = plant()
    translations = [" ".join(sentence.translation) for sentence in planted.sentences]
    grouping = find_lexemes(induce(planted.segmented()), translations, language="en")
    assert {lexeme.form: lexeme.senses[0].gloss for lexeme in grouping.lexemes} == planted.lexicon
