from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app import projects
from lexicon_app.access import project_view
from lexicon_app.confidence import outlook
from lexicon_app.errors import UserError
from lexicon_app.forms.projects import NewProjectForm, ProjectForm
from lexicon_app.models import Membership, Project, Role, Run


@login_required
def project_list(request: HttpRequest) -> HttpResponse:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        return redirect("project", projects.create_project(request.user, **form.cleaned_data).pk)
    memberships = Membership.objects.filter(user=request.user.pk).select_related("project__current_run")
    context = {"form": form, "memberships": memberships.order_by("-project")}
    return render(request, "projects/list.html", context)


@login_required
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return redirect("project", projects.create_sample_project(request.user).pk)


@project_view(Role.SPEAKER)
def overview(request: HttpRequest, project: Project) -> HttpResponse:
    if request.membership.role == Role.SPEAKER:  # type: ignore[attr-defined]
        return redirect("judge", project.pk)
    sizes = project.corpora.filter(withdrawn=False).values_list("size", flat=True)
    context = {
        "project": project,
        "sentences": sum(sizes),
        "waiting": project.uploads.exists(),
        "runs": project.runs.filter(kind=Run.Kind.LEXICON).defer("trace")[:30],
        "outlook": outlook(project) if project.current_run_id else None,
    }
    return render(request, "projects/overview.html", context)


@project_view()
def settings(request: HttpRequest, project: Project) -> HttpResponse:
    form = ProjectForm(request.POST or None, instance=Project.objects.get(pk=project.pk))
    if form.is_valid():
        Project.objects.filter(pk=project.pk).update(**form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("settings", project.pk)
    return render(request, "projects/settings.html", {"project": project, "form": form})


@project_view(Role.OWNER)
@require_POST
def erase(request: HttpRequest, project: Project) -> HttpResponse:
    if request.POST.get("name", "").strip() != project.name:
        raise UserError("That is not the project's name, so nothing was erased.")
    projects.erase_project(project)
    messages.success(request, "The project has been erased. Backups made before now still hold it.")
    return redirect("projects")
