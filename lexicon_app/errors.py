from induction.errors import InductionError
from lexicon_app.formats.documents import FormatError


class UserError(Exception):
    """A request that cannot be met. The message says why, to the person who asked."""


class TooManyGuesses(UserError):
    pass


# Pages, the API and the command line show these as they are.
REFUSALS = (UserError, FormatError, InductionError)
