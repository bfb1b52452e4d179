"""CSV that a spreadsheet shows as it is meant: IPA intact, and no text run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Text that itself starts with apostrophes before such a sign gets one more, so that reading back is exact.
_FORMULA = re.compile(r"'*(?:\s*[-=+@＝＋－＠]|[\t\r\n])")


def guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a byte-order mark. Numbers stay numbers, None is an empty cell, and `-ka` becomes `'-ka`."""
    text = io.StringIO()
    # All text is quoted, since a spreadsheet set to semicolons would otherwise start a cell inside `a;=b`.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guard, header))
    writer.writerows(map(guard, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")
