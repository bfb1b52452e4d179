from collections.abc import Iterable
from typing import Annotated, Literal
from uuid import uuid4

from annotated_types import Predicate
from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from typing_extensions import TypedDict

from induction.inventory import Inventory
from lexicon_app.errors import UserError
from lexicon_app.formats.languages import LONGEST_TAG, TAG
from lexicon_app.models.shapes import Amount, Symbol, Tag, Text

MOST_LANGUAGES = 20  # of translations, beside the one that the models use

_language_tag = RegexValidator(TAG, "Enter a language tag such as fr, mdw or mdw-fonipa.")


def earlier_language() -> "models.CharField[str, str]":
    """Empty in the language that the models use. A row that was set aside with another has its tag."""
    return models.CharField(max_length=LONGEST_TAG, blank=True)


class Role(models.TextChoices):
    """Each role can do all that the ones after it can."""

    OWNER = "owner"
    LINGUIST = "linguist"
    SPEAKER = "speaker"

    def covers(self, other: "Role") -> bool:
        return Role.values.index(self) <= Role.values.index(other)


class InventoryChoices(TypedDict, total=False):
    multigraphs: list[Symbol]
    merges: dict[Text, Text]
    ignore_tone: bool


def _is_follow_up(job: str) -> bool:
    return job in settings.FOLLOW_UPS


class Project(models.Model):
    uuid = models.UUIDField(default=uuid4, editable=False)  # exported headword ids derive from it
    name = models.CharField(max_length=120)
    language = models.CharField(max_length=120, blank=True)
    language_tag = models.CharField(max_length=40, default="und", validators=[_language_tag])
    gloss_tag = models.CharField(max_length=40, default="en", validators=[_language_tag])  # the models'
    other_tags = models.JSONField(default=list)  # the further languages of its translations and glosses
    inventory_choices = models.JSONField(default=dict)
    mappings = models.JSONField(default=dict)  # format -> the tiers or columns last chosen
    correspondences = models.JSONField(default=list)  # [phonemes, letters, count, share], as last learnt
    edition = models.JSONField(default=dict)  # the alphabet and headings typed for the community's dictionary
    earlier_voices = models.JSONField(default=list)  # of sentences that have gone; exports still hide them
    revision = models.PositiveIntegerField(default=0)  # rises whenever a run's input changes
    stamp = models.UUIDField(default=uuid4, editable=False)  # new with every change made under the lock
    follow_ups = models.JSONField(default=list)  # [job, subject] for what is left of a long change
    current_run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    SHAPES = {
        "other_tags": list[Tag],
        "inventory_choices": InventoryChoices,
        "mappings": dict[Text, dict[Literal["transcription", "translation", "spelling", "encoding"], Text]],
        "edition": dict[Text, Text],
        "earlier_voices": list[Text],
        "follow_ups": list[tuple[Annotated[str, Predicate(_is_follow_up)], Text]],
        "correspondences": list[tuple[Text, Text, Amount, Amount]],
    }

    def __str__(self) -> str:
        return self.name

    @property
    def inventory(self) -> Inventory:
        return Inventory(**self.inventory_choices)

    def lock(self) -> None:
        """Inside a transaction: wait for other changes to this project, and see what they did."""
        Project.objects.filter(pk=self.pk).update(stamp=uuid4())
        self.refresh_from_db()

    def add_languages(self, tags: Iterable[str]) -> None:
        """With the project locked."""
        if new := sorted(set(tags) - {"", self.gloss_tag, *self.other_tags}):
            if len(self.other_tags) + len(new) > MOST_LANGUAGES:
                raise UserError(f"A project can have {MOST_LANGUAGES} further languages of translation.")
            self.other_tags = [*self.other_tags, *new]
            self.save(update_fields=["other_tags"])

    def mark_changed(self) -> None:
        Project.objects.filter(pk=self.pk).update(revision=models.F("revision") + 1)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "project"], name="one_role_a_member"),
            models.CheckConstraint(condition=models.Q(role__in=Role.values), name="known_role"),
        ]
