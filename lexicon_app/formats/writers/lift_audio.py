"""A LIFT file with its recordings, in the folder where FLEx looks for them."""

from itertools import chain
from tempfile import TemporaryFile
from typing import IO

from lexicon_app.formats.writers import lift
from lexicon_app.formats.writers.content import Dictionary
from lexicon_app.formats.writers.output import pack


def write(dictionary: Dictionary) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 - its reader closes it
    sounds = ((f"audio/{name}", load()) for name, load in dictionary.sounds.items())
    pack(file, chain([("lexicon.lift", lift.write(dictionary))], sounds))
    file.seek(0)
    return file
