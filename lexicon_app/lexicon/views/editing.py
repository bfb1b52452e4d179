"""Adding, correcting and merging entries."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.lexicon import editing
from lexicon_app.lexicon.forms import EditEntryForm, NewEntryForm
from lexicon_app.lexicon.selection import entry_or_404
from lexicon_app.models import Entry, Project
from lexicon_app.projects.access import project_view
from lexicon_app.storage.search import fold, matching
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import cleaned, row_with_id


@project_view()
def add(request: HttpRequest, project: Project) -> HttpResponse:
    form = NewEntryForm(request.POST or None)
    if form.is_valid():
        settle = form.cleaned_data.pop("settle")
        return _saved(request, editing.add_by_hand(project, user=request.user, **form.cleaned_data), settle)
    return render(request, "lexicon/add.html", {"project": project, "form": form})


@project_view()
@require_POST
def edit(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    changes = cleaned(EditEntryForm(request.POST))
    settle = changes.pop("settle")
    return _saved(
        request, editing.edit_entry(entry_or_404(project, entry_uuid), user=request.user, **changes), settle
    )


@project_view()
def merge(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = entry_or_404(project, entry_uuid)
    if request.method == "POST":
        into = row_with_id(project.entries.listed(), request.POST.get("into", ""))
        messages.success(request, f"{entry} now leads here.")
        return _saved(request, editing.merge_entry(entry, user=request.user, into=into), settle=False)
    query = request.GET.get("q", "")
    alike = (
        matching(query, Entry) if fold(query) else matching(entry.form, Entry) | matching(entry.gloss, Entry)
    )
    page = page_of(request, project.entries.listed().filter(alike).exclude(pk=entry.pk), 20)
    context = {"project": project, "entry": entry, "page": page, "query": query}
    return render(request, "lexicon/merge.html", context)


@project_view()
@require_POST
def unmerge(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = entry_or_404(project, entry_uuid)
    editing.unmerge_entry(entry, user=request.user)
    return redirect("entry", entry.project_id, entry.uuid)


def _saved(request: HttpRequest, entry: Entry, settle: bool) -> HttpResponse:
    if settle:
        editing.adjudicate(entry, user=request.user, decision="correct")
    if entry.status == Entry.Status.CONFIRMED:
        messages.success(request, "Saved.")
    else:
        messages.warning(
            request, "Saved. The export for FLEx leaves it out until it is confirmed or settled."
        )
    return redirect("entry", entry.project_id, entry.uuid)
