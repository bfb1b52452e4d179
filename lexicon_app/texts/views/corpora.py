from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.models import Project, Utterance
from lexicon_app.projects.access import project_view
from lexicon_app.texts import editing, long_sentences
from lexicon_app.texts.forms import ReadingForm
from lexicon_app.texts.passages import passages, progress
from lexicon_app.texts.recordings import playable
from lexicon_app.texts.sample import create_sample_project
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.web.forms import SearchForm
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import cleaned

SENTENCES = 25


@project_view()
def corpus_list(request: HttpRequest, project: Project) -> HttpResponse:
    context = {
        "project": project,
        "corpora": project.corpora.defer("skipped"),
        "waiting": project.uploads.exists(),
    }
    return render(request, "texts/list.html", context)


@project_view()
def corpus(request: HttpRequest, project: Project, corpus_id: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=corpus_id)
    if request.method == "POST":
        sent = ReadingForm(request.POST, initial=vars(corpus.reading))
        standing = {name: getattr(corpus.reading, name) for name in cleaned(sent)}
        editing.set_reading(corpus, **standing | sent.changes())
        messages.success(request, "Saved. The next run will read the text this way.")
        return redirect("corpus", project.pk, corpus.pk)
    page = page_of(request, editing.search_utterances(corpus, **cleaned(SearchForm(request.GET))), SENTENCES)
    transcribers = Transcribers(project)
    voices = list(project.withdrawn_voices.values_list("name", flat=True))
    context = {
        "project": project,
        "corpus": corpus,
        "page": page,
        "hidden": corpus.utterances.filter(speaker__in=voices).count() if voices else 0,
        "passages": passages(project, page.rows, transcribers),
        "progress": progress(corpus, transcribers),
        "too_long": long_sentences.notices_for(corpus),
        "playable": playable(project, page.rows),
        "form": ReadingForm(initial=vars(corpus.reading)),
    }
    return render(request, "texts/corpus.html", context)


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, corpus_id: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=corpus_id)
    editing.remove_corpus(corpus)
    hidden = Utterance.objects.withdrawn(project).exists()
    but = " Entries that only withdrawn sentences have now are hidden until a text has them again." * hidden
    messages.success(request, f"{corpus.name} has been removed. Every entry and judgment is kept.{but}")
    return redirect("corpora", project.pk)


@login_required
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return redirect("project", create_sample_project(request.user).pk)
