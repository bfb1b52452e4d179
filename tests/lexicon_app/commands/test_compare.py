import csv
import sys

import pytest

from lexicon_app.commands.cli import main
from tests.references import FILES, PLANTED, WORDS
from tests.sample import SAMPLE
from tests.shared_data import shared

QUICK = ["--option", "sweeps=4", "--option", "chains=1"]


@pytest.fixture
def fieldlex(tmp_path, monkeypatch, capsys):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["fieldlex", *map(str, arguments)])
        main()
        return capsys.readouterr().out

    return call


def rows(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def test_compare_scores_each_model_size_and_rate(fieldlex, tmp_path):
    references = ["--words=words", "--links=links", "--dictionary=dictionary", "--top=20"]
    grid = ["--models=dpseg,oracle", "--sizes=40,80", "--errors=0,20"]
    scores = rows(fieldlex("compare", "corpus", "--out=out", *references, *grid, *QUICK))
    assert [(row["model"], row["sentences"], row["error_rate"]) for row in scores] == [
        (model, size, rate)
        for rate in ("0.0", "20.0")
        for size in ("40", "80")
        for model in ("dpseg", "oracle")
    ]
    clean, noisy = scores[3], scores[7]
    assert (clean["token_f"], clean["right@20"], noisy["right@20"]) == ("100.0", "100.0", "")
    assert float(clean["aer"]) < 5 < float(noisy["aer"])
    assert len(rows((tmp_path / "out/dpseg-40-20/trace.tsv").read_text("utf-8"))) == 4
    pool = [tuple(row.values()) for row in rows((tmp_path / "out/pool.tsv").read_text("utf-8"))]
    assert len(pool) == len(set(pool)) >= 20 and pool != sorted(pool)
    report = (tmp_path / "out/report.html").read_text("utf-8")
    for text in (
        "Token F",
        "Recognition errors",
        "Precision by rank",
        "Convergence of dpseg",
        WORDS[0].split()[0],
    ):
        assert text in report


def test_compare_reads_real_links(fieldlex):
    corpus, words, links = (shared(f"corpora/griko{kind}.tsv") for kind in ("", ".words", ".links"))
    (oracle,) = rows(
        fieldlex("compare", corpus, "--out=out", "--models=oracle", "--words", words, "--links", links)
    )
    assert 2 < float(oracle["aer"]) < 15
    assert oracle["diagonal_aer"] == "17.7"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--models=joint,oracle", "needs reference words"),
        ("--models=giza", "no model “giza”"),
        ("--models=ibm --option=dpseg.order=1", "has the option “dpseg.order”"),
        ("--errors=90", "from 0 to 50%"),
        ("--links=links", "id s0: the sentence has no reference words"),
        ("--sentence=s999", "no sentence with the id s999"),
    ],
)
def test_compare_refuses_before_it_runs_anything(fieldlex, tmp_path, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        fieldlex("compare", "corpus", "--out=out", *arguments.split())
    assert not (tmp_path / "out").exists()


def test_induce_takes_what_tune_prints(fieldlex, tmp_path):
    frozen = fieldlex("tune", "corpus", "--model=dpseg", "--words=words", "--rounds=3", *QUICK).split()
    assert frozen[:4] == ["--model", "dpseg", "--option", "sweeps=4"] and len(frozen) > 8
    fieldlex("induce", "corpus", "--out=out", *frozen)
    assert len(rows((tmp_path / "out/words.tsv").read_text("utf-8"))) == len(PLANTED.sentences)


def test_induce_reads_the_spelling_as_graphemes(fieldlex, tmp_path):
    fieldlex("induce", SAMPLE, "--out=out", "--graphemes", "--model=ibm")
    assert rows((tmp_path / "out/words.tsv").read_text("utf-8"))[1]["words"] == "mereka membangun rumah baru"
