"""Types for a model's `SHAPES`: what its fields may hold, where the column's own type does not say.

Every JSON field has one, and an imported project is checked against them. No JSON field holds an id, which
an import would have to renumber.
"""

from typing import Annotated

from annotated_types import Ge, Interval, Predicate

from lexicon_app.formats.languages import is_tag

LARGEST, SMALLEST = 1e15, 1e-100  # beyond these a chart cannot choose its ticks

Text = Annotated[str, Predicate(lambda text: "\0" not in text)]  # PostgreSQL cannot store a NUL
Symbol = Annotated[Text, Predicate(lambda text: bool(text.strip()))]
Tag = Annotated[str, Predicate(is_tag)]  # of a language
Whole = Annotated[int, Interval(gt=-int(LARGEST), lt=int(LARGEST))]
Number = Annotated[float, Predicate(lambda number: not number or SMALLEST < abs(number) < LARGEST)]
Amount = Annotated[float, Interval(ge=0, lt=LARGEST)]
Fraction = Annotated[float, Interval(ge=0, le=1)]
Rank = Annotated[int, Ge(1)]
Options = dict[Text, bool | Number | Text]
