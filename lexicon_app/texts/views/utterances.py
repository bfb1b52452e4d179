from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from induction.errors import InductionError
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.access import project_view
from lexicon_app.texts import editing, recordings
from lexicon_app.texts.forms import UtteranceForm
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.suggestions import to_cut_next
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.web.downloads import audio


@project_view()
def utterance(request: HttpRequest, project: Project, utterance_id: int) -> HttpResponse:
    utterance = _utterance(project, utterance_id)
    form = UtteranceForm(request.POST or None, initial=vars(utterance))
    if form.is_valid():
        # Only what this page changed, so that it undoes nothing done in another tab.
        editing.correct_utterance(utterance, **{side: form.cleaned_data[side] for side in form.changed_data})
        messages.success(request, "Corrected. The next run will use it.")
        return redirect("utterance", project.pk, utterance.pk)
    transcribers = Transcribers(project)
    (line,) = lines(project.current_run_id, [utterance], transcribers)
    phonemes, _, cuts, _ = transcribers.sentence(utterance)
    # A run made under another inventory may not spell today's phonemes.
    with suppress(InductionError):
        cuts = transcribers[utterance.corpus_id].cuts(phonemes, [word.form for word in line.words])
    context = {
        "project": project,
        "utterance": utterance,
        "line": line,
        "form": form,
        "phonemes": phonemes,
        "cuts": set(cuts),
        "playable": recordings.playable(project, [utterance]),
    }
    return render(request, "texts/utterance.html", context)


@project_view()
@require_POST
def cut(request: HttpRequest, project: Project, utterance_id: int) -> HttpResponse:
    utterance = _utterance(project, utterance_id)
    if request.POST.get("phonemes", "").split() != list(Transcribers(project).sentence(utterance).phonemes):
        raise UserError("This sentence was changed while the page was open. Please mark it again.")
    cuts = [int(text) for text in request.POST.get("cuts", "").split() if text.isdecimal() and len(text) < 9]
    editing.set_cuts(utterance, None if "forget" in request.POST else cuts)
    messages.success(request, "Saved. The next run will learn from it.")
    following = to_cut_next(project, 1) if "next" in request.POST else []
    return redirect("utterance", project.pk, (following[0] if following else utterance).pk)


@project_view()
def suggestions(request: HttpRequest, project: Project) -> HttpResponse:
    cut_by_hand = Utterance.objects.visible(project).filter(hand_cuts__isnull=False)
    context = {
        "project": project,
        "lines": lines(project.current_run_id, to_cut_next(project, 10), Transcribers(project)),
        "done": cut_by_hand.filter(cuts_outdated=False).count(),
        "outdated": cut_by_hand.filter(cuts_outdated=True)[:20],
    }
    return render(request, "texts/suggestions.html", context)


@project_view()
def clip(request: HttpRequest, project: Project, utterance_id: int) -> HttpResponse:
    return audio(request, recordings.clip(project, _utterance(project, utterance_id)))


def _utterance(project: Project, utterance_id: int) -> Utterance:
    return get_object_or_404(Utterance.objects.visible(project), pk=utterance_id)
