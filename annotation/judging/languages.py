"""A card in the speaker's own language. It still asks about its entry, whose gloss stays in sight."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from annotation.judging.deck import Face
from annotation.judging.seats import Seat
from annotation.models import Judgment
from lexicon_app.formats.languages import as_tag, from_tag
from lexicon_app.lexicon.concordance import Example, Pieces, with_gloss_marked
from lexicon_app.models import Project


def reading_language(request: HttpRequest, seat: Seat) -> str:
    """The one that was set for the speaker, else their screens', else their phone's, else the models'."""
    speaker, project = seat.speaker, seat.speaker.project
    if not project.other_tags:
        return project.gloss_tag
    tags, chosen = [project.gloss_tag, *project.other_tags], request.session.get("languages", {})
    screens = chosen.get(str(speaker.uuid)) or speaker.language or chosen.get("")
    # A linguist's laptop says nothing of the speaker whom they assist.
    accepted = () if seat.assistant else parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    wanted = [
        speaker.translation_language,
        *([screens] if screens else [from_tag(tag) for tag, _ in accepted]),
    ]
    return next((tag for each in wanted if (tag := as_tag(each, tags)) in tags), project.gloss_tag)


def card_languages(project: Project, face: Face, reading: str) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """What the card says of its languages, and each example's translation with its own."""
    own = face.entry.language or project.gloss_tag
    gloss = face.others.get(reading, {}).get("gloss", "")
    translations = [
        {"translation": pieces, "language": reading}
        if reading != own and (pieces := _translation(project, example, reading, gloss))
        else {"translation": _translation(project, example, own, face.entry.gloss), "language": own}
        for example in face.examples
    ]
    spoken = gloss or any(each["language"] != own for each in translations)
    return {"language": own, "shown_language": reading if spoken else "", "shown_gloss": gloss}, translations


def _translation(project: Project, example: Example, language: str, gloss: str) -> Pieces:
    if language == project.gloss_tag:
        return example.translation
    return with_gloss_marked(example.utterance.translation_in(language), gloss)


def follow_tag(project: Project, before: str, after: str, **_: object) -> None:
    project.speakers.filter(translation_language=before).update(translation_language=after)
    Judgment.objects.filter(speaker__project=project, shown_language=before).update(shown_language=after)
