"""Settling the entries on which speakers differ."""

import uuid

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from annotation.judging.judgments import with_verdicts
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.deciding import adjudicate, reopen
from lexicon_app.lexicon.forms import DecisionForm
from lexicon_app.lexicon.selection import entry_or_404
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.projects.access import project_view
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import cleaned


@project_view()
@require_safe
def disagreements(request: HttpRequest, project: Project) -> HttpResponse:
    status = Entry.Status.AMBIGUOUS if request.GET.get("status") == "ambiguous" else Entry.Status.DISPUTED
    entries = project.entries.listed().filter(status=status, decision="")
    page = page_of(request, entries.prefetch_related(with_verdicts(project)), 20)
    sentences = examples(project, page.rows, 2)
    rows = [(entry, sentences[entry.pk]) for entry in page.rows]
    context = {"project": project, "page": page, "rows": rows, "status": status}
    return render(request, "judging/disagreements.html", context)


@project_view()
@require_POST
def decide(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry, decision = entry_or_404(project, entry_uuid), cleaned(DecisionForm(request.POST))
    listing = request.POST.get("listing")
    if decision["decision"] == "reopen":
        reopen(entry, user=request.user, seen=decision["seen"])
    elif listing and entry.decision not in ("", STATUS_OF[decision["decision"]]):  # it lists the unsettled
        unsaved = f" Your note was “{decision['note']}”." if decision["note"] else ""
        messages.warning(
            request, f"{entry} was settled as {entry.decision} meanwhile, so nothing was changed.{unsaved}"
        )
        return redirect("entry", entry.project_id, entry.uuid)
    else:
        adjudicate(entry, user=request.user, **decision)
        messages.success(request, f"{entry} is settled as {decision['decision']}.")
    if listing:
        return redirect(f"{reverse('disagreements', args=[project.pk])}?{urlencode({'status': listing})}")
    return redirect("entry", entry.project_id, entry.uuid)
