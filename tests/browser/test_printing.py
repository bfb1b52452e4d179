"""The community's dictionary on paper."""

import re
from itertools import product
from uuid import uuid4

import pytest

from lexicon_app.formats.writers import printable
from lexicon_app.formats.writers.content import Dictionary, Example, Headword, Languages, Sense

FORMS = ["".join(letters) for letters in product("bdkmnst", "aeiou", "lrw", "aiu")]
SHEETS = """sheets => sheets.map(sheet => [".guide b", ".entries p > b:first-child"].map(
  part => Array.from(sheet.querySelectorAll(part), word => word.textContent)))"""


@pytest.mark.parametrize("paper", ["A4", "Letter", "A5"])
def test_each_page_is_headed_by_its_first_and_last_words(device, paper):
    words = [
        Headword(
            uuid4(), form, form, [Sense(uuid4(), f"{form}ness", examples=[Example(f"{form} " * (at % 23))])]
        )
        for at, form in enumerate(FORMS)
    ]
    page = device().new_page()
    page.set_content(printable.write(Dictionary("Words", Languages(), words)).decode())
    for _ in range(2):
        pages = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
    sheets = page.locator(f".sheet.{paper.lower()}").evaluate_all(SHEETS)
    assert pages == 1 + len(sheets) > 6
    assert all(guide == [heads[0], heads[-1]] for guide, heads in sheets)
    assert [head for _, heads in sheets for head in heads] == FORMS + [f"{form}ness" for form in FORMS]
    assert page.locator("p > b:visible").count() == 2 * len(FORMS)
