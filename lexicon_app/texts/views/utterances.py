from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.errors import UserError
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.access import project_view
from lexicon_app.texts import editing, long_sentences, recordings
from lexicon_app.texts.cutter import Cutter
from lexicon_app.texts.forms import UtteranceForm
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.suggestions import to_cut_next
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.web.downloads import audio


@project_view()
def utterance(request: HttpRequest, project: Project, utterance_id: int) -> HttpResponse:
    return _edit(request, project, _utterance(project, utterance_id), marking=False)


@project_view()
@require_POST
def cut(request: HttpRequest, project: Project, utterance_id: int) -> HttpResponse:
    return _edit(request, project, _utterance(project, utterance_id), marking=True)


def _edit(request: HttpRequest, project: Project, utterance: Utterance, *, marking: bool) -> HttpResponse:
    """Every button saves both the cuts and the text. If either is refused, the page comes back with both."""
    posted = request.POST
    form = UtteranceForm(project, utterance, posted if "transcription" in posted else None)
    if request.method == "POST" and not form.errors:
        try:
            _save(request, utterance, form, marking=marking)
        except UserError as error:
            messages.error(request, str(error))
            utterance.refresh_from_db()
        else:
            following = to_cut_next(project, 1) if "next" in posted and not utterance.cuts_outdated else []
            return redirect("utterance", project.pk, (following[0] if following else utterance).pk)
    return _editor(request, project, utterance, form)


def _save(request: HttpRequest, utterance: Utterance, form: UtteranceForm, *, marking: bool) -> None:
    posted = request.POST
    gaps = posted.get("cuts", "").split()
    marked = marking or set(gaps) != set(posted.get("shown_cuts", "").split())
    changes = form.changes() if form.is_bound else {}
    with transaction.atomic():
        cutter = Cutter(utterance, editing.locked(utterance))
        if marked and posted.get("phonemes", "").split() != cutter.phonemes:
            raise UserError("This sentence was changed while the page was open. Please mark it again.")
        unseen = form.catch_up(utterance) if form.is_bound else []
        if marked and utterance.valid_cuts is not None and "shown_cuts" in posted:
            theirs = cutter.gaps([])
            if set(theirs) not in (set(gaps), set(posted["shown_cuts"].split())):
                unseen.append(f"Its words are now marked as “{cutter.spaced(theirs)}”.")
        if unseen:
            raise UserError(
                "This sentence was changed while the page was open, so nothing was saved. "
                f"{' '.join(unseen)} Save again to put yours in its place."
            )
        if marked:
            editing.store_cuts(utterance, None if "forget" in posted else cutter.offsets(gaps))
        editing.correct_utterance(utterance, **changes)
    messages.success(request, f"{'Corrected' if changes else 'Saved'}. The next run will use it.")


def _editor(
    request: HttpRequest, project: Project, utterance: Utterance, form: UtteranceForm
) -> HttpResponse:
    transcribers = Transcribers(project)
    (line,) = lines(project, [utterance], transcribers)
    cutter = Cutter(utterance, transcribers[utterance.corpus_id])
    saved = cutter.gaps([word.form for word in line.words])
    kept = "cuts" in request.POST and request.POST.get("phonemes", "").split() == cutter.phonemes
    context = {
        "project": project,
        "utterance": utterance,
        "line": line,
        "form": form,
        "cutter": cutter,
        "saved": saved,
        "cuts": dict.fromkeys(request.POST.get("cuts", "").split() if kept else saved),
        "too_long": long_sentences.notices(
            [(utterance.position, utterance)], transcribers[utterance.corpus_id]
        ),
        "playable": recordings.playable(project, [utterance]),
    }
    return render(request, "texts/utterance.html", context)


@project_view()
def suggestions(request: HttpRequest, project: Project) -> HttpResponse:
    cut_by_hand = Utterance.objects.visible(project).filter(hand_cuts__isnull=False)
    context = {
        "project": project,
        "lines": lines(project, to_cut_next(project, 10), Transcribers(project)),
        "done": cut_by_hand.filter(cuts_outdated=False).count(),
        "outdated": cut_by_hand.filter(cuts_outdated=True)[:20],
    }
    return render(request, "texts/suggestions.html", context)


@project_view()
def clip(request: HttpRequest, project: Project, utterance_id: int) -> HttpResponse:
    return audio(request, recordings.clip(project, _utterance(project, utterance_id)))


def _utterance(project: Project, utterance_id: int) -> Utterance:
    return get_object_or_404(Utterance.objects.visible(project), pk=utterance_id)
