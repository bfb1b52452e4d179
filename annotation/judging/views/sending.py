"""Sending rows of the lexicon to speakers, without leaving the list."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.judging.picking import add_picked, take_back
from lexicon_app.lexicon.articles import Article
from lexicon_app.lexicon.views.workbench import changed_rows, row_action
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view


@row_action
def send(
    request: HttpRequest, project: Project, ticked: list[Article], posted: dict[str, Any]
) -> JsonResponse:
    session, cards = add_picked(project, [meaning.face for article in ticked for meaning in article.kept])
    more: dict[str, Any] = {
        "link": {"href": reverse("session", args=[project.pk, session.pk]), "textContent": session.name}
    }
    if cards:
        more["undo"] = reverse("unsend_rows", args=[project.pk, session.pk, cards[0], cards[-1]])
    return changed_rows(project, [], f"{len(cards)} new card{pluralize(cards)} for speakers, in", **more)


@project_view()
@require_POST
def unsend(
    request: HttpRequest, project: Project, session_id: int, first_card: int, last_card: int
) -> JsonResponse:
    session = get_object_or_404(project.sessions, pk=session_id, picked=True)
    kept = take_back(session, first_card, last_card)
    answered = f" {kept} had been answered, and stay{pluralize(kept, 's,')}." if kept else ""
    return changed_rows(project, [], f"The cards have been taken back.{answered}")
