"""Backups of the whole site, and archives of one project."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST, require_safe

from lexicon_app.archives import kept_backups
from lexicon_app.archives.backups import backup_stream
from lexicon_app.archives.consent import erasures_waiting
from lexicon_app.archives.downloads import archive_response, attachment
from lexicon_app.archives.projects import import_project
from lexicon_app.archives.withdrawn import holds_withdrawn
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Role
from lexicon_app.projects.access import project_view
from lexicon_app.storage import consent_notes
from lexicon_app.web.command_lines import command_line


@login_required
@require_safe
def backups(request: HttpRequest) -> HttpResponse:
    _require_keeper(request)
    kept = kept_backups.kept()
    wanted = request.GET.get("backup", str(kept[0].number) if kept else "")
    chosen = next((backup for backup in kept if str(backup.number) == wanted), None)
    context = {
        "kept": kept,
        "folder": kept_backups.folder(),
        "unreadable": kept_backups.unreadable(),
        "notes": consent_notes.folder(),
        "laptop": not settings.REDIS_URL,
        "chosen": chosen,
        "erasing": bool(kept and erasures_waiting()),
        "command": command_line("restore", *([chosen.path] if chosen else [])),
    }
    return render(request, "archives/backups.html", context)


@login_required
@require_GET
def download_backup(request: HttpRequest) -> StreamingHttpResponse:
    _require_keeper(request)
    return attachment(backup_stream(), "fieldlex-backup")


@project_view(Role.OWNER)
@require_safe
def archive(request: HttpRequest, project: Project) -> HttpResponse:
    return render(
        request, "archives/project.html", {"project": project, "withdrawn": holds_withdrawn(project)}
    )


@project_view(Role.OWNER)
@require_GET
def download_archive(request: HttpRequest, project: Project) -> StreamingHttpResponse:
    return archive_response(project, with_withdrawn=request.GET.get("withdrawn") == "true")


@login_required
@require_POST
def import_archive(request: Any) -> HttpResponse:
    if "file" not in request.FILES:
        raise UserError("Choose a project's archive first.")
    project, lost = import_project(request.user, file=request.FILES["file"].file)
    messages.success(
        request,
        "The project has been imported. Give speakers new codes, and invite its members under Settings › "
        "Members. If you judged in it under another name, take up that place there before you judge again.",
    )
    if lost:
        messages.warning(request, f"Recordings or uploads that were lost before it was exported: {lost}.")
    return redirect("project", project.pk)


def _require_keeper(request: Any) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's first account looks after backups.")
