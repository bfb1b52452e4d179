import argparse

import pytest

from lexicon_app.commands import read
from lexicon_app.formats.documents import FormatError
from tests.lexicon_app.formats.samples import TEXTS, tsv


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        parser = argparse.ArgumentParser()
        read.add_arguments(parser)
        read.run(parser.parse_args(arguments))
        return capsys.readouterr()

    return command


def test_prints_the_table_and_says_how_it_was_read(run):
    out, err = run("story", story=TEXTS["Toolbox"])
    assert out == tsv()
    assert "story: Toolbox; transcription “\\tx”, translation “\\ft”" in err


def test_times_get_columns_of_their_own(run):
    out, _ = run("story", story=TEXTS["ELAN"])
    assert [line.split("\t")[3:] for line in out.splitlines()[:2]] == [["start_ms", "end_ms"], ["0", "1000"]]


def test_says_what_was_skipped_and_that_there_are_no_translations(run):
    _, err = run("lines", lines=b"ma ki\n*ki ma\n")
    assert "no translations" in err
    assert "rejected or doubtful (*, ? or #): line 2" in err


def test_parallel_files(run):
    out, _ = run("one", "--translations", "two", one=b"ma ki\n", two=b"the dog\n")
    assert out.splitlines()[1] == "\tma ki\tthe dog"


def test_choices(run):
    out, _ = run("story", "--choices", story=TEXTS["ELAN"])
    assert out.splitlines()[2] == "ft\t3\tthe dog sleeps"


def test_a_missing_file(run):
    with pytest.raises(FormatError, match="absent: cannot be opened"):
        run("absent")


def test_a_line_of_glosses_is_listed_chosen_or_left(run):
    story = b"\\ref 1\n\\tx maki\n\\mb ma -ki\n\\ge dog -PL\n\\gn chien -PL\n\\ft dogs\n"
    assert "\\gn\t1\t(glossed words" in run("story", "--choices", story=story).out
    ends = [run("story", *more).out.split()[-1] for more in ([], ["--glosses", "gn"], ["--glosses", ""])]
    assert ends == ["dog-PL", "chien-PL", "dogs"]
