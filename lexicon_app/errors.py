from collections.abc import Sequence

from induction.errors import InductionError
from lexicon_app.formats.documents import FormatError


class UserError(Exception):
    """A request that cannot be met. The message says why, to the person who asked."""


class NothingToExport(UserError):
    pass


class OutOfDate(UserError):
    """A save that was made from an older version. Each difference is a field, the saved value and today's."""

    def __init__(self, message: str, differences: Sequence[tuple[str, str, str]] = ()) -> None:
        super().__init__(message)
        self.differences = differences


class Busy(Exception):
    """A long change to the project is under way, and too many requests wait for it already."""


class TooManyGuesses(UserError):
    pass


# Pages, the API and the command line show these as they are.
REFUSALS = (UserError, FormatError, InductionError)
