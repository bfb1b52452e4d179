"""Recorded voices, and keeping their names out of exports."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import Any

import regex
from django.db.models import Count
from django.utils.crypto import salted_hmac

from lexicon_app.formats import names
from lexicon_app.formats.grid import numbered
from lexicon_app.models import Attestation, Project, Utterance
from lexicon_app.signals import unnamed_judges_wanted
from lexicon_app.storage.cache import cached
from lexicon_app.storage.search import fold

ANY_VOICE = "Voice"  # for a name that several share
_CAPITAL, _SMALL = r"\p{Lu}\p{M}*", r"(?:(?!\p{Lu})[\p{L}\p{M}])"
# A capital or a digit begins a new word, as in `KNStory2`.
_WORD = regex.compile(rf"(?:{_CAPITAL})+(?!{_SMALL})|\p{{Lu}}?{_SMALL}+|\d+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]")
_MOST_WORDS = 8  # in a name
_MOST_INITIALS = 3
# What people and programs put where a name would go, as in “Speaker 1”.
_ROLES = names.words(
    "speaker spk participant consultant informant interviewer narrator researcher linguist voice unknown "
    "anonymous male female man woman child locuteur locutrice hablante falante sprecher penutur"
)
# As people write them in file names, from a plain keyboard.
_PLAIN = str.maketrans(
    dict(zip("ɛəɔøɨıʉɲɓɗđƙƴł", "eeooiiunbddkyl", strict=True)) | {"ŋ": "ng", "ß": "ss", "æ": "ae"}
)


def voice_names(project: Project) -> dict[str, str]:
    """How exports name each recorded speaker, erased ones too: by a lasting pseudonym, or by their choice."""
    withdrawn = set(project.withdrawn_voices.values_list("name", flat=True))
    named = {"", *project.named_voices.exclude(name__in=withdrawn).values_list("name", flat=True)}
    return {
        name: name if name in named else pseudonym(project, name)
        for name in [*voice_sizes(project), *withdrawn]
    }


def known_voices(project: Project) -> dict[str, str]:
    """As `voice_names`, with those whose sentences have gone. Notes and file names may still have them."""
    voices = Attestation.objects.filter(entry__project=project).exclude(voice="").order_by()
    heard = cached(
        project, "attested", lambda: {*voices.values_list("voice", flat=True).distinct()}, until="stamp"
    )
    named = set(project.named_voices.values_list("name", flat=True))
    earlier = {
        name: name if name in named else pseudonym(project, name) for name in heard | _earlier(project)
    }
    return earlier | voice_names(project)


def label_names(project: Project) -> dict[str, str]:
    """With the judges, since a file may be named after one."""
    answers: list[tuple[Any, Any]] = unnamed_judges_wanted.send(Project, project=project)
    judges = {name: pseudonym(project, name) for _, names in answers for name in names}
    return known_voices(project) | judges | voice_names(project)


def remember_voices(project: Project, voices: Iterable[str]) -> None:
    """With the project locked, as their sentences go."""
    if going := set(voices) - {""}:
        _keep_earlier(project, _earlier(project) | going)


def forget_earlier_voices(project: Project, voices: Iterable[str]) -> None:
    _keep_earlier(project, _earlier(project) - set(voices))


def _earlier(project: Project) -> set[str]:
    return set(Project.objects.values_list("earlier_voices", flat=True).get(pk=project.pk))


def _keep_earlier(project: Project, voices: set[str]) -> None:
    project.earlier_voices = sorted(voices)
    project.save(update_fields=["earlier_voices"])


def pseudonym(project: Project, name: str) -> str:
    return f"{ANY_VOICE}-{_digest(project, name)}"


def real_names(project: Project) -> dict[str, str]:
    """By pseudonym, for an exported file that comes back."""
    return {pseudonym(project, name): name for name in known_voices(project) if name}


def voice_sizes(project: Project) -> dict[str, int]:
    """Each recorded speaker's number of utterances, withdrawn ones included."""
    voices = Utterance.objects.filter(corpus__project=project).order_by("speaker").values_list("speaker")
    return cached(project, "voices", lambda: dict(voices.annotate(Count("id"))))


class Pseudonyms:
    """An utterance's labels as exports give them. Files and ids are often named after who speaks."""

    def __init__(self, project: Project) -> None:
        self._project, self._voices = project, voice_names(project)
        self._hide = cache(NameHider(label_names(project)))
        self._names = dict(project.corpora.values_list("id", "name"))
        self._titles = dict(zip(self._names, numbered(map(self._hide, self._names.values())), strict=True))

    def voice(self, utterance: Utterance) -> str:
        return self._voices[utterance.speaker]

    def source_id(self, utterance: Utterance) -> str:
        return self._hide(utterance.source_id)

    def title(self, utterance: Utterance) -> str:
        return self._titles[utterance.corpus_id]

    def recording(self, utterance: Utterance) -> str:
        """One that has to be renamed is exported as WAV, under a name that no other can get."""
        stem = utterance.recording and PurePosixPath(utterance.recording).stem
        if self._hide(stem) == stem:
            return utterance.recording
        mark = _digest(self._project, f"{self._names[utterance.corpus_id]}/{utterance.recording}")
        return regex.sub(r"[^\w-]+", "_", self._hide(stem))[:60] + f"-{mark}.wav"


