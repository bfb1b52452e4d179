import pytest

from lexicon_app.formats.documents import FormatError
from lexicon_app.research.files import read_confusions


@pytest.mark.parametrize(
    "text",
    [
        "spoken\ta\tə\t-\na\t8\t1.5\t1\nə\t0\t9\t\n-\t2\t0\t0\n",
        ",a,ə,-\r\na,8,1.5,1\r\n\r\nə,0,9,0\r\n-,2,0,0\r\n",
        "\ufeff;a;ə;<eps>\na;8,0;1,5;1,0\nə;0,0;9,0;0,0\n<eps>;2,0;0,0;0,0\n",
        "Our recogniser\n\n\ta\tə\t∅\na\t8\t1.5\t1\nə\t0\t9\t0\n∅\t2\t0\t0\n",
    ],
    ids=["tabs", "commas", "decimal commas", "a title"],
)
def test_a_matrix_as_people_save_it(text):
    assert read_confusions(("matrix.csv", text.encode())) == {
        "a": {"a": 8, "ə": 1.5, "": 1},
        "ə": {"a": 0, "ə": 9, "": 0},
        "": {"a": 2, "ə": 0, "": 0},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("spoken\theard\tcount\na\tb\t3\nb\ta\t4\n", "first column"),
        ("\ta\tb\na\t1\tmany\nb\t1\t1\n", "“many” is not a count"),
        ("\ta\tb\na\t1\t-2\nb\t1\t1\n", "“-2” is not a count"),
        ("\ta\tb\na\t1,200\t2\nb\t1\t1\n", "thousands or decimals"),
    ],
)
def test_another_table_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_confusions(("matrix.tsv", text.encode()))
