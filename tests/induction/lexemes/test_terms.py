import pytest

from induction.lexemes.languages import recognise_language
from induction.lexemes.terms import TermReader
from induction.translations import translation_words
from tests.sample import sample_rows


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("en", "I won't go, and Ali's wives didn't", "I will not go and Ali 's wife do not"),
        ("en", "i don t know my mother-in-law", "I do not know my mother-in-law"),
        ("en-AU", "It’s gone at five o'clock", "it 's go at five o'clock"),
        (
            "fr",
            "Aujourd'hui, dit-il, l'eau est peut-être ici",
            "aujourd'hui dire il le eau être peut-être ici",
        ),
        ("en", "Patima ran. Dogs ran. Didn't they? Them too", "Patima run dog run do not they they too"),
        ("de", "Die Kinder sahen Häuser", "der Kind sehen Haus"),
        ("ru", "Собаки видели Ивана", "собака видеть Иван"),
        ("tpi", "Ol dok i no kaikai", "ol dok i no kaikai"),
        ("zh", "我有3只狗。OK", "我 有 3 只 狗 ok"),
    ],
)
def test_a_translation_is_read_as_lemmas(language, text, lemmas):
    units = TermReader([text], language).read(text)
    assert " ".join(unit.lemma for unit in units) == lemmas
    assert sum(unit.width for unit in units) == len(translation_words(text))


def test_an_endless_word_is_one_term():
    assert len(TermReader([], "fr").read("dit" + "-il" * 2000)) == 1


def test_a_word_that_lost_its_apostrophe_has_it_again():
    assert TermReader(["aujourd hui"], "fr").phrase(["aujourd", "hui"]) == "aujourd'hui"
    assert TermReader([], "fr").phrase(["point", "d", "eau"]) == "point d'eau"
    assert TermReader([], "en").phrase(["bird", "s", "snare"]) == "bird's snare"


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        ([row[2] for row in sample_rows()], "en"),
        (["Le chien est dans la maison", "Il a mangé du pain et des œufs"], "fr"),
        (["El perro está en la casa", "Se comió el pan y los huevos"], "es"),
        (["O cão está na casa", "Ele comeu o pão e os ovos"], "pt"),
        (["Anjing itu ada di rumah", "Dia makan roti dan telur"], "id"),
        (["Собака была в доме", "Он съел хлеб и яйца"], "ru"),
        (
            [
                "Dok i stap long haus",
                "Em i kaikai bret na kiau bilong kakaruk",
                "Mi no save long dispela man",
                "Ol meri i go long gaden",
            ],
            "",
        ),
        (["狗在房子里", ""], ""),
        ([], ""),
    ],
)
def test_the_translations_language_is_recognised(texts, language):
    assert recognise_language(texts) == language
