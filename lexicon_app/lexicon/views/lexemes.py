"""A lexeme's page, and its concordances."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lexicon_app.errors import OutOfDate, UserError
from lexicon_app.lexicon.articles import Article, Meaning, article
from lexicon_app.lexicon.concordance import sense_examples
from lexicon_app.lexicon.editing import edit_lexeme
from lexicon_app.lexicon.forms import LexemeForm
from lexicon_app.lexicon.history import history
from lexicon_app.lexicon.selection import successor_or_404
from lexicon_app.models import Lexeme, Project
from lexicon_app.projects.access import project_view
from lexicon_app.texts.recordings import playable
from lexicon_app.web.paging import Page, page_number

FIRST_EXAMPLES, EXAMPLES = 4, 25


@project_view()
def page(request: HttpRequest, project: Project, lexeme_uuid: UUID) -> HttpResponse:
    lexeme = successor_or_404(project, lexeme_uuid)
    if request.method != "POST":
        current = article_or_404(lexeme)
        return _page(request, current, LexemeForm(current)) if lexeme.uuid == lexeme_uuid else show(lexeme)
    form = LexemeForm(article_or_404(lexeme), request.POST)
    if form.is_valid():
        try:
            edit_lexeme(lexeme, user=request.user, **form.changes())
        except OutOfDate as stale:
            current = article_or_404(lexeme)
            return _page(request, current, form.rebased(current), stale, status=409)
        except UserError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Saved.")
            return show(lexeme)
    return _page(request, form.current, form, status=400)


@project_view()
def concordance(request: HttpRequest, project: Project, lexeme_uuid: UUID, sense_uuid: UUID) -> HttpResponse:
    current = article_or_404(successor_or_404(project, lexeme_uuid))
    meaning, number = meaning_or_404(current, sense_uuid), page_number(request)
    found = sense_examples(project, [meaning], EXAMPLES + 1, skip=(number - 1) * EXAMPLES)[meaning.sense.pk]
    context = {
        "project": project,
        "lexeme": current.lexeme,
        "sense": meaning.sense,
        "page": Page(found[:EXAMPLES], number, len(found) > EXAMPLES),
        "playable": playable(project, [example.utterance for example in found]),
    }
    return render(request, "lexicon/concordance.html", context)


@project_view()
def parts(request: HttpRequest, project: Project, lexeme_uuid: UUID) -> HttpResponse:
    """The forms and senses to tick, for the list's dialog."""
    return render(
        request, "lexicon/parts.html", {"article": article_or_404(successor_or_404(project, lexeme_uuid))}
    )


def show(lexeme: Lexeme) -> HttpResponse:
    return redirect("lexeme", lexeme.project_id, lexeme.uuid)


def article_or_404(lexeme: Lexeme) -> Article:
    if not (current := article(lexeme)):
        raise Http404
    return current


def meaning_or_404(current: Article, sense_uuid: UUID) -> Meaning:
    for meaning in current.meanings:
        if meaning.sense.uuid == sense_uuid:
            return meaning
    raise Http404


def _page(
    request: HttpRequest,
    current: Article,
    form: LexemeForm,
    stale: OutOfDate | None = None,
    status: int = 200,
) -> HttpResponse:
    lexeme, project = current.lexeme, current.lexeme.project
    examples = sense_examples(project, current.meanings, FIRST_EXAMPLES + 1)
    entries = (entry for meaning in current.meanings for entry in meaning.entries)
    context = {
        "project": project,
        "article": current,
        "lexeme": lexeme,
        "entry": max(entries, key=lambda entry: (entry.form == lexeme.form, not entry.replaced_by_id)),
        "form": form,
        "stale": stale,
        "senses": [
            (meaning, found[:FIRST_EXAMPLES], len(found) > FIRST_EXAMPLES)
            for meaning in current.meanings
            for found in [examples[meaning.sense.pk]]
        ],
        "playable": playable(
            project, [example.utterance for found in examples.values() for example in found]
        ),
        "homonyms": project.lexemes.filter(form=lexeme.form, shown=True)
        .exclude(pk=lexeme.pk)
        .order_by("id")[:10],
        "history": history(lexeme),
    }
    return render(request, "lexicon/lexeme.html", context, status=status)
