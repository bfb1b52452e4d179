from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.confidence import outlook
from lexicon_app.lexicon.forms import EditEntryForm, EntryFilterForm
from lexicon_app.lexicon.selection import select_entries, with_calibration
from lexicon_app.models import FoundWord, Project
from lexicon_app.projects.access import project_view
from lexicon_app.texts.recordings import playable
from lexicon_app.web.paging import Page, page_number, page_of
from lexicon_app.web.requests import cleaned

EXAMPLES = 15


@project_view()
def lexicon(request: HttpRequest, project: Project) -> HttpResponse:
    form = EntryFilterForm(request.GET)
    page = page_of(request, select_entries(project, **cleaned(form)))
    context = {
        "project": project,
        "form": form,
        "page": page,
        "entries": with_calibration(project, page.rows),
        "outlook": outlook(project),
    }
    return render(request, "lexicon/list.html", context)


@project_view()
def entry(request: HttpRequest, project: Project, uuid: UUID) -> HttpResponse:
    entry = get_object_or_404(project.entries.with_spelling(), uuid=uuid, withdrawn=False)
    if entry.merged_into:
        return redirect("entry", project.pk, entry.merged_into.uuid)
    number = page_number(request)
    found = examples(project, [entry], EXAMPLES + 1, skip=(number - 1) * EXAMPLES)[entry.pk]
    context = {
        "project": project,
        "entry": with_calibration(project, [entry])[0],
        "senses": project.entries.listed().filter(form=entry.form).exclude(pk=entry.pk)[:10],
        "page": Page(found[:EXAMPLES], number, len(found) > EXAMPLES),
        "playable": playable(project, [example.utterance for example in found]),
        "changes": entry.changes.select_related("user", "other"),
        "merged": entry.merged.filter(withdrawn=False),
        "form": EditEntryForm(initial=vars(entry) | {"gloss": entry.definition}, auto_id="entry_%s"),
    }
    return render(request, "lexicon/entry.html", context)


@project_view()
def words(request: HttpRequest, project: Project) -> HttpResponse:
    page = page_of(request, FoundWord.objects.filter(run=project.current_run_id or 0).order_by("rank"), 120)
    return render(request, "lexicon/words.html", {"project": project, "page": page})
