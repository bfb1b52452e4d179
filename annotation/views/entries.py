"""Adjudicating and editing entries."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from annotation import editing, spoken_words
from annotation.forms import DecisionForm, EditEntryForm, NewEntryForm
from annotation.judgments import with_verdicts
from annotation.views.requests import cleaned, row_with_id
from lexicon_app.access import project_view
from lexicon_app.concordance import examples
from lexicon_app.errors import UserError
from lexicon_app.models import Entry, Project
from lexicon_app.search import fold, matching
from lexicon_app.views.downloads import audio
from lexicon_app.views.paging import page_of


@project_view()
@require_safe
def disagreements(request: HttpRequest, project: Project) -> HttpResponse:
    status = Entry.Status.AMBIGUOUS if request.GET.get("status") == "ambiguous" else Entry.Status.DISPUTED
    entries = project.entries.listed().filter(status=status, settled=False)
    page = page_of(request, entries.prefetch_related(with_verdicts(project)), 20)
    sentences = examples(project, page.rows, 2)
    rows = [(entry, sentences[entry.pk]) for entry in page.rows]
    context = {"project": project, "page": page, "rows": rows, "status": status}
    return render(request, "annotation/disagreements.html", context)


@project_view()
@require_POST
def decide(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry, decision = _entry(project, entry_uuid), cleaned(DecisionForm(request.POST))
    if decision["decision"] == "reopen":
        editing.reopen(entry, user=request.user)
    else:
        editing.adjudicate(entry, user=request.user, **decision)
        messages.success(request, f"{entry} is settled as {decision['decision']}.")
    if listing := request.POST.get("listing"):
        return redirect(f"{reverse('disagreements', args=[project.pk])}?{urlencode({'status': listing})}")
    return _show(entry)


@project_view()
def add(request: HttpRequest, project: Project) -> HttpResponse:
    form = NewEntryForm(request.POST or None)
    if form.is_valid():
        settle = form.cleaned_data.pop("settle")
        return _saved(request, editing.add_by_hand(project, user=request.user, **form.cleaned_data), settle)
    return render(request, "annotation/add_entry.html", {"project": project, "form": form})


@project_view()
@require_POST
def edit(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    changes = cleaned(EditEntryForm(request.POST))
    settle = changes.pop("settle")
    return _saved(
        request, editing.edit_entry(_entry(project, entry_uuid), user=request.user, **changes), settle
    )


@project_view()
def merge(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = _entry(project, entry_uuid)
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
    return render(request, "annotation/merge.html", context)


@project_view()
@require_POST
def unmerge(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = _entry(project, entry_uuid)
    editing.unmerge_entry(entry, user=request.user)
    return _show(entry)


@project_view()
@require_safe
def spoken(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    return audio(request, spoken_words.audio_of(_entry(project, entry_uuid)))


@project_view()
@require_POST
def record(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = _entry(project, entry_uuid)
    if not (upload := request.FILES.get("audio")):
        raise UserError("Record the word or choose a file first.")
    speaker = row_with_id(project.speakers.filter(withdrawn=False), request.POST.get("speaker", ""))
    spoken_words.save_word(entry, speaker=speaker, upload=upload)
    return _show(entry)


@project_view()
@require_POST
def remove_recording(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = _entry(project, entry_uuid)
    spoken_words.remove_word(entry)
    return _show(entry)


def _entry(project: Project, entry_uuid: uuid.UUID) -> Entry:
    return get_object_or_404(project.entries, uuid=entry_uuid, withdrawn=False)


def _saved(request: HttpRequest, entry: Entry, settle: bool) -> HttpResponse:
    if settle:
        editing.adjudicate(entry, user=request.user, decision="correct")
    if entry.status == Entry.Status.CONFIRMED:
        messages.success(request, "Saved.")
    else:
        messages.warning(
            request, "Saved. The export for FLEx leaves it out until it is confirmed or settled."
        )
    return _show(entry)


def _show(entry: Entry) -> HttpResponse:
    return redirect("entry", entry.project_id, entry.uuid)
