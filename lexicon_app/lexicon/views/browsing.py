"""The ranked pairs, and the words and affixes that a run found."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.confidence import calibrated, outlook
from lexicon_app.lexicon.forms import FilterForm
from lexicon_app.lexicon.selection import lexeme_of, select_entries
from lexicon_app.lexicon.vocabulary import added_forms, refused_forms
from lexicon_app.models import FoundWord, Project
from lexicon_app.projects.access import project_view
from lexicon_app.texts.recordings import playable
from lexicon_app.web.paging import Page, page_number, page_of
from lexicon_app.web.requests import cleaned

EXAMPLES = 15


@project_view()
def pairs(request: HttpRequest, project: Project) -> HttpResponse:
    form = FilterForm(project, request.GET)
    page = page_of(request, select_entries(project, **cleaned(form)))
    context = {
        "project": project,
        "form": form,
        "page": page,
        "entries": calibrated(outlook(project), page.rows),
    }
    return render(request, "lexicon/pairs.html", context)


@project_view()
def entry(request: HttpRequest, project: Project, uuid: UUID) -> HttpResponse:
    entry = get_object_or_404(project.entries.with_spelling(), uuid=uuid, withdrawn=False)
    if entry.replaced_by:
        return redirect("entry", project.pk, entry.replaced_by.uuid)
    number = page_number(request)
    found = examples(project, [entry], EXAMPLES + 1, skip=(number - 1) * EXAMPLES)[entry.pk]
    context = {
        "project": project,
        "entry": calibrated(outlook(project), [entry])[0],
        "lexeme": lexeme_of(entry),
        "others": project.entries.listed().filter(form=entry.form).exclude(pk=entry.pk)[:10],
        "page": Page(found[:EXAMPLES], number, len(found) > EXAMPLES),
        "playable": playable(project, [example.utterance for example in found]),
    }
    return render(request, "lexicon/entry.html", context)


@project_view()
def words(request: HttpRequest, project: Project) -> HttpResponse:
    page = page_of(request, FoundWord.objects.filter(run=project.current_run_id or 0).order_by("rank"), 120)
    refused = refused_forms(project, [word.form for word in page.rows])
    context = {
        "project": project,
        "page": page,
        "words": [word for word in page.rows if word.form not in refused],
        "added": added_forms(project) if page.number == 1 else [],
    }
    return render(request, "lexicon/words.html", context)
