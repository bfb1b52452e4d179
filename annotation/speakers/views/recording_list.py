"""Record a word, and go on to the next."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotation.speakers.recording_list import next_unrecorded, prompts
from annotation.speakers.spoken_words import save_word, spoken_word
from annotation.speakers.views.spoken_words import uploaded_word
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.articles import article
from lexicon_app.models import Entry, Project
from lexicon_app.projects.access import project_view


@project_view()
def page(request: HttpRequest, project: Project, speaker_id: int) -> HttpResponse:
    """Shows the form `word`, or else the next after the form `after`, which can be heard and said again."""
    speaker = get_object_or_404(project.speakers, pk=speaker_id, withdrawn=False)
    if request.method == "POST":
        entry = _entry_or_404(project, request.POST.get("word", ""))
        save_word(entry, speaker=speaker, upload=uploaded_word(request))
        return redirect(
            reverse("speaker_recording", args=[project.pk, speaker_id], query={"after": entry.form})
        )
    listed = prompts(project)
    by_form, after = {prompt.form: prompt for prompt in listed}, request.GET.get("after", "")
    prompt = by_form.get(request.GET.get("word", "")) or next_unrecorded(listed, after)
    context = {
        "project": project,
        "speaker": speaker,
        "article": article(project.lexemes.get(pk=prompt.lexeme)) if prompt else None,
        "last": spoken_word(_entry_or_404(project, after)) if after in by_form else None,
        "done": sum(prompt.recorded for prompt in listed),
        "total": len(listed),
    }
    return render(request, "speakers/recording_list.html", context)


def _entry_or_404(project: Project, form: str) -> Entry:
    """A recording is heard for its form under any gloss. A confirmed entry is the likeliest to last."""
    entries = project.entries.filter(form=clean(form), withdrawn=False)
    entries = entries.alias(confirmed=Q(status=Entry.Status.CONFIRMED))
    return get_object_or_404(entries.order_by("-confirmed", "id")[:1])
