from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from lexicon_app.formats.documents import Mapping
from lexicon_app.models import Project, WaitingList
from lexicon_app.projects.access import project_view
from lexicon_app.signals import word_list_added
from lexicon_app.texts.list_plans import Decision
from lexicon_app.texts.views import list_previews
from lexicon_app.texts.word_lists import add_word_list, plan_word_list, read_word_list, remove_word_list
from lexicon_app.web.requests import name_and_bytes


@project_view()
def word_lists(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method != "POST":
        return list_previews.preview(request, project, _KIND) or _page(request, project)
    if "waiting" in request.POST:
        return list_previews.decide(request, project, _KIND)
    for name, data in map(name_and_bytes, request.FILES.getlist("files")):
        list_previews.take_list(request, project, _KIND, name, data)
    return redirect("word_lists", project.pk)


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, word_list_id: int) -> HttpResponse:
    remove_word_list(get_object_or_404(project.word_lists, pk=word_list_id))
    return redirect("word_lists", project.pk)


def take_word_list(request: HttpRequest, project: Project, name: str, data: bytes) -> None:
    """One that was dropped among texts."""
    if list_previews.take_list(request, project, _KIND, name, data):
        messages.info(request, f"{name} is a word list, and waits under Word lists until you add it.")


def _page(request: HttpRequest, project: Project) -> HttpResponse:
    lists = [(item, item.words.order_by("id")[:6]) for item in project.word_lists.all()]
    return render(request, "texts/word_lists.html", {"project": project, "lists": lists})


def _add(
    request: HttpRequest, project: Project, name: str, data: bytes, chosen: Mapping, decision: Decision
) -> None:
    added, plan, _ = add_word_list(project, name, data, chosen, decision)
    size = f"Word list {added.name}: {added.size:,} known word{pluralize(added.size)}"
    done = f"Updated “{added.name}”: {plan.changes}" if plan.updates else size
    messages.success(request, f"{done}. The next run will use it.")
    word_list_added.send(Project, project=project)


_KIND = list_previews.ListKind(
    WaitingList.Kind.WORDS, "word_lists", "texts/word_list_preview.html", read_word_list, plan_word_list, _add
)
