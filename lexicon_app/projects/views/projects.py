from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Project, Role
from lexicon_app.projects import lifecycle
from lexicon_app.projects.access import project_view
from lexicon_app.projects.forms import NewProjectForm, ProjectForm


@login_required
def project_list(request: HttpRequest) -> HttpResponse:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        return redirect("project", lifecycle.create_project(request.user, **form.cleaned_data).pk)
    memberships = Membership.objects.filter(user=request.user.pk).select_related("project")
    context = {"form": form, "memberships": memberships.order_by("-project")}
    return render(request, "projects/list.html", context)


@project_view(Role.SPEAKER)
def overview(request: HttpRequest, project: Project) -> HttpResponse:
    if request.membership.role == Role.SPEAKER:  # type: ignore[attr-defined]
        return redirect(settings.SPEAKER_HOME, project.pk)
    return render(request, "projects/overview.html", {"project": project})


@project_view()
def project_settings(request: HttpRequest, project: Project) -> HttpResponse:
    form = ProjectForm(request.POST or None, instance=Project.objects.get(pk=project.pk))
    if form.is_valid():
        Project.objects.filter(pk=project.pk).update(**form.changes())
        messages.success(request, "Saved.")
        return redirect("settings", project.pk)
    return render(request, "projects/settings.html", {"project": project, "form": form})


@project_view(Role.OWNER)
@require_POST
def erase(request: HttpRequest, project: Project) -> HttpResponse:
    if request.POST.get("name", "").strip() != project.name:
        raise UserError("That is not the project's name, so nothing was erased.")
    lifecycle.erase_project(project)
    messages.success(request, "The project has been erased. Backups made before now still hold it.")
    return redirect("projects")
