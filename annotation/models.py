import uuid
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.functions import Coalesce
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lexicon_app.formats.languages import LONGEST_TAG
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS, STATUS_OF
from lexicon_app.models.shapes import Amount, Text
from lexicon_app.storage import files

LONGEST_CONSENT_NOTE = 1000


class Speaker(models.Model):
    """Someone who judges: a member with an account, or a person with only a name and perhaps a code."""

    class Consent(models.TextChoices):
        UNRECORDED = "unrecorded", "Not recorded"
        SPOKEN = "spoken", "Given aloud"
        WRITTEN = "written", "Given in writing"

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)  # what a phone's queue names
    earlier_uuids = models.JSONField(null=True, editable=False)  # of the judges who turned out to be this one
    project = models.ForeignKey(Project, models.CASCADE, related_name="speakers", db_index=False)
    number = models.PositiveIntegerField()  # within the project
    name = models.CharField(max_length=160)
    earlier_names = models.JSONField(null=True, editable=False)  # which notes and labels may still have
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    had_account = models.BooleanField(default=False)  # unlike `user`, this travels in an archive
    language = models.CharField(max_length=10, blank=True, choices=settings.LANGUAGES)
    translation_language = models.CharField(max_length=LONGEST_TAG, blank=True)  # where not their screens'
    code_digest = models.CharField(max_length=64, null=True, blank=True, unique=True)
    consent = models.CharField(max_length=10, choices=Consent, default=Consent.UNRECORDED)
    consent_date = models.DateField(null=True, blank=True)
    consent_note = models.CharField(max_length=LONGEST_CONSENT_NOTE, blank=True)
    named = models.BooleanField(default=False)  # chose to appear in exports by name
    withdrawn = models.BooleanField(default=False)
    erased = models.BooleanField(default=False)  # and withdrawn; the row only keeps their place taken

    SHAPES = {"earlier_uuids": list[Text], "earlier_names": list[Text]}
    SECRETS = ["code_digest", "earlier_uuids"]  # emptied in a project's archive
    WITHDRAWN = models.Q(withdrawn=True, erased=False)  # left out of it, unless its owner asks

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_speaker_a_name"),
            models.UniqueConstraint(fields=["project", "number"], name="one_speaker_a_number"),
            models.UniqueConstraint(fields=["project", "user"], name="one_speaker_a_member"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def code_mark(self) -> str:
        """Changes with the code, and is too short to help in guessing it."""
        return (self.code_digest or "")[:3]

    @property
    def names(self) -> list[str]:
        """The present one, and those of the earlier ones that have not passed to another speaker."""
        if not self.earlier_names:
            return [self.name]
        taken = set(self.project.speakers.values_list("name", flat=True))
        return [self.name, *(name for name in self.earlier_names if name not in taken)]

    @property
    def public_name(self) -> str:
        return self.name if self.named else f"Judge {self.number}"


class SessionQuerySet(models.QuerySet["Session"]):
    def with_entry_count(self) -> "SessionQuerySet":
        """Counted when read, since entries are withdrawn, brought back and erased after the dealing."""
        cards = Card.objects.filter(session=models.OuterRef("pk"), taken_back=False, entry__withdrawn=False)
        counts = cards.values("session").annotate(count=models.Count("entry", distinct=True))
        return self.annotate(entry_count=Coalesce(models.Subquery(counts.values("count")), 0))


class Session(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="sessions")
    name = models.CharField(max_length=120)
    group = models.BooleanField(default=False)  # the speakers confer, so their verdicts are not independent
    catch_all = models.BooleanField(default=False)  # takes posted verdicts on entries that are in no session
    picked = models.BooleanField(default=False)  # gathers the rows that are sent from the lexicon
    of_senses = models.BooleanField(default=False)  # its cards show a sense's other forms, and not bare pairs
    size = models.PositiveIntegerField(default=0)  # entries dealt; show `with_entry_count()`
    created = models.DateTimeField(auto_now_add=True)
    closed = models.DateTimeField(null=True)

    objects = SessionQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class CardQuerySet(models.QuerySet["Card"]):
    def dealt_to(self, speaker: Speaker) -> "CardQuerySet":
        theirs = models.Q(speaker=speaker) | models.Q(speaker=None)
        return self.filter(theirs, session__project=speaker.project_id)


class Card(models.Model):
    """An entry to judge, for one speaker or, with none, for all. Cards come in the order of their ids."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="cards")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="cards", db_index=False)
    # With an index here, SQLite reads the shared cards of every past session to find the open ones.
    speaker = models.ForeignKey(Speaker, models.CASCADE, null=True, related_name="cards", db_index=False)
    taken_back = models.BooleanField(default=False)  # no longer asked; kept for a verdict that is on its way

    objects = CardQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "session", "speaker"], name="dealt_once")]


class Verdict(models.TextChoices):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    AMBIGUOUS = "ambiguous"
    UNSURE = "unsure", "Don’t know"
    UNDO = "undo"


class Reason(models.TextChoices):
    WRONG_CUT = "wrong_cut", _("Cut in the wrong place")
    WRONG_MEANING = "wrong_meaning", _("Wrong meaning")
    OTHER_DIALECT = "other_dialect", _("Another dialect")
    BORROWED = "borrowed", _("Borrowed word")


def _replaced(*, by_late: bool = True, **by: bool) -> models.Exists:
    sequence = models.OuterRef("sequence")
    later = Judgment.objects.filter(
        models.Q(sequence__gt=sequence) | models.Q(sequence=sequence, id__gt=models.OuterRef("id")),
        entry=models.OuterRef("entry"),
        speaker=models.OuterRef("speaker"),
        session=models.OuterRef("session"),
        **by,
    )
    return models.Exists(later if by_late else later.filter(late=False))


def is_standing(*, by_late: bool = True, **by: bool) -> models.Q:
    """`by` limits the later answers that count against it."""
    return models.Q(~_replaced(by_late=by_late, **by)) & ~models.Q(verdict=Verdict.UNDO)


class JudgmentQuerySet(models.QuerySet["Judgment"]):
    def visible(self, project: Project) -> "JudgmentQuerySet":
        return self.filter(speaker__project=project, speaker__withdrawn=False, entry__withdrawn=False)

    def standing(self, *, at_closing: bool = False) -> "JudgmentQuerySet":
        """The last answer on each card, unless it was an undo. `at_closing` ignores all that came late."""
        judgments = self.filter(late=False) if at_closing else self
        return judgments.filter(is_standing(by_late=not at_closing))

    def with_replaced(self, *, at_closing: bool = False) -> "JudgmentQuerySet":
        judgments = self.filter(late=False) if at_closing else self
        return judgments.annotate(replaced=_replaced(by_late=not at_closing))

    def votes(self, *, at_closing: bool = False) -> dict[int, dict[int, str]]:
        """Entry id -> speaker id -> verdict. A speaker who met an entry in two sessions counts once."""
        decisive = self.standing(at_closing=at_closing).filter(verdict__in=STATUS_OF)
        votes: dict[int, dict[int, str]] = {}
        for (entry, speaker), verdict in decisive.latest_of("verdict").items():
            votes.setdefault(entry, {})[speaker] = verdict
        return votes

    def latest_of(self, field: str) -> dict[tuple[int, int], Any]:
        """By entry and speaker. The last row wins, but one that came late overrides no newer session's."""
        values: dict[tuple[int, int], Any] = {}
        sessions: dict[tuple[int, int], int] = {}
        for entry, speaker, session, late, value in self.order_by("id").values_list(
            "entry", "speaker", "session", "late", field
        ):
            if not late or session >= sessions.get((entry, speaker), 0):
                values[entry, speaker], sessions[entry, speaker] = value, session
        return values


class Judgment(models.Model):
    """Never updated: an undo or a change of mind is a further row with a higher sequence number."""

    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="judgments", db_index=False)
    speaker = models.ForeignKey(Speaker, models.CASCADE, related_name="judgments", db_index=False)
    session = models.ForeignKey(Session, models.RESTRICT, related_name="judgments")
    assistant = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    assisted = models.BooleanField(default=False)  # outlasts the account, which no archive carries
    key = models.CharField(max_length=64)
    sequence = models.PositiveBigIntegerField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    form = models.CharField(max_length=LONGEST_FORM)
    gloss = models.CharField(max_length=LONGEST_GLOSS)
    # Where the card also spoke the speaker's language: which that was, and the sense's gloss in it, if any.
    shown_language = models.CharField(max_length=LONGEST_TAG, blank=True)
    shown_gloss = models.CharField(max_length=LONGEST_GLOSS, blank=True)

    reason = models.CharField(max_length=15, choices=Reason, blank=True)
    real_word = models.BooleanField(null=True)
    note = models.CharField(max_length=1000, blank=True)
    corrected_form = models.CharField(max_length=LONGEST_FORM, blank=True)
    corrected_gloss = models.CharField(max_length=LONGEST_GLOSS, blank=True)
    correction = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="suggestions")

    seconds = models.FloatField(default=0)  # spent on the card
    given = models.DateTimeField(default=timezone.now)
    received = models.DateTimeField(auto_now_add=True)
    late = models.BooleanField(default=False)  # received after its session closed

    SHAPES = {"seconds": Amount}

    objects = JudgmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["speaker", "key"], name="one_judgment_a_key"),
            models.CheckConstraint(condition=models.Q(verdict__in=Verdict.values), name="known_verdict"),
        ]
        indexes = [models.Index(fields=["entry", "speaker", "session", "sequence"])]


class Handling(models.Model):
    """What a linguist did with a speaker's correction or note, which takes it out of the inbox."""

    class Outcome(models.TextChoices):
        CORRECTED = "corrected"
        SPELLING = "spelling", "Used as the spelling"
        READ = "read", "Left as it is"

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    judgment = models.OneToOneField(Judgment, models.CASCADE, related_name="handling")
    outcome = models.CharField(max_length=10, choices=Outcome)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)


class SpokenNote(models.Model):
    """What a speaker said aloud with a verdict. It is sent after the verdict, which never waits for it."""

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    judgment = models.OneToOneField(Judgment, models.CASCADE, related_name="spoken_note")
    file = models.FileField()  # WAV


@receiver(post_delete, sender=SpokenNote)
def _release_file(instance: SpokenNote, **_: object) -> None:
    """Whichever erasure took the note's verdict."""
    transaction.on_commit(lambda: files.release([instance.file.name]))


class SpokenWord(models.Model):
    """An entry's form, said on its own. Each speaker's is kept, and the newest is heard."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="spoken")
    speaker = models.ForeignKey(Speaker, models.CASCADE, related_name="spoken_words")
    file = models.FileField()  # WAV
