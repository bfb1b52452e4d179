from django.db.models import Count
from django.utils.crypto import salted_hmac

from lexicon_app.models import Project, Utterance
from lexicon_app.storage.cache import cached


def voice_names(project: Project) -> dict[str, str]:
    """How exports name each recorded speaker: by a lasting pseudonym, unless they chose to be named."""
    named = set(project.named_voices.values_list("name", flat=True))

    def pseudonym(name: str) -> str:
        return "Voice-" + salted_hmac("voice", name, secret=project.uuid.hex).hexdigest()[:6]

    return {name: name if name in named or not name else pseudonym(name) for name in voice_sizes(project)}


def voice_sizes(project: Project) -> dict[str, int]:
    """Each recorded speaker's number of utterances, withdrawn ones included."""
    voices = Utterance.objects.filter(corpus__project=project).order_by("speaker").values_list("speaker")
    return cached(project, "voices", lambda: dict(voices.annotate(Count("id"))))
