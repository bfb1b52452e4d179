import argparse

import pytest

from benchmarks.orthographies import ORTHOGRAPHIES
from lexicon_app.commands import transliterate
from lexicon_app.formats.documents import FormatError


def table(joiner=""):
    rows = [f"{joiner.join(source)}\t{text}\n" for source, text in ORTHOGRAPHIES["iberian"].pairs(300, 0)]
    return "source\ttarget\n" + "".join(rows)


@pytest.fixture
def run(tmp_path, capsys):
    def run(pairs, words, *options, encoding="utf-8"):
        (tmp_path / "pairs.tsv").write_text(pairs, encoding=encoding)
        (tmp_path / "words.txt").write_text(words, encoding=encoding)
        parser = argparse.ArgumentParser()
        transliterate.add_arguments(parser)
        transliterate.run(
            parser.parse_args([str(tmp_path / "pairs.tsv"), str(tmp_path / "words.txt"), *options])
        )
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(("joiner", "encoding"), [("", "utf-8"), (" ", "utf-16")])
def test_phonemes_may_be_spaced_or_not_in_either_file(run, joiner, encoding):
    output = run(table(joiner), "t͡ʃiko\n\nk e ɲ a\n", encoding=encoding)
    assert output == ("source\ttarget\nt͡ʃiko\tchico\nk e ɲ a\tqueña\n", "")


def test_an_unknown_symbol_stops_only_its_own_word(run):
    output = run(table(), "kasa\nθena\npeso\n")
    assert output.out == "source\ttarget\nkasa\tcasa\nθena\t\npeso\tpeso\n"
    assert output.err.startswith("words.txt, line 2: ") and "“θ”" in output.err


def test_ranked_spellings_come_with_probabilities(run):
    header, first, second = (
        line.split("\t") for line in run(table(), "kera", "--best", "2").out.splitlines()
    )
    assert header == ["source", "target", "probability"]
    assert first[1] == "querra" and float(first[2]) > float(second[2]) > 0


@pytest.mark.parametrize(
    ("pairs", "words", "message"),
    [
        (table(), "\n", "words.txt.*empty"),
        (table(), "kasa\npeso\tweight\n", "words.txt.*line 2.*one word"),
        (table() + "kasa\t\n", "kasa", "pairs.tsv.*no target"),
        ("source\ttarget\na\tfar too long for it\n", "a", "pairs.tsv.*unequal"),
    ],
    ids=["empty", "columns", "half a pair", "unequal"],
)
def test_bad_input_names_the_file_and_the_cause(run, pairs, words, message):
    with pytest.raises(FormatError, match=message):
        run(pairs, words)


def test_a_phrase_keeps_its_words_apart(run):
    assert run(table(" "), "rei roxo\n").out == "source\ttarget\nrei roxo\trey rojo\n"
