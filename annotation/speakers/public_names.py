"""Keeping judges' and voices' names out of what people typed, such as notes and the names of sessions."""

from collections.abc import Callable
from functools import cache

from lexicon_app.models import Project
from lexicon_app.texts.voices import NameHider, known_voices


def without_names(project: Project, *, only_withdrawn: bool = False) -> Callable[[str], str]:
    """Whole words only, so that “analysis” outlives Ana."""
    names = known_voices(project)
    withdrawn = set(project.withdrawn_voices.values_list("name", flat=True))
    if only_withdrawn:
        names = {name: public if name in withdrawn else name for name, public in names.items()}
    for speaker in project.speakers.filter(erased=False):
        hidden = speaker.withdrawn or not (speaker.named or only_withdrawn)
        if hidden:
            names |= dict.fromkeys(speaker.names, f"Judge {speaker.number}")
        else:
            names.setdefault(speaker.name, speaker.name)
    return cache(NameHider(names, inside_words=False, exact=True))
