import pytest

from lexicon_app.formats.documents import Record
from lexicon_app.texts.imports import import_records
from tests.grouped import TEXTS, run_with

# Model-translated, word for word. The last sentences of each text have no French.
FRENCH = {
    "Kucinɡ makan ikan.": "Chat mange poisson.",
    "anak sakit": "enfant malade",
    "anak makan su": "enfant mange lait",
    "rumah besar": "maison grande",
    "zandu makan": "secret mange",
}


@pytest.fixture
def bilingual(project):
    """The texts of `tests/grouped.py`, partly in French too, and their run in English."""
    for name, pairs in TEXTS.items():
        records = [Record(*pair).worded(*pair, {"fr": FRENCH.get(pair[0], "")}) for pair in pairs]
        import_records(project, name=name, records=records, spacing="words")
    return run_with(project)
