from django.urls import reverse

from lexicon_app.languages.retagging import retag
from lexicon_app.languages.switching import switch_language
from lexicon_app.texts.imports import import_file
from lexicon_app.texts.word_lists import import_word_list

# Model-written. Its Tok Pisin was typed into FLEx's English fields.
TEXT = """<document><interlinear-text><paragraphs><paragraph><phrases><phrase><words>
<word><item type="txt" lang="qaa">anak</item><item type="gls" lang="en">pikinini</item></word>
<word><item type="txt" lang="qaa">sakit</item><item type="gls" lang="en">sik</item></word></words>
<item type="gls" lang="en">pikinini i sik</item><item type="note" lang="en">wanpela</item>
</phrase></phrases></paragraph></paragraphs></interlinear-text></document>"""
LIFT = b"""<lift version="0.13"><entry id="a"><lexical-unit><form lang="qaa"><text>anak</text></form>
</lexical-unit><sense><gloss lang="en"><text>pikinini</text></gloss></sense></entry></lift>"""


def test_a_word_list_with_the_texts_wrong_tag_is_corrected_with_them(project):
    import_file(project, name="t.flextext", data=TEXT.encode())
    import_word_list(project, name="flex.lift", data=LIFT)
    retag(project, "en", "tpi")
    assert project.entries.get(known=True).gloss == "pikinini"
    import_word_list(project, name="flex.lift", data=LIFT + b"\n")
    assert project.entries.get(known=True).gloss == "pikinini" and not project.other_tags


def test_a_word_list_that_stays_in_its_own_language_is_named(site, project):
    import_file(project, name="t.tsv", data=b"text\ttranslation\nanak sakit\tpikinini i sik\n")
    import_word_list(project, name="flex.lift", data=LIFT.replace(b"pikinini", b"child"))
    posted = {"action": "retag", "language": "en", "tag": "tpi"}
    page = site.post(reverse("languages", args=[project.pk]), posted, follow=True).text
    assert "“flex.lift” says that its glosses are in “en”" in page
    project.refresh_from_db()
    assert project.other_tags == ["en"] and project.known_words.get().gloss == ""


def test_glosses_that_return_with_their_language_are_not_said_to_be_unread(project):
    data = (
        b"text\twords\tgloss\ttranslation\tnote\nanak sakit\tanak sakit\tchild sick\tthe child is sick\tone\n"
    )
    before = import_file(project, name="t.tsv", data=data).corpus.skipped
    switch_language(project, "de")
    assert (
        import_file(project, name="t.tsv", data=data.replace(b"is sick", b"is ill")).corpus.skipped != before
    )
    switch_language(project, "en")
    assert project.corpora.get().skipped == before
