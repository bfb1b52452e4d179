from django.contrib import messages
from django.core.files.base import ContentFile, File
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.errors import REFUSALS
from lexicon_app.formats.documents import ROLES, SEVERAL, WordListAsText
from lexicon_app.formats.source import clean
from lexicon_app.formats.zips import unpack
from lexicon_app.models import Project, Upload
from lexicon_app.projects.access import project_view
from lexicon_app.texts import long_sentences, recordings, uploads
from lexicon_app.texts.forms import PreviewForm
from lexicon_app.texts.imports import Imported
from lexicon_app.texts.origins import by_origin
from lexicon_app.texts.views.recordings import take_recordings
from lexicon_app.texts.views.word_lists import take_word_list
from lexicon_app.web.requests import name_and_bytes


@project_view()
@require_POST
def upload(request: HttpRequest, project: Project) -> HttpResponse:
    """One bad file does not hold up the others."""
    sounds: list[File] = []
    lists, held = project.waiting_lists.count(), None
    for file in request.FILES.getlist("files"):
        if _is_sound(str(file.name)):
            sounds.append(file)
            continue
        for name, data in _unpacked(request, project, file):
            if _is_sound(name):
                sounds.append(ContentFile(data, name))
            else:
                held = _hold(request, project, name, data) or held
    if sounds:
        take_recordings(request, project, sounds, held)
    if project.waiting_lists.count() > lists and not project.uploads.exists():
        return redirect("word_lists", project.pk)
    return _next(project)


@project_view()
def next_preview(request: HttpRequest, project: Project) -> HttpResponse:
    return _next(project)


@project_view()
def preview(request: HttpRequest, project: Project, upload_id: int) -> HttpResponse:
    if not (upload := project.uploads.filter(pk=upload_id).first()):
        messages.info(request, "That file has been added or discarded already.")
        return _next(project)
    if request.method == "POST":
        return _decide(request, upload)
    try:
        shown, partner = uploads.show_upload(upload), uploads.partner_of(upload)
    except REFUSALS as error:  # or it would hold up the others
        messages.error(request, str(error))
        uploads.discard_uploads([upload])
        return _next(project)
    context = {
        "project": project,
        "upload": upload,
        "others": [other for other in project.uploads.exclude(pk=upload.pk) if other != partner],
        "preview": shown,
        "form": PreviewForm(shown, uploads.possible_partners(upload), partner),
    }
    return render(request, "texts/preview.html", context)


def _is_sound(name: str) -> bool:
    return name.lower().endswith(recordings.EXTENSIONS)


def _unpacked(request: HttpRequest, project: Project, file: File) -> list[tuple[str, bytes]]:
    try:
        return [part for each in unpack(*name_and_bytes(file)) for part in by_origin(project, *each)]
    except REFUSALS as error:
        messages.error(request, str(error))
        return []


def _hold(request: HttpRequest, project: Project, name: str, data: bytes) -> Upload | None:
    try:
        return uploads.hold_upload(project, name, data)
    except WordListAsText:
        take_word_list(request, project, name, data)
    except REFUSALS as error:
        messages.error(request, str(error))
    return None


def _menus(posted: QueryDict) -> dict[str, str]:
    """A role's menu and its further ticked tiers make one choice."""
    menus = {name: clean(posted.get(name, "")) for name in posted}
    for role in menus.keys() & ROLES:
        further = map(clean, posted.getlist(f"also_{role}")) if menus[role] else ()
        menus[role] = SEVERAL.join(dict.fromkeys([menus[role], *further]))
    return menus


def _decide(request: HttpRequest, upload: Upload) -> HttpResponse:
    project = upload.project
    if "discard" in request.POST:
        uploads.discard_uploads([upload])
        return _next(project)
    try:
        uploads.choose(upload, _menus(request.POST))
        if "choose" in request.POST:
            return redirect("preview", project.pk, upload.pk)
        imported = uploads.accept_upload(upload, request.POST.get("confirmed", ""))
    except REFUSALS as error:
        messages.error(request, str(error))
        return redirect("preview", project.pk, upload.pk)
    _report(request, imported)
    if "all" in request.POST:
        _accept_others(request, project, upload, imported.corpus.doubts)
    elif not project.uploads.exists():
        return redirect("corpus", project.pk, imported.corpus.pk)
    return _next(project)


def _accept_others(request: HttpRequest, project: Project, model: Upload, agreed: list[str]) -> None:
    waiting = list(project.uploads.all())
    partners = [uploads.partner_of(upload) for upload in waiting]
    for upload in waiting:
        try:
            if upload not in partners:
                _report(request, uploads.accept_unasked(upload, model, agreed))
        except REFUSALS as error:
            messages.warning(request, str(error))


def _report(request: HttpRequest, imported: Imported) -> None:
    corpus, changes = imported.corpus, imported.changes
    skipped = " The text's page says what was skipped, where and why." if corpus.skipped else ""
    messages.success(request, f"{corpus.name}: {changes}.{skipped}")
    for notice in long_sentences.notices_for(corpus):
        messages.warning(request, f"{corpus.name}: {notice}")


def _next(project: Project) -> HttpResponse:
    waiting = project.uploads.first()
    return redirect("preview", project.pk, waiting.pk) if waiting else redirect("corpora", project.pk)
