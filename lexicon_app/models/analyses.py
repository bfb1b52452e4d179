import uuid

from django.conf import settings
from django.db import models

from lexicon_app.formats.glosses import Morpheme, joined
from lexicon_app.models.corpora import Utterance
from lexicon_app.models.entries import Entry
from lexicon_app.models.projects import earlier_language
from lexicon_app.models.shapes import Text


class WordAnalysis(models.Model):
    """What a person, or their file, said of one word of one sentence. Where both did, the person's counts.

    It is tied to the typed text and to an entry, so neither the phonemes nor the grouping of lexemes move it.
    """

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    utterance = models.ForeignKey(Utterance, models.CASCADE, related_name="analyses")
    start = models.PositiveIntegerField()  # an offset into the transcription
    text = models.TextField()  # the word as it was typed there
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="analyses")  # gives its sense
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    # As its file has them.
    uploaded = models.BooleanField(default=False)
    language = earlier_language()
    gloss = models.TextField(blank=True)  # of the whole word
    part_of_speech = models.TextField(blank=True)
    morphemes = models.JSONField(default=list)

    SHAPES = {"morphemes": list[tuple[Text, Text, Text]]}

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def shown_gloss(self) -> str:
        return self.gloss or (self.entry.definition if self.entry and not self.entry.withdrawn else "")

    @property
    def divided(self) -> str:
        return joined(morpheme.form for morpheme in self.parts)

    @property
    def divided_gloss(self) -> str:
        glosses = [morpheme.gloss for morpheme in self.parts]
        return joined(glosses) if len(glosses) > 1 and all(glosses) else self.gloss

    @property
    def parts(self) -> list[Morpheme]:
        return [Morpheme(*morpheme) for morpheme in self.morphemes]