class NameHider:
    """Replaces names in a label, whatever their capitals, tone marks and separators."""

    def __init__(self, voices: dict[str, str], *, inside_words: bool = True, exact: bool = False) -> None:
        """With `exact`, one person's whole name means them, though it is also a part of another's.

        And a name such as “AM” then counts as initials, so that “I am sure” stays as it was written.
        """
        self._inside_words = inside_words
        self._whole: dict[str, str] = {}
        self._initials: dict[str, str] = {}
        for name, shown in voices.items():
            words = _plain_words(name)
            if name == shown:
                continue
            whole, initials = _spellings(words), _initials(words)
            if exact and name.isupper() and len("".join(words)) <= _MOST_INITIALS:
                initials |= {key for key in whole if len(key) == 2 and key.isalpha()}
                whole -= initials
            for table, keys in [(self._whole, whole), (self._initials, initials)]:
                for key in keys:
                    table[key] = shown if table.get(key, shown) == shown else ANY_VOICE
        if exact:
            self._prefer_bearers(voices)
        # Those who chose to be named keep their full name, though a relative's has part of it.
        self._kept = {"".join(_plain_words(name)) for name, shown in voices.items() if name == shown}
        self._kept -= self._whole.keys()
        # Three letters turn up inside many words by chance, so they must begin one.
        long = [key for key in self._whole.keys() - _ROLES if len(key) > 3 or _UNSPACED.match(key)]
        short = [key for key in self._whole.keys() - _ROLES if len(key) == 3]
        pattern = regex.compile(r"\L<long>|^\L<short>", long=long or [" "], short=short or [" "])
        self._inside = cache(lambda word: pattern.sub(lambda found: self._whole[found[0]], word))

    def _prefer_bearers(self, voices: dict[str, str]) -> None:
        keys = {name: "".join(_plain_words(name)) for name in voices}
        bearers = Counter(keys.values())
        for name, key in keys.items():
            if bearers[key] > 1 or key not in self._whole:
                continue
            if voices[name] == name:
                del self._whole[key]
            else:
                self._whole[key] = voices[name]

    def __call__(self, label: str) -> str:
        pieces, end, last = [], 0, ""
        for start, stop, shown in self._names_in(label):
            # The parts of one name become one pseudonym.
            if shown != last or any(map(str.isalnum, label[end:start])):
                pieces += [label[end:start], shown]
            end, last = stop, shown
        return "".join(pieces) + label[end:]

    def _names_in(self, label: str) -> Iterator[tuple[int, int, str]]:
        words = list(_WORD.finditer(label))
        plain = [_plain(word[0]) for word in words]
        first = 0
        while first < len(words):
            start = words[first].start()
            for last in reversed(range(first, min(first + _MOST_WORDS, len(words)))):
                key, stop = "".join(plain[first : last + 1]), words[last].end()
                if key in self._kept:
                    break
                if shown := self._whole.get(key) or self._as_initials(key, label, start, stop):
                    bracketed = "(" in label[start:stop] and label.startswith(")", stop)  # as in “Ana (2)”
                    yield start, stop + bracketed, shown
                    break
            else:
                if self._inside_words and self._inside(key) != key:
                    yield start, stop, self._inside(key)
            first = last + 1

    def _as_initials(self, key: str, label: str, start: int, stop: int) -> str | None:
        """Only in capitals or before a number, since two small letters may be any word."""
        shown = self._initials.get(key)
        return (
            shown
            if shown and (label[start:stop].isupper() or regex.match(r"[-_.]?\d", label[stop:]))
            else None
        )


def _spellings(words: list[str]) -> set[str]:
    """Each part of a name, the whole in either order, and an initial with the last name."""
    if all(map(str.isdigit, words)):
        return set()
    parts = _parts(words)
    wholes = ["".join(words), "".join(parts), "".join(reversed(parts))]
    short = [parts[0][0] + parts[-1]] if len(parts) > 1 else []
    return {key for key in [*parts, *wholes, *short] if len(key) > 1}


def _initials(words: list[str]) -> set[str]:
    letters = "".join(word[0] for word in _parts(words))
    return {letters, letters[0] + letters[-1]} if len(letters) > 1 else set()


def _parts(words: list[str]) -> list[str]:
    """A role is no part of a name. Beside a real one it may be a surname, as in “Ana Child”."""
    parts = [word for word in words if not word.isdigit()]
    return [] if all(part in _ROLES or len(part) == 1 for part in parts) and _ROLES & {*parts} else parts


def _plain_words(name: str) -> list[str]:
    return list(filter(None, map(_plain, _WORD.findall(name))))


def _plain(word: str) -> str:
    return fold(word).translate(_PLAIN)


def _digest(project: Project, text: str) -> str:
    return salted_hmac("voice", text, secret=project.uuid.hex).hexdigest()[:6]
