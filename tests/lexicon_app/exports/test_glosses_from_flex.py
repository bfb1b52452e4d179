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
