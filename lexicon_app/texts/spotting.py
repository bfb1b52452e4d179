"""Confirmed words in sentences that have no word breaks, and that no run has cut yet."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from django.db.models import Q

from induction.corpus import Sentence, spell
from induction.lemmas import lemma_key
from induction.translations import translation_words
from lexicon_app.formats.placing import Stretch
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import is_free
from lexicon_app.texts.transcribers import Transcribers

SHORTEST, _LONGEST = 3, 30  # phonemes; a shorter form is inside other words too often


class Spotter:
    """Letters alone match by chance, so the translation has to have the word's meaning too."""

    def __init__(self, glosses: dict[str, set[str]], language: str) -> None:
        self.glosses, self._key = glosses, lemma_key(language)

    @classmethod
    def of(cls, project: Project) -> "Spotter":
        trusted = Q(sense__status=Entry.Status.CONFIRMED) | Q(sense__known=True)
        entries = project.entries.in_use().filter(trusted, withdrawn=False, replaced_by=None)
        glosses, word = defaultdict(set), cache(Transcribers(project).word)
        # People's entries keep tones and symbols that the texts may now be read without.
        rereading = project.inventory.ignore_tone or project.inventory.merges
        for form, gloss in entries.exclude(status=Entry.Status.REJECTED).values_list("form", "sense__gloss"):
            glosses[spell(word(form)) if rereading and is_free(form) else form].add(gloss)
        return cls(dict(glosses), project.gloss_tag)

    def spot(self, sentence: Sentence, taken: Collection[Stretch] = ()) -> list[Stretch]:
        """The longest, and none that a rival overlaps or that is said more often than it is translated."""
        if not self.glosses:
            return []
        meant = Counter(map(self._key, sentence.translation))
        found = dict(self._listed(sentence))
        said = Counter(found.values())
        backed = [
            stretch
            for stretch, form in found.items()
            if any(said[form] <= self._times(gloss, meant) for gloss in self.glosses[form])
        ]
        longest = [one for one in backed if not any(_inside(one, other) for other in backed)]
        return [
            one
            for one in longest
            if not any(_overlap(one, other) for other in longest if other != one)
            and not any(_overlap(one, other) for other in taken)
        ]

    def _listed(self, sentence: Sentence) -> Iterator[tuple[Stretch, str]]:
        phonemes, given = sentence.phonemes, set(sentence.cuts)
        for first in range(len(phonemes)):
            for end in range(first + 1, min(first + _LONGEST, len(phonemes)) + 1):
                if end - first >= SHORTEST and (form := spell(phonemes[first:end])) in self.glosses:
                    yield (first, end), form
                if end in given:
                    break

    def _times(self, gloss: str, meant: Counter[str]) -> int:
        return min((meant[self._key(word)] for word in translation_words(gloss)), default=0)


def _inside(one: Stretch, other: Stretch) -> bool:
    return one != other and other[0] <= one[0] and one[1] <= other[1]


def _overlap(one: Stretch, other: Stretch) -> bool:
    return one[0] < other[1] and other[0] < one[1]
