from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from lexicon_app.formats.documents import FormatError
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.signals import word_list_added
from lexicon_app.texts.word_lists import import_word_list, remove_word_list
from lexicon_app.web.requests import name_and_bytes


@project_view()
def word_lists(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method != "POST":
        lists = [(item, item.words.order_by("id")[:6]) for item in project.word_lists.all()]
        return render(request, "texts/word_lists.html", {"project": project, "lists": lists})
    for name, data in map(name_and_bytes, request.FILES.getlist("files")):
        take_word_list(request, project, name, data)
    return redirect("word_lists", project.pk)


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, word_list_id: int) -> HttpResponse:
    remove_word_list(get_object_or_404(project.word_lists, pk=word_list_id))
    return redirect("word_lists", project.pk)


def take_word_list(request: HttpRequest, project: Project, name: str, data: bytes) -> None:
    try:
        added = import_word_list(project, name=name, data=data)
    except FormatError as error:
        messages.error(request, str(error))
        return
    size = f"{added.size:,} known word{pluralize(added.size)}"
    messages.success(request, f"Word list {added.name}: {size}. The next run will use it.")
    for note in added.notes:
        messages.warning(request, f"{added.name}: {note}")
    word_list_added.send(Project, project=project)
