"""The buttons of a lexeme's page, and adding a word."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from lexicon_app.errors import UserError
from lexicon_app.lexicon import deciding, editing, history, regrouping
from lexicon_app.lexicon.forms import DecisionForm, NewEntryForm, PartsForm
from lexicon_app.lexicon.selection import lexeme_of, select_lexemes, successor_or_404
from lexicon_app.lexicon.versions import require_seen, require_version
from lexicon_app.lexicon.views.lexemes import article_or_404, meaning_or_404, show
from lexicon_app.models import Entry, Project, Utterance
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.projects.access import project_view
from lexicon_app.storage.search import fold
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import cleaned, row_with_id


@project_view()
def add(request: HttpRequest, project: Project) -> HttpResponse:
    form = NewEntryForm(project, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            entry = editing.add_pair(project, user=request.user, **form.cleaned_data)
        except UserError as error:
            form.add_error(None, str(error))
        else:
            return _added(request, entry)
    return render(request, "lexicon/add.html", {"project": project, "form": form})


@project_view()
@require_POST
def decide(request: HttpRequest, project: Project, lexeme_uuid: UUID, sense_uuid: UUID) -> HttpResponse:
    lexeme, decision = successor_or_404(project, lexeme_uuid), cleaned(DecisionForm(request.POST))
    with transaction.atomic():
        project.lock()
        meaning = meaning_or_404(require_version(lexeme, request.POST.get("version", "")), sense_uuid)
        seen = decision.pop("seen")
        if decision["decision"] == "reopen":
            deciding.reopen(meaning.face, user=request.user, seen=seen)
        else:
            require_seen(meaning.face, seen, STATUS_OF[decision["decision"]], decision["note"])
            deciding.decide_senses(project, [meaning.sense], user=request.user, **decision)
    lexeme.refresh_from_db()
    return show(lexeme) if lexeme.shown else redirect("lexicon", project.pk)


@project_view()
@require_POST
def choose_example(
    request: HttpRequest, project: Project, lexeme_uuid: UUID, sense_uuid: UUID
) -> HttpResponse:
    lexeme, chosen = successor_or_404(project, lexeme_uuid), "choose" in request.POST
    meaning = meaning_or_404(article_or_404(lexeme), sense_uuid)
    utterance = row_with_id(
        Utterance.objects.visible(project), request.POST.get("choose" if chosen else "drop", "")
    )
    editing.choose_example(meaning.sense, utterance, user=request.user, chosen=chosen)
    origin = request.headers.get("Referer", "")
    return redirect(origin) if url_has_allowed_host_and_scheme(origin, request.get_host()) else show(lexeme)


@project_view()
@require_POST
def rearrange(request: HttpRequest, project: Project, lexeme_uuid: UUID) -> HttpResponse:
    lexeme = successor_or_404(project, lexeme_uuid)
    ticked, user = cleaned(PartsForm(request.POST)), request.user
    with transaction.atomic():
        project.lock()
        current = require_version(lexeme, ticked["version"])
        match request.POST.get("action"):
            case "split":
                new, _ = regrouping.split_lexeme(
                    lexeme, user=user, forms=ticked["forms"], senses=ticked["senses"]
                )
                messages.success(request, f"{new} is now a lexeme of its own.")
            case "merge":
                regrouping.merge_senses(lexeme, ticked["senses"], user=user)
            case "remove" if ticked["forms"] and lexeme.form not in ticked["forms"]:
                left = [form for form, _ in current.forms if form not in ticked["forms"]]
                editing.edit_lexeme(lexeme, user=user, version=current.version, forms=left)
                for form in dict(article_or_404(lexeme).forms).keys() & ticked["forms"]:
                    messages.info(request, f"{form} is rejected. A rejected lexeme lists it with its sense.")
            case _:
                raise UserError(
                    "Tick the forms to remove. To remove the citation form, first choose another."
                )
    return show(lexeme)


@project_view()
def merge(request: HttpRequest, project: Project, lexeme_uuid: UUID) -> HttpResponse:
    lexeme = successor_or_404(project, lexeme_uuid)
    if lexeme.uuid != lexeme_uuid:
        messages.info(request, f"That word has been merged into {lexeme.form} already.")
        return show(lexeme)
    if request.method == "POST":
        into = row_with_id(project.lexemes.filter(shown=True), request.POST.get("into", ""))
        regrouping.merge_lexemes(into, [lexeme], user=request.user)
        messages.success(request, f"{lexeme.form} and its senses are now here.")
        return show(into)
    query = request.GET.get("q", "")
    alike = select_lexemes(project, q=query if fold(query) else lexeme.gloss, status="kept")
    if not fold(query):
        alike |= select_lexemes(project, q=lexeme.shown_stem or lexeme.form, status="kept")
    context = {
        "project": project,
        "lexeme": lexeme,
        "page": page_of(request, alike.exclude(pk=lexeme.pk), 20),
        "query": query,
    }
    return render(request, "lexicon/merge.html", context)


@project_view()
@require_POST
def undo(request: HttpRequest, project: Project, lexeme_uuid: UUID, change_uuid: UUID) -> HttpResponse:
    history.undo(get_object_or_404(project.changes, uuid=change_uuid))
    messages.success(request, "Undone.")
    lexeme = project.lexemes.filter(uuid=lexeme_uuid, shown=True).first()
    return show(lexeme) if lexeme else redirect("lexicon", project.pk)


def _added(request: HttpRequest, entry: Entry) -> HttpResponse:
    lexeme = lexeme_of(entry)
    assert lexeme and entry.sense
    if entry.sense.main_id != entry.pk:
        messages.info(
            request, f"{entry} is one of this lexeme's forms already. Split it off to describe it apart."
        )
    elif entry.status == Entry.Status.CONFIRMED:
        messages.success(request, "Saved.")
    else:
        messages.warning(
            request, "Saved. The export for FLEx leaves it out until it is confirmed or settled."
        )
    return show(lexeme)
