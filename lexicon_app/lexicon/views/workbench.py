"""The list of lexemes, and what its script does to them without a page load."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import get_template
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexicon_app.errors import UserError
from lexicon_app.lexicon import regrouping
from lexicon_app.lexicon.articles import Article, Meaning, articles
from lexicon_app.lexicon.confidence import calibrated, lexeme_outlook
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.lexicon.forms import FilterForm, TextsField, UuidsField
from lexicon_app.lexicon.history import undo
from lexicon_app.lexicon.selection import select_lexemes
from lexicon_app.lexicon.versions import require_seen
from lexicon_app.models import Entry, Lexeme, Project
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.projects.access import project_view
from lexicon_app.web.paging import sifted_page
from lexicon_app.web.requests import cleaned

ROWS = 200
_DECISIONS = {"accept": "correct", "reject": "incorrect"}


class RowsForm(forms.Form):
    lexemes = UuidsField()
    versions = TextsField()
    seen = TextsField(required=False)  # each sense's id and the status that its row showed, as id:status
    senses = UuidsField(required=False)
    forms = TextsField(required=False)


@project_view()
@never_cache  # or Back shows the rows as they were before they were sifted
def lexicon(request: HttpRequest, project: Project) -> HttpResponse:
    form = FilterForm(project, request.GET, status="kept")
    page = sifted_page(request, select_lexemes(project, **cleaned(form)), ROWS)
    context = {
        "project": project,
        "form": form,
        "page": page,
        "rows": _rows(project, page.rows).values(),
        "outlook": lexeme_outlook(project),
    }
    return render(request, "lexicon/list.html", context)


def row_action(view: Callable[..., JsonResponse]) -> Callable[..., Any]:
    """Gives the view the ticked rows, if none has changed since it was shown. A refusal sends them anew."""

    @project_view()
    @require_POST
    @wraps(view)
    def checked(request: HttpRequest, project: Project, **arguments: Any) -> JsonResponse:
        ticked: list[Lexeme] = []
        try:
            posted = cleaned(RowsForm(request.POST))
            if len(posted["lexemes"]) > 2 * ROWS:
                raise UserError(f"Tick at most {2 * ROWS} rows at a time.")
            with transaction.atomic():
                project.lock()
                by_id = {lexeme.uuid: lexeme for lexeme in project.lexemes.filter(uuid__in=posted["lexemes"])}
                ticked = [by_id[id] for id in posted["lexemes"] if id in by_id]
                current = articles(project, ticked)
                if [article.version for article in current] != posted["versions"]:
                    raise UserError("Those rows had changed, so nothing was done. Look at them again.")
                return view(request, project, current, posted, **arguments)
        except UserError as error:
            return changed_rows(project, ticked, str(error), status=400)

    return checked


@row_action
def act(
    request: HttpRequest, project: Project, ticked: list[Article], posted: dict[str, Any], action: str
) -> JsonResponse:
    lexemes, user = [article.lexeme for article in ticked], request.user
    rows = lexemes[0].form if len(lexemes) == 1 else f"{len(lexemes)} lexemes"
    match action:
        case "accept" | "reject":
            meanings, seen = (
                _meanings(ticked, posted["senses"]),
                dict(each.partition(":")[::2] for each in posted["seen"]),
            )
            for meaning in meanings:
                require_seen(
                    meaning.face, seen.get(str(meaning.sense.uuid), ""), STATUS_OF[_DECISIONS[action]]
                )
            senses = [meaning.sense for meaning in meanings]
            change = decide_senses(project, senses, user=user, decision=_DECISIONS[action])
            done = f"{action.capitalize()}ed {rows}" + (f" ‘{senses[0]}’" if len(senses) == 1 else "")
        case "name":
            marked = all(lexeme.kind == Lexeme.Kind.NAME for lexeme in lexemes)
            kind = "" if marked else Lexeme.Kind.NAME.value
            change = regrouping.mark_lexemes(project, lexemes, user=user, kind=kind)
            done = f"Marked {rows} as {'a name' if kind else 'no name'}"
        case "merge":
            # The one that is likeliest to be in the linguist's dictionary already keeps its id.
            into = min(
                lexemes,
                key=lambda lexeme: (
                    lexeme.status == Entry.Status.REJECTED,
                    not lexeme.known,
                    lexeme.status != Entry.Status.CONFIRMED,
                ),
            )
            change = regrouping.merge_lexemes(into, lexemes, user=user)
            done = f"Merged {rows} into {into.form}"
        case "split":
            new, change = regrouping.split_lexeme(
                lexemes[0], user=user, forms=posted["forms"], senses=posted["senses"]
            )
            done = f"Split {new.form} from {lexemes[0].form}"
        case _:
            raise Http404
    if not change:
        return changed_rows(project, lexemes, "Nothing changed.")
    undo_url = reverse("undo_rows", args=[project.pk, change.uuid])
    return changed_rows(project, [*lexemes, *change.lexemes.all()], f"{done}.", undo=undo_url)


@project_view()
@require_POST
def undo_rows(request: HttpRequest, project: Project, change_uuid: UUID) -> JsonResponse:
    change = get_object_or_404(project.changes, uuid=change_uuid)
    try:
        undo(change)
    except UserError as error:
        return changed_rows(project, change.lexemes.all(), str(error), status=400)
    return changed_rows(project, change.lexemes.all(), "Undone.")


def changed_rows(
    project: Project, lexemes: Iterable[Lexeme], message: str, status: int = 200, **more: str
) -> JsonResponse:
    """Each lexeme's row as it is now, or null for one that has gone."""
    fresh = project.lexemes.filter(pk__in=[lexeme.pk for lexeme in lexemes])
    drawn = _rows(project, fresh)
    rows = {str(lexeme.uuid): drawn.get(lexeme.pk) for lexeme in fresh}
    return JsonResponse({"rows": rows, "message": message, **more}, status=status)


def _rows(project: Project, lexemes: Iterable[Lexeme]) -> dict[int, str]:
    template, address = get_template("lexicon/row.html"), reverse("lexicon", args=[project.pk])
    shown = articles(project, calibrated(lexeme_outlook(project), lexemes))

    def row(article: Article) -> str:
        several = len(article.meanings) > 1
        return template.render(
            {"article": article, "lexeme": article.lexeme, "several": several, "address": address}
        )

    return {article.lexeme.pk: row(article) for article in shown}


def _meanings(ticked: Sequence[Article], chosen: Sequence[UUID]) -> list[Meaning]:
    """The chosen ones, or else those of the rows."""
    if chosen:
        return [meaning for article in ticked for meaning in article.meanings if meaning.sense.uuid in chosen]
    return [meaning for article in ticked for meaning in article.kept]
