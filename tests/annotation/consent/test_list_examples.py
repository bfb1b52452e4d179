"""A sentence that went out as an example, and came back in a word list."""

import io
from zipfile import ZipFile

import pytest

from annotation.consent.erasing import erase_text
from annotation.consent.withdrawing import withdraw_text
from lexicon_app.archives.projects import project_stream
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Mapping
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.storage import files
from lexicon_app.texts.word_lists import import_word_list, read_word_list
from tests.grouped import add_texts, run_with, shown


@pytest.fixture
def returned(project, owner):
    add_texts(project)
    run_with(project)
    decide_senses(project, shown(project, "raja").senses, user=owner, decision="correct")
    return lambda format: import_word_list(project, name="back", data=export(project, format))


def content(data):
    return b"".join(map(ZipFile(io.BytesIO(data)).read, ZipFile(io.BytesIO(data)).namelist()))


@pytest.mark.parametrize("format", ["lift", "mdf", "csv", "xlsx"])
def test_erasing_takes_it_out_and_leaves_the_words(project, returned, format):
    def read():
        word_list = project.word_lists.get()
        data = files.load(word_list.file.name)
        words = read_word_list(project, "back", data, Mapping(**word_list.mapping)).words
        return words, b" raja" in (content(data) if data.startswith(b"PK") else data).replace(b"lx raja", b"")

    returned(format)
    words, quoted = read()
    erase_text(project, project.corpora.get(name="story"))
    assert quoted and read() == (words, False)


def test_an_archive_leaves_it_out_and_no_file_behind(transactional_db, project, returned, settings):
    stored = returned("lift").file.name
    withdraw_text(project, project.corpora.get(name="story"), withdrawn=True)
    assert b" raja<" in files.load(stored) and b" raja<" not in content(b"".join(project_stream(project)))
    assert [path.name for path in settings.MEDIA_ROOT.iterdir()] == [stored]
