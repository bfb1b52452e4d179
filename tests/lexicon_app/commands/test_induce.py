import sys

import pytest

from lexicon_app.commands.cli import main
from tests.induction.lexemes.inflected import STEMS, beside, rows
from tests.sample import sample_rows

ROWS = [row[:3] for row in sample_rows()[:200]]


@pytest.fixture
def induce(tmp_path, monkeypatch):
    def call(rows, *options, columns=("id", "transcription", "translation"), **tables):
        arguments = []
        for name, table in {"corpus": [columns, *rows], **tables}.items():
            (tmp_path / name).write_text("".join("\t".join(row) + "\n" for row in table), encoding="utf-8")
            arguments += [f"--{name}", str(tmp_path / name)]
        monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
        monkeypatch.setattr(
            sys, "argv", ["fieldlex", "induce", *arguments[1:], *options, "--out", str(tmp_path / "out")]
        )
        main()
        texts = {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()}
        return {name: [line.split("\t") for line in text.splitlines()] for name, text in texts.items()}

    return call


def test_the_files_fit_the_input(induce):
    out = induce(ROWS)
    assert [out[name][0][:2] for name in ("words", "links", "lexicon")] == [
        ["id", "words"],
        ["id", "links"],
        ["form", "gloss"],
    ]
    assert [(id, words.replace(" ", "")) for id, words in out["words"][1:]] == [
        (id, text.replace(" ", "")) for id, text, _ in ROWS
    ]
    assert ["məreka", "they"] in [row[:2] for row in out["lexicon"][:30]]
    words, links = dict(out["words"])["2"].split(), dict(out["links"])["2"].split()
    assert words[0] == "məreka" and "0-0" in links


def test_capitals_and_punctuation_change_nothing(induce):
    marked = [
        (id, f"“{text[:1]},{text[1:]}?”" if text[1] == " " else f"{text} .", f"«{gloss.upper()}»")
        for id, text, gloss in ROWS
    ]
    assert [
        [cell.lower().replace("'", " ").replace("-", " ") for cell in row]
        for row in induce(marked)["lexicon"]
    ] == [
        [cell.lower().replace("'", " ").replace("-", " ") for cell in row] for row in induce(ROWS)["lexicon"]
    ]


def test_lexemes_need_no_option(induce):
    typed = [
        (str(number), *row)
        for number, row in enumerate(
            [*rows(), *beside("ŋɔh", "I", 8), *beside("ʔunuʔ", "o'clock", 8, seed=2)]
        )
    ]
    listed = [(STEMS["pig"], "pig; boar", "confirmed"), (STEMS["dog"], "dog", "unjudged")]
    out = induce(typed, known=[("form", "gloss", "status"), *listed])
    header, *lexemes = out["lexemes"]
    assert header[:5] == ["form", "gloss", "stem", "forms", "confidence"]
    found = {row[0]: dict(zip(header, row, strict=True)) for row in lexemes}
    dog, pig = found[STEMS["dog"]], found[STEMS["pig"]]
    assert (dog["gloss"], dog["known"], pig["gloss"], pig["known"]) == ("dog", "", "pig; boar", "yes")
    assert STEMS["dog"] + "za" in dog["forms"].split() and len(lexemes) == len(STEMS) + 2
    assert {row[0] for row in out["affixes"][1:]} == {"vi-", "-za", "-xum", "-fey"}
    assert {("ŋɔh", "I"), ("ʔunuʔ", "o'clock")} <= {(form, gloss) for form, gloss, *_ in out["lexicon"]}


def test_what_the_linguist_knows_is_used(induce):
    out = induce(
        ROWS,
        segmented=[("id", "words"), ("2", "mə rekaməmbaŋunrumahba ru")],
        known=[("form", "gloss"), ("pulau̯", "island")],
        rejected=[("form", "gloss"), ("məreka", "they")],
    )
    pairs = [row[:2] for row in out["lexicon"]]
    assert dict(out["words"])["2"] == "mə rekaməmbaŋunrumahba ru"
    assert ["pulau̯", "island"] in pairs and ["məreka", "they"] not in pairs


@pytest.mark.parametrize(
    ("row", "message"),
    [(("2", "mə reka"), "id 2: the words .* do not spell"), (("x", "a b"), "id x: the corpus has no")],
)
def test_a_segmentation_that_does_not_fit_is_refused(induce, row, message):
    with pytest.raises(SystemExit, match=message):
        induce(ROWS, segmented=[("id", "words"), row])


def test_remarks_stay_in_the_words_and_the_links_count_them(induce):
    plain = induce(ROWS)
    out = induce([*((id, f"[AUDIENCE] {text}", gloss) for id, text, gloss in ROWS), ("last", "(laughs)", "")])
    assert out["lexicon"] == plain["lexicon"]
    assert dict(out["words"])["2"] == f"[AUDIENCE] {dict(plain['words'])['2']}"
    assert "1-0" in dict(out["links"])["2"].split() and out["words"][-1] == ["last", "(laughs)"]


def test_a_sentence_that_is_too_long_is_named_and_left_out(induce, capsys):
    out = induce([*ROWS[:30], ("story", "k a " * 3000, "word " * 5000)])
    assert "Sentence story has 6,000 phonemes" in capsys.readouterr().err and len(out["words"]) == 31


def test_a_files_glosses_teach_only_when_asked(induce):
    rows = [(*row, "", "") for row in ROWS[:30]]
    rows.append(("g", "z o t u k a", "they left", "zo-tu ka", "wander-PL far"))
    columns = ("id", "transcription", "translation", "morphemes", "glosses")
    assert "wander" not in str(induce(rows, columns=columns))
    out = induce(rows, "--glosses", "glosses", columns=columns)
    assert out["words"][-1] == ["g", "zotu ka"]
    assert ["zotu", "wander", "zo"] in [row[:3] for row in out["lexemes"]]
