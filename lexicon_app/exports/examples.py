"""Example sentences in the community's spelling."""

from collections.abc import Iterable

import regex

from induction.corpus import spell
from induction.transcription import Transcriber
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.concordance import Example
from lexicon_app.models import Project
from lexicon_app.texts.transcribers import Transcribers

_PUNCTUATED = regex.compile(r"""([¿¡«“„"(]*)(.*?)([.,;:!?…»”")]*)""")


class ExampleSpeller:
    """By the text's own spelling tier, or else word by word. A sentence is spelt whole or not at all."""

    def __init__(self, project: Project) -> None:
        self._transcribers = Transcribers(project)
        rows = project.spellings.values_list("form", "text", "predicted")
        self._spellings = {form: (text, predicted) for form, text, predicted in rows}

    def __call__(self, examples: Iterable[Example]) -> list[content.Example]:
        return [
            content.Example(each.text, each.utterance.translation, *self._sentence(each), each.chosen)
            for each in examples
        ]

    def _sentence(self, example: Example) -> tuple[str, bool]:
        if example.utterance.spelling or not self._spellings:
            return example.utterance.spelling, False
        transcriber = self._transcribers[example.utterance.corpus_id]
        words = [self._word(typed, transcriber) for typed in example.text.split()]
        if not all(text for text, _ in words):
            return "", False
        return " ".join(text for text, _ in words), any(predicted for _, predicted in words)

    def _word(self, typed: str, transcriber: Transcriber) -> tuple[str, bool]:
        """With the capital and the punctuation that it was typed with."""
        if typed in self._spellings:
            return self._spellings[typed]
        if not (form := spell(transcriber.word(typed))):
            return typed, False
        if form not in self._spellings or not (parts := _PUNCTUATED.fullmatch(typed)):
            return "", False
        text, predicted = self._spellings[form]
        if parts[2][:1].isupper() and not form[0].isupper():
            text = text[0].title() + text[1:]
        after = "" if form.endswith(parts[3]) else parts[3]  # a colon may be length, and ! a click
        return parts[1] + text + after, predicted
