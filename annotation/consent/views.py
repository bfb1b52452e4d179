"""The page on which texts, recorded voices and judges are withdrawn or erased."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.consent import erasing, withdrawing
from annotation.consent.corrections import adopted_corrections, adopted_spellings
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Role, Utterance
from lexicon_app.projects.access import project_view
from lexicon_app.texts.recordings import left_by_voice
from lexicon_app.texts.voices import known_voices, voice_sizes
from lexicon_app.web.requests import row_with_id

_WITHDRAW: dict[str, Callable[..., None]] = {
    "text": withdrawing.withdraw_text,
    "voice": withdrawing.withdraw_voice,
    "judge": withdrawing.withdraw_judge,
}
_ERASE: dict[str, Callable[..., None]] = {
    "text": erasing.erase_text,
    "voice": erasing.erase_voice,
    "judge": erasing.erase_judge,
}


@project_view()
@require_safe
def page(request: HttpRequest, project: Project) -> HttpResponse:
    public = known_voices(project)
    withdrawn = set(project.withdrawn_voices.values_list("name", flat=True))
    context = {
        "project": project,
        "texts": project.corpora.only("project", "name", "size", "withdrawn"),
        "voices": [
            {"name": name, "size": size, "public": public.get(name, ""), "withdrawn": name in withdrawn}
            for name, size in _voices(project).items()
            if name
        ],
        "judges": project.speakers.filter(erased=False),
    }
    return render(request, "consent/list.html", context)


@project_view()
@require_POST
def change(request: HttpRequest, project: Project) -> HttpResponse:
    kind, subject = _subject(project, request.POST)
    match request.POST.get("action"):
        case "withdraw":
            _WITHDRAW[kind](project, subject, withdrawn=True)
            messages.success(
                request, f"{subject} is withdrawn. Files that you exported earlier are unchanged."
            )
        case "restore":
            _WITHDRAW[kind](project, subject, withdrawn=False)
            messages.success(request, f"{subject} is back.")
        case "name" | "unname" as action if kind == "voice":
            withdrawing.name_voice(project, subject, named=action == "name")
        case _:
            raise UserError("Choose what to do.")
    return redirect("consent", project.pk)


@project_view(Role.OWNER)
def erase(request: HttpRequest, project: Project) -> HttpResponse:
    kind, subject = _subject(project, request.POST or request.GET)
    adopted = [*adopted_corrections(subject), *adopted_spellings(subject)] if kind == "judge" else []
    if request.method != "POST":
        shown = _not_withdrawn(project, adopted)
        context = {
            "project": project,
            "kind": kind,
            "subject": subject,
            "adopted": adopted,
            "shown": shown,
            "hidden": len(adopted) - len(shown),
            "texts": _texts_of(project, subject) if kind == "voice" else [],
        }
        return render(request, "consent/erase.html", context)
    if not request.POST.get("understood"):
        raise UserError("Tick the box to confirm. Nothing was erased.")
    answer = request.POST.get("adopted")
    if adopted and answer not in ("keep", "erase"):
        raise UserError("Choose whether to keep the corrections that others took up. Nothing was erased.")
    _ERASE[kind](project, subject, **({"adopted_too": answer == "erase"} if adopted else {}))
    messages.warning(
        request, f"{subject} is erased. Backups and exports that you downloaded still hold it: delete those."
    )
    return redirect("consent", project.pk)


def _voices(project: Project) -> dict[str, int]:
    """With their numbers of sentences. One who has none left may still be on a recording."""
    return dict.fromkeys(left_by_voice(project), 0) | voice_sizes(project)


def _not_withdrawn(project: Project, adopted: list[Any]) -> list[Any]:
    """A spelling is withdrawn with the last entry of its form."""
    entries = project.entries.filter(withdrawn=False, form__in=[each.form for each in adopted])
    forms = set(entries.values_list("form", flat=True))
    return [each for each in adopted if each.form in forms and not getattr(each, "withdrawn", False)]


def _texts_of(project: Project, voice: str) -> list[tuple[str, int]]:
    """With its sentences in each, since two files may call two people “Speaker 1”."""
    theirs = Utterance.objects.filter(corpus__project=project, speaker=voice).order_by("corpus__name")
    return list(theirs.values_list("corpus__name").annotate(Count("id")))


def _subject(project: Project, sent: Any) -> tuple[str, Any]:
    kind, id = sent.get("kind"), sent.get("id", "")
    if kind == "text":
        return kind, row_with_id(project.corpora.all(), id)
    if kind == "judge":
        return kind, row_with_id(project.speakers.filter(erased=False), id)
    if kind == "voice" and id and id in _voices(project):
        return kind, id
    raise Http404
