"""The follow-ups that bring a project's texts into its models' new language. Each can be run again."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import Q, QuerySet

from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.models import Project, Utterance, WordAnalysis
from lexicon_app.storage import bulk, files
from lexicon_app.storage.search import search_key
from lexicon_app.storage.turns import in_turns, turn
from lexicon_app.texts.imports import read_file, recount
from lexicon_app.texts.uploaded_glosses import take_glossing

_COLUMNS = ("transcription", "translation", "other_translations")


def stow_translations(project: Project, language: str) -> None:
    """The main translations become those of this further language."""

    def stowed(record: Record) -> Record:
        main = {language: record.translation} if record.translation else {}
        return record.worded(record.transcription, "", record.other_translations | main)

    _reword(project, ~Q(translation=""), stowed, searchable=False)


def take_translations(project: Project) -> None:
    """Those in the models' language become the main ones."""

    def taken(record: Record) -> Record:
        others = dict(record.other_translations)
        return record.worded(record.transcription, others.pop(project.gloss_tag, record.translation), others)

    _reword(project, Q(other_translations__isnull=False), taken, searchable=True)
    for corpus in project.corpora.all():
        with turn(project):
            recount(corpus)


def read_glosses(project: Project) -> None:
    """A file that glossed its words in another language may gloss them in this one too."""
    for corpus in project.corpora.filter(translated__gt=0).exclude(file=""):
        glossed = WordAnalysis.objects.filter(utterance__corpus=corpus, uploaded=True)
        if glossed.exists() and not glossed.filter(language="").exists():
            with suppress(FileNotFoundError, FormatError):
                data, mapping = files.load(corpus.file.name), Mapping(**corpus.mapping)
                take_glossing(corpus, read_file(project, corpus.name, data, mapping))


def _reword(project: Project, which: Q, change: Callable[[Record], Record], *, searchable: bool) -> None:
    """Both as each sentence is, and as its file had it."""

    def write(utterances: QuerySet[Utterance]) -> None:
        rows: list[tuple[Any, ...]] = []
        for id, key, uploaded, *wording in utterances.values_list(
            "id", "search_key", "uploaded_as", *_COLUMNS
        ):
            now, earlier = (each and change(Record("").worded(*each)) for each in (wording, uploaded))
            key = search_key(*now[:2]) if searchable else key
            stored = map(bulk.as_json, (now.other_translations, earlier and earlier.wording))
            rows.append((key, now.translation, *stored, id))
        bulk.update(Utterance, ("search_key", *_COLUMNS[1:], "uploaded_as"), rows)

    in_turns(
        project,
        Utterance.objects.filter(which | Q(uploaded_as__isnull=False), corpus__project=project),
        write,
    )
