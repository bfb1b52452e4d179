"""Backups of the whole site, and archives of one project."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST, require_safe

from lexicon_app.access import project_view
from lexicon_app.archives import shelf
from lexicon_app.archives.automatic import last_failure
from lexicon_app.archives.backups import backup_stream
from lexicon_app.archives.projects import import_project, project_stream
from lexicon_app.archives.writing import EXTENSION, Stream
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Role

MEDIA_TYPE = "application/octet-stream"


@login_required
@require_safe
def backups(request: HttpRequest) -> HttpResponse:
    _require_keeper(request)
    kept = shelf.kept()
    context = {
        "kept": kept,
        "folder": shelf.folder(),
        "failure": last_failure(),
        "laptop": not settings.REDIS_URL,
        "command": shelf.restore_command(kept[0].path if kept else shelf.folder() / f"backup{EXTENSION}"),
    }
    return render(request, "archives/backups.html", context)


@login_required
@require_GET
def download_backup(request: HttpRequest) -> StreamingHttpResponse:
    _require_keeper(request)
    return _attachment(backup_stream(), "fieldlex-backup")


@project_view(Role.OWNER)
@require_safe
def archive(request: HttpRequest, project: Project) -> HttpResponse:
    return render(request, "archives/project.html", {"project": project})


@project_view(Role.OWNER)
@require_GET
def download_archive(request: HttpRequest, project: Project) -> StreamingHttpResponse:
    return archive_response(project)


@login_required
@require_POST
def import_archive(request: Any) -> HttpResponse:
    if "file" not in request.FILES:
        raise UserError("Choose a project's archive first.")
    project, lost = import_project(request.user, file=request.FILES["file"].file)
    messages.success(
        request, "The project has been imported. Invite its members, and give speakers new codes."
    )
    if lost:
        messages.warning(request, f"Recordings or uploads that were lost before it was exported: {lost}.")
    return redirect("project", project.pk)


def archive_response(project: Project) -> StreamingHttpResponse:
    return _attachment(project_stream(project), slugify(project.name, allow_unicode=True) or "project")


def _attachment(content: Stream, stem: str) -> StreamingHttpResponse:
    """If the stream fails, the connection is cut, and the browser does not keep half a file."""
    disposition = content_disposition_header(True, f"{stem}-{timezone.now():%Y-%m-%d}{EXTENSION}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return StreamingHttpResponse(content, content_type=MEDIA_TYPE, headers=headers)


def _require_keeper(request: Any) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's first account looks after backups.")
