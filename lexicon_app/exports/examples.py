"""Example sentences in the community's spelling."""

from collections.abc import Iterable
from functools import cache, cached_property

import regex

from induction.corpus import spell
from induction.transcription import Transcriber
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.concordance import Example
from lexicon_app.models import Project
from lexicon_app.texts.transcribers import Transcribers

_SAMPLE, _REGULAR = 500, 0.95
_PUNCTUATED = regex.compile(r"""([¿¡«“„"(]*)(.*?)([.,;:!?…»”")]*)""")


class ExampleSpeller:
    """By the text's own spelling tier, or else word by word. A sentence is spelt whole or not at all."""

    def __init__(self, project: Project) -> None:
        self._transcribers = Transcribers(project)
        rarest_first = sorted(project.correspondences, key=lambda row: row[2])
        self._letters = {phonemes: letters for phonemes, letters, *_ in rarest_first}
        rows = project.spellings.values_list("form", "text", "predicted")
        self._spellings = {form: (text, predicted) for form, text, predicted in rows}
        self._spelt = cache(self._word)

    def __call__(self, examples: Iterable[Example]) -> list[content.Example]:
        return [
            content.Example(
                each.text,
                each.utterance.translation,
                *self._sentence(each),
                each.chosen,
                each.utterance.others,
            )
            for each in examples
        ]

    def _sentence(self, example: Example) -> tuple[str, bool]:
        if example.utterance.spelling or not self._spellings:
            return example.utterance.spelling, False
        transcriber = self._transcribers[example.utterance.corpus_id]
        words = [self._spelt(typed, transcriber) for typed in example.text.split()]
        if not all(text for text, _ in words):
            return "", False
        return " ".join(text for text, _ in words), any(predicted for _, predicted in words)

    def _word(self, typed: str, transcriber: Transcriber) -> tuple[str, bool]:
        """With the capital and the punctuation that it was typed with."""
        if typed in self._spellings:
            return self._spellings[typed]
        if not (form := spell(transcriber.word(typed))):
            return typed, False
        text, predicted = self._spellings.get(form) or (self._by_letters(form) if self._regular else "", True)
        if not text or not (parts := _PUNCTUATED.fullmatch(typed)):
            return "", False
        if parts[2][:1].isupper() and not form[0].isupper():
            text = text[0].title() + text[1:]
        after = "" if form.endswith(parts[3]) else parts[3]  # a colon may be length, and ! a click
        return parts[1] + text + after, predicted

    def _by_letters(self, form: str) -> str:
        """Only the lexicon's forms have stored spellings. Another word gets each phoneme's usual letters."""
        phonemes, text = self._transcribers.word(form), ""
        while phonemes:
            sizes = (size for size in (3, 2, 1) if spell(phonemes[:size]) in self._letters)
            if not (size := next(sizes, 0)):
                return ""
            text, phonemes = text + self._letters[spell(phonemes[:size])], phonemes[size:]
        return text

    @cached_property
    def _regular(self) -> bool:
        """Whether that gives the stored spellings. It does not where letters depend on their neighbours."""
        forms = sorted(self._spellings)[:: len(self._spellings) // _SAMPLE + 1]
        right = sum(self._by_letters(form) == self._spellings[form][0].lower() for form in forms)
        return right >= _REGULAR * len(forms)
