import pytest
from lxml import etree

from lexicon_app.exports.content import export
from lexicon_app.models import WordAnalysis
from lexicon_app.texts.imports import import_file, reread
from lexicon_app.texts.inventory import import_profile
from tests.grouped import run_with


def test_words_that_went_out_in_a_profiles_phonemes_bring_their_glosses_back(project):
    # Model-written.
    text = "text\ttranslation\nchaya yacha\tchild sleeps\nyacha chacha\tsleeps well\n"
    corpus = import_file(project, name="t.tsv", data=text.encode(), spacing="words").corpus
    import_profile(project, "p.tsv", "Grapheme\tIPA\nch\tʃ\ny\tj\n".encode())
    run_with(project, [])
    corpus.chosen_reading = {"spacing": "none"}  # so that only the run has cut them
    reread(corpus)
    document = etree.fromstring(export(project, "flextext"))
    for number, word in enumerate(document.iter("word")):
        del word[1:]
        etree.SubElement(word, "item", type="gls", lang="en").text = f"gloss{number}"
    import_file(project, name="back.flextext", data=etree.tostring(document))
    assert [*WordAnalysis.objects.order_by("gloss").values_list("text", "gloss")] == [
        (word, f"gloss{number}") for number, word in enumerate(["chaya", "yacha", "yacha", "chacha"])
    ]


def test_a_note_of_glosses_that_were_not_found_goes_when_they_are(project):
    text = "text\ttranslation\nchaya yacha\tchild sleeps\nyacha chacha\tsleeps well\n"
    import_file(project, name="t.tsv", data=text.encode(), spacing="words")
    word = b'<item type="txt" lang="und">chaya</item>'
    given = export(project, "flextext")
    assert word in given
    glossed = word + b'<item type="gls" lang="en">child</item>'
    import_file(project, name="back", data=given.replace(word, glossed.replace(b"chaya", b"onion")))
    assert project.corpora.get().skipped and project.corpora.get().doubts
    import_file(project, name="back", data=given.replace(word, glossed))
    assert project.corpora.values_list("skipped", "doubts").get() == ([], [])


def analysed_in_flex(project):
    """A table, and a copy in which the first sentence has been analysed. Returns a copy without that."""
    text = "text\ttranslation\nnalami kimo\tdogs sleep\nsepa bori\tchild sees\n"
    import_file(project, name="t.tsv", data=text.encode(), spacing="words")
    plain = export(project, "flextext")
    morphs = "".join(
        f'<morph><item type="txt" lang="und">{form}</item><item type="gls" lang="en">{gloss}</item></morph>'
        for form, gloss in [("nala", "dog"), ("-mi", "PL")]
    )
    lines = f'<morphemes>{morphs}</morphemes><item type="pos" lang="en">n</item>'
    import_file(project, name="ana", data=glossed(plain, "nalami", "dogs", lines))
    return plain


def glossed(data, form, gloss, more=""):
    word = f'<item type="txt" lang="und">{form}</item>'
    return data.replace(word.encode(), f'{word}<item type="gls" lang="en">{gloss}</item>{more}'.encode())


def analyses():
    rows = WordAnalysis.objects.order_by("utterance", "start")
    return [*rows.values_list("text", "gloss", "entry__gloss", "part_of_speech", "morphemes")]


DOGS = ("nalami", "dogs", "dog", "n", [["nala", "dog", ""], ["-mi", "PL", ""]])


def test_a_copy_takes_away_no_analysis_that_it_lacks(project):
    plain = analysed_in_flex(project)
    import_file(project, name="ben", data=glossed(plain, "sepa", "child"))
    assert analyses() == [DOGS, ("sepa", "child", "child", "", [])]
    before = [*WordAnalysis.objects.values()]
    import_file(project, name="own", data=export(project, "flextext").split(b"<!-- Fieldlex")[0])
    assert [*WordAnalysis.objects.values()] == before


@pytest.mark.parametrize(
    "gloss, more, now",
    [
        ("dogs", '<item type="pos" lang="en">noun</item>', (*DOGS[:3], "noun", DOGS[4])),
        ("hound", "", ("nalami", "hound", "hound", "n", [["nala", "hound", ""], ["-mi", "PL", ""]])),
        ("dog-DU", "", ("nalami", "dog-DU", "dog", "n", [["nala", "dog", ""], ["-mi", "DU", ""]])),
    ],
)
def test_a_copy_corrects_one_line_of_an_analysis_and_leaves_the_others(project, gloss, more, now):
    import_file(project, name="ben", data=glossed(analysed_in_flex(project), "nalami", gloss, more))
    assert analyses() == [now]
