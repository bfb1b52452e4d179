import pytest

from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.texts.imports import import_file, import_records
from lexicon_app.texts.matching import match

FIRST, LAST = Record("sepa bori", "child sees"), Record("luma wanu", "house river")


@pytest.mark.parametrize(
    "before, after, same",
    [
        (Record("nala kimo tesu"), Record("nala kimu tesuu"), True),
        (Record("nala"), Record("nalu"), True),
        (Record("nala kimo", "the dog sleeps"), Record("nala kimu", "the dog sleeps."), True),
        (
            Record("nala", other_translations={"ru": "пёс"}),
            Record("oto", other_translations={"ru": "пёс"}),
            True,
        ),
        (Record("nala kimo"), Record("nala bori"), False),
        (Record("nala kimo", "the dog sleeps"), Record("nala kima", "a cat woke"), False),
        (Record("nala kimo", speaker="A"), Record("nala kimu", speaker="B"), False),
        (Record("nala kimo", recording="a.wav"), Record("nala kimu", recording="b.wav"), False),
    ],
)
def test_a_like_sentence_in_the_same_place_is_the_same(before, after, same):
    assert match([FIRST, before, LAST], [FIRST, after, LAST]).get(1) == (1 if same else None)


def test_a_like_sentence_elsewhere_or_under_a_new_id_is_another():
    old, new = Record("nala kimo", source_id="2"), Record("nala kimu", source_id="3")
    assert match([old, FIRST, LAST], [FIRST, new, LAST]) == {0: 1, 2: 2}
    first = FIRST._replace(source_id="1")
    assert match([first, old], [first, new]) == {0: 0}


def test_the_most_alike_of_several_is_the_same():
    uploaded = [FIRST, Record("nala kimo tesu oto"), Record("nala kimo tesuu"), LAST]
    assert match([FIRST, Record("nala kimo tesu"), LAST], uploaded) == {0: 0, 2: 1, 3: 2}


def test_an_untranslated_sentence_that_was_corrected_in_flex_is_not_doubled(project):
    records = [FIRST, Record("nala kimo tesu"), LAST]
    corpus = import_records(project, name="notes", records=records, spacing="words").corpus
    data = export(project, "flextext").replace(b"tesu", b"tesuu")
    assert import_file(project, name="back.flextext", data=data).changes == (0, 1, 0, 2)
    assert corpus.utterances.get(position=2).transcription == "nala kimo tesuu"
