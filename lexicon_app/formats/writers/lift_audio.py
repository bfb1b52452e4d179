"""A LIFT file with its recordings, in the folder where FLEx looks for them."""

from lexicon_app.formats.writers import lift
from lexicon_app.formats.writers.content import Dictionary
from lexicon_app.formats.writers.output import archive


def write(dictionary: Dictionary) -> bytes:
    sounds = {f"audio/{name}": load() for name, load in dictionary.sounds.items()}
    return archive({"lexicon.lift": lift.write(dictionary), **sounds})
