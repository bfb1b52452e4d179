"""The voices of an uploaded file, as its export calls them."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import PurePosixPath

from lexicon_app.models import Project
from lexicon_app.texts.voices import ANY_VOICE, NameHider, label_names, pseudonym, real_names, voice_names

_PSEUDONYM = re.compile(rf"({ANY_VOICE}-[0-9a-f]{{6}})")
_PREFIX = re.compile(r"^\s*([^\s:]{1,20})(?=:\s)")


class FileVoices:
    """A file also names people whose tiers were not read, and calls others by their initials."""

    def __init__(self, project: Project, recordings: Mapping[str, str], called: Mapping[str, str]) -> None:
        """`recordings` have their public names. `called` gives the voice for each name in the file."""
        self._project, self._recordings = project, recordings
        self._known, self._real = voice_names(project), real_names(project)
        self._called = {name: voice for name, voice in called.items() if name not in self._known}
        self._withdrawn = {
            self._known[name] for name in project.withdrawn_voices.values_list("name", flat=True)
        }
        self._in_project = NameHider(self._known, inside_words=False)
        shown = {name: self.voice(voice) for name, voice in called.items() if not _PSEUDONYM.match(name)}
        # A label is as public as the voice that it stands for.
        shown = {name: name if public == called[name] else public for name, public in shown.items()}
        self._shown = label_names(project) | shown | self._known
        self._label = cache(_sparing_pseudonyms(hide := NameHider(self._shown), self.voice))
        self._file_name = _sparing_pseudonyms(hide, str)  # a renamed recording is still called so
        self._prose = cache(_sparing_pseudonyms(NameHider(self._shown, inside_words=False), self.voice))

    def voice(self, name: str) -> str:
        name = self._real.get(name, name)
        if name in self._known:
            return self._known[name]
        return name if not name or _PSEUDONYM.fullmatch(name) else pseudonym(self._project, name)

    def is_withdrawn(self, name: str) -> bool:
        """A name that is no voice's own counts as each voice whose name it holds."""
        name = self._called.get(name, name)
        name = self._real.get(name, name)
        public = {self._known[name]} if name in self._known else _PSEUDONYM.findall(self._in_project(name))
        return not self._withdrawn.isdisjoint(public)

    def label(self, text: str) -> str:
        return self._label(text)

    def prose(self, text: str) -> str:
        """In running text a name is a whole word, so that “analysis” outlives Ana."""
        return self._prose(text) if " " in text.strip() or text.isalpha() else self._label(text)

    def prefix(self, text: str) -> str:
        """Speech goes out as typed, but for the name in `BM: text`."""

        def shown(found: re.Match[str]) -> str:
            name = self._shown.get(found[1]) or self._prose(found[0])
            return found[0] if _PSEUDONYM.fullmatch(found[1]) and " " in name.strip() else name  # one word

        return _PREFIX.sub(shown, text)

    def recording(self, name: str) -> str:
        if (public := self._recordings.get(name, name)) != name:
            return public
        suffix = PurePosixPath(name).suffix
        return self._file_name(name.removesuffix(suffix)) + suffix


def _sparing_pseudonyms(hide: NameHider, voice: Callable[[str], str]) -> Callable[[str], str]:
    """Their digits and letters could pass for someone's initials. `voice` says what one goes by now."""
    return lambda text: "".join(
        voice(part) if at % 2 else hide(part) for at, part in enumerate(_PSEUDONYM.split(text))
    )
