from django.utils.crypto import salted_hmac

from lexicon_app.models import Project, Utterance


def voice_names(project: Project) -> dict[str, str]:
    """How exports name each recorded speaker: by a lasting pseudonym, unless they chose to be named."""
    named = set(project.named_voices.values_list("name", flat=True))
    voices = Utterance.objects.filter(corpus__project=project).order_by().values_list("speaker", flat=True)

    def pseudonym(name: str) -> str:
        return "Voice-" + salted_hmac("voice", name, secret=project.uuid.hex).hexdigest()[:6]

    return {name: name if name in named or not name else pseudonym(name) for name in voices.distinct()}
