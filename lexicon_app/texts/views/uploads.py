from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from induction.spacing import SPACINGS
from lexicon_app.errors import REFUSALS
from lexicon_app.formats.documents import FormatError, Mapping, WordListAsText
from lexicon_app.models import Project, Upload
from lexicon_app.projects.access import project_view
from lexicon_app.texts import recordings, uploads
from lexicon_app.texts.forms import PreviewForm
from lexicon_app.texts.imports import ROLES, Imported
from lexicon_app.texts.views.recordings import take_recordings
from lexicon_app.texts.views.word_lists import take_word_list
from lexicon_app.web.requests import name_and_bytes


@project_view()
@require_POST
def upload(request: HttpRequest, project: Project) -> HttpResponse:
    """One bad file does not hold up the others."""
    chosen = request.FILES.getlist("files")
    sounds = [file for file in chosen if str(file.name).lower().endswith(recordings.EXTENSIONS)]
    for file in chosen:
        try:
            if file not in sounds:
                _hold(request, project, *name_and_bytes(file))
        except FormatError as error:
            messages.error(request, str(error))
    if sounds:
        take_recordings(request, project, sounds)
    return _next(project)


@project_view()
def next_preview(request: HttpRequest, project: Project) -> HttpResponse:
    return _next(project)


@project_view()
def preview(request: HttpRequest, project: Project, upload_id: int) -> HttpResponse:
    if not (upload := project.uploads.filter(pk=upload_id).first()):
        messages.info(request, "That file has been added or discarded already.")
        return _next(project)
    others = list(project.uploads.exclude(pk=upload.pk))
    partners = [other for other in others if other.format == upload.format == uploads.PLAIN_TEXT]
    query = request.POST or request.GET
    partner = next((other for other in partners if str(other.pk) == query.get("partner")), None)
    if request.method == "POST":
        return _decide(request, upload, partner, [other for other in others if other != partner])
    try:
        shown = uploads.preview(project, **uploads.held(upload, partner), **_choices(query))
    except FormatError as error:
        messages.error(request, str(error))
        partner, shown = None, uploads.preview(project, **uploads.held(upload))
    context = {
        "project": project,
        "upload": upload,
        "others": [other for other in others if other != partner],
        "preview": shown,
        "form": PreviewForm(shown, partners, partner, project.corpora.filter(name=upload.name).exists()),
        "asked_spacing": _choices(query)["spacing"] or "",
    }
    return render(request, "texts/preview.html", context)


def _hold(request: HttpRequest, project: Project, name: str, data: bytes) -> None:
    try:
        uploads.hold_upload(project, name, data)
    except WordListAsText:
        take_word_list(request, project, name, data)


def _choices(query: QueryDict) -> dict[str, Any]:
    """The page repeats what it showed, so a choice that was left alone stays a guess."""
    mapping = Mapping(*map(query.get, ROLES))._replace(encoding=query.get("encoding") or None)
    if query.get("encoding") != query.get("shown_encoding"):
        mapping = Mapping(encoding=mapping.encoding)  # the tiers' own names may read differently now
    spacing = (
        query.get("spacing")
        if query.get("spacing") != query.get("shown_spacing")
        else query.get("asked_spacing")
    )
    return {
        "mapping": mapping,
        "spacing": spacing if spacing in SPACINGS else None,
        "replace": {"yes": True, "no": False}.get(query.get("replace", "")),
    }


def _decide(
    request: HttpRequest, upload: Upload, partner: Upload | None, others: list[Upload]
) -> HttpResponse:
    project = upload.project
    if "discard" in request.POST:
        uploads.discard_uploads([upload])
        return _next(project)
    choices = _choices(request.POST)
    imported = uploads.accept_upload(upload, partner, **choices)
    _report(request, imported)
    for other in others if "all" in request.POST else []:
        try:
            changes = uploads.preview(project, **uploads.held(other)).changes
            if changes.updated or changes.removed:
                messages.warning(
                    request, f"{other.name} would change a text that you have, so check it first."
                )
            else:
                _report(request, uploads.accept_upload(other, spacing=choices["spacing"]))
        except REFUSALS as error:
            messages.error(request, str(error))
    if project.uploads.exists() or others:
        return _next(project)
    return redirect("corpus", project.pk, imported.corpus.pk)


def _report(request: HttpRequest, imported: Imported) -> None:
    corpus, changes = imported
    skipped = " The text's page says what was skipped, where and why." if corpus.skipped else ""
    messages.success(request, f"{corpus.name}: {changes}.{skipped}")


def _next(project: Project) -> HttpResponse:
    waiting = project.uploads.first()
    return redirect("preview", project.pk, waiting.pk) if waiting else redirect("corpora", project.pk)
