"""An export that comes back as a word list makes none of the models' guesses known."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon_app.exports.content import export
from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.writers.output import as_file
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.texts.word_lists import import_word_list
from tests.grouped import add_texts, run_with
from tests.lexicon_app.texts.test_list_versions import previewed
from tests.lexicon_app.texts.test_word_lists import button


@pytest.fixture
def exported(project, owner):
    add_texts(project)
    run_with(project)
    for gloss, decision in [("sick", "correct"), ("sugar", "incorrect")]:
        decide_senses(project, project.senses.filter(gloss=gloss), user=owner, decision=decision)
    return lambda format, status="all": as_file(export(project, format, status=status)).read()


def known(project):
    return set(project.known_words.values_list("form", "gloss"))


@pytest.mark.parametrize("format", ["csv", "xlsx", "mdf", "lift"])
def test_only_what_is_confirmed_comes_back(site, project, owner, exported, format):
    url, data = f"/projects/{project.pk}/texts/word-lists/", exported(format)
    page = previewed(site, url, "ours", data)
    assert "12 senses" in page.text and "ɡula ‘sugar’" in page.text
    site.post(url, button(page))
    import_word_list(other := create_project(name="A colleague's", owner=owner), name="theirs", data=data)
    assert known(project) == known(other) == {("sakit", "sick")}


@pytest.mark.parametrize("format", ["csv", "mdf", "lift"])
def test_what_was_edited_comes_back_too(project, exported, format):
    data = exported(format)
    for old, new in [(b"milk", b"breast"), (b"sugar", b"honey")]:
        marks = {"csv": b',"%s",', "mdf": b"\\ge %s", "lift": b">%s<"}[format]
        data = data.replace(marks % old, marks % new)
    for _ in range(2):
        import_word_list(project, name="ours", data=data)
        assert known(project) == {("sakit", "sick"), ("su", "breast"), ("ɡula", "honey")}


def test_a_corrected_form_or_an_added_spelling_is_an_edit(api, project, exported):
    data = exported("csv").replace(b'"su","milk"', b'"susu","milk"')
    data = data.replace(b'"house","",""', b'"house","","roemah"')
    file = SimpleUploadedFile("ours.csv", data)
    answer = api.post(f"/api/v1/projects/{project.pk}/word-lists/", {"file": file}, format="multipart").json()
    assert known(project) == {("sakit", "sick"), ("susu", "milk"), ("rumah", "house")}
    assert ["sakit ‘hurt’", "marked as unjudged"] in answer["skipped"]


def test_flex_may_hold_our_guesses_and_its_own_pending_senses(project, exported):
    own = (
        b'<entry><lexical-unit><form lang="und"><text>api</text></form></lexical-unit>'
        b'<sense id="00000000-0000-0000-0000-000000000001"><gloss lang="en"><text>fire</text></gloss>'
        b'<trait name="status" value="Pending"/></sense></entry></lift>'
    )
    data = exported("lift").replace(b"Fieldlex", b"SIL.FLEx").replace(b"</lift>", own)
    import_word_list(project, name="flex.lift", data=data)
    assert known(project) == {("sakit", "sick"), ("api", "fire")}


def test_a_file_of_nothing_but_guesses_is_refused(site, project, exported):
    headwords = zipfile.ZipFile(io.BytesIO(exported("cldf"))).read("entries.csv")
    for data in (exported("csv", "unjudged"), headwords):
        with pytest.raises(FormatError, match="nothing in it is marked as confirmed"):
            import_word_list(project, name="ours.csv", data=data)
    page = previewed(site, f"/projects/{project.pk}/texts/word-lists/", "entries.csv", headwords)
    assert "nothing in it" in page.text and "Add this word list" not in page.text
