"""A verdict as phones and the API post it."""

import math
from datetime import datetime, timedelta

from django.utils import timezone
from rest_framework import serializers

from annotation.models import Reason, Verdict
from lexicon_app.formats.languages import LONGEST_TAG, TAG
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS

LARGEST_NUMBER = 2**53 - 1  # that JavaScript holds exactly


def _text(longest: int) -> serializers.CharField:
    return serializers.CharField(max_length=longest, required=False, allow_blank=True)


class VerdictSerializer(serializers.Serializer):
    entry = serializers.UUIDField()
    verdict = serializers.ChoiceField(Verdict.choices, help_text="`undo` takes back the answer before it.")
    session = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=LARGEST_NUMBER,
        help_text="By default, the newest session that has the entry.",
    )
    key = serializers.CharField(
        max_length=64, required=False, help_text="Any unique text. Posted again, the verdict counts once."
    )
    sequence = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=LARGEST_NUMBER,
        help_text="Of a speaker's answers on one card, the highest stands. By default, the next.",
    )
    reason = serializers.ChoiceField(Reason.choices, required=False, allow_blank=True)
    real_word = serializers.BooleanField(required=False, allow_null=True)
    note = _text(1000)
    corrected_form = _text(LONGEST_FORM)
    corrected_gloss = _text(LONGEST_GLOSS)
    shown_language = serializers.RegexField(
        TAG,
        max_length=LONGEST_TAG,
        required=False,
        allow_blank=True,
        help_text="If the speaker also read another.",
    )
    shown_gloss = _text(LONGEST_GLOSS)
    seconds = serializers.FloatField(required=False, min_value=0)
    given = serializers.DateTimeField(required=False)

    def validate_seconds(self, seconds: float) -> float:
        if not math.isfinite(seconds):
            raise serializers.ValidationError("A finite number is required.")
        return seconds

    def validate_given(self, given: datetime) -> datetime:
        """A wrong clock is no reason to lose a verdict."""
        now = timezone.now()
        return given if now - timedelta(days=365) < given < now else now
