"""The dictionary as one table, a row for each sense: CSV and XLSX."""

import io
from collections.abc import Iterator

from lexicon_app.formats import spreadsheet
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Dictionary, Example, Languages, Sense

WIDTHS = {
    "form": 20,
    "gloss": 24,
    "part of speech": 16,
    "spelling": 18,
    "predicted spelling": 20,
    "homonym": 11,
    "status": 12,
    "confidence": 13,
    "rank": 8,
    "frequency": 12,
    "phonemes": 22,
    "example": 40,
    "example translation": 40,
    "headword id": 38,
    "sense id": 38,
    "definition": 40,
    "stem": 16,
    "other forms": 40,
    "kind": 8,
}

Cell = str | float | None


def write_csv(dictionary: Dictionary) -> bytes:
    return spreadsheet.write_csv(list(_widths(dictionary.languages)), _rows(dictionary))


def write_xlsx(dictionary: Dictionary) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    rows, widths = list(_rows(dictionary)), _widths(dictionary.languages)
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Lexicon")
        bold = book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})  # so that `-ka` stays text after it is edited, too
        for column, (name, width) in enumerate(widths.items()):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, name, bold)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, int | float):
                    sheet.write_number(number, column, cell)
                elif cell and cell.startswith("<r>"):  # xlsxwriter would take this for its own markup
                    sheet.write_rich_string(number, column, "<", "r", cell[2:], text)
                elif cell:
                    sheet.write_string(number, column, cell, text)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), len(widths) - 1)
    return data.getvalue()


def _widths(languages: Languages) -> dict[str, int]:
    """Where there are several languages, the main one's is given in a column and the others' in headings."""
    parts = ("gloss", "definition", "example translation")
    others = {f"{part} ({tag})": WIDTHS[part] for tag in languages.others for part in parts}
    return WIDTHS | ({"language": 10} if others else {}) | others


def _rows(dictionary: Dictionary) -> Iterator[list[Cell]]:
    languages = dictionary.languages
    for headword in dictionary.headwords:
        spellings = ("", headword.spelling) if headword.spelling_predicted else (headword.spelling, "")
        for sense in headword.senses or [Sense(headword.id, "")]:
            row: list[Cell] = [
                headword.form,
                sense.gloss,
                sense.part_of_speech,
                *spellings,
                headword.homonym or None,
                sense.status,
                None if sense.confidence is None else round(sense.confidence, 4),
                sense.rank,
                None if sense.frequency is None else round(sense.frequency, 2),
                " ".join(headword.phonemes),
                *next(iter(sense.examples), Example(""))[:2],
                str(headword.id),
                str(sense.id) if headword.senses else "",
                sense.definition,
                headword.stem,
                ", ".join(headword.other_forms),
                headword.kind,
            ]
            row += [languages.translation_tag] if languages.others else []
            for other in map(sense.in_language, languages.others):
                row += [other.gloss, other.definition, next(iter(other.examples), Example("")).translation]
            yield [clean(cell) if isinstance(cell, str) else cell for cell in row]
