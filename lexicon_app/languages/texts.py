"""The follow-ups that bring a project's texts into its models' new language. Each can be run again."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet

from lexicon_app.formats.documents import NOT_CHOSEN, Document, FormatError, Mapping, Record
from lexicon_app.models import Corpus, Project, Utterance, WordAnalysis
from lexicon_app.storage import bulk, files
from lexicon_app.storage.search import search_key
from lexicon_app.storage.turns import in_turns, turn
from lexicon_app.texts.imports import read_file, recount
from lexicon_app.texts.uploaded_glosses import renew_glossing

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
    """A glossed file may have glosses in this language too, or newer ones than those that were set aside."""
    for corpus in project.corpora.exclude(file=""):
        with suppress(FileNotFoundError, FormatError):
            if document := _with_glosses(project, corpus):
                with turn(project):  # the line's name is what tells that the glosses are the file's own
                    corpus.mapping["glosses"] = document.mapping.glosses
                    corpus.skipped = _with_unread_tiers(corpus, document)
                    corpus.save(update_fields=["mapping", "skipped"])
                renew_glossing(corpus, document)


def _with_unread_tiers(corpus: Corpus, document: Document) -> list[Any]:
    """Its notes. Which tiers are left unread depends on the language."""
    now = [note for note in document.skipped if note.reason == NOT_CHOSEN]
    return [each for note in corpus.skipped for each in (now if note[1] == NOT_CHOSEN else [note])]


def _with_glosses(project: Project, corpus: Corpus) -> Document | None:
    """With the line that gave its glosses in this language before, or else with the one that is proposed."""
    glossed = WordAnalysis.objects.filter(utterance__corpus=corpus, uploaded=True)
    if not glossed.exists():
        return None
    data, mapping = files.load(corpus.file.name), Mapping(**corpus.mapping)
    proposed = read_file(project, corpus.name, data, mapping)
    if not (before := set(glossed.filter(language="").values_list("gloss", flat=True))):
        return proposed if corpus.translated else None

    def shared(document: Document) -> int:
        return len(before & {word.gloss for words in document.glossing.words for word in words})

    others = (
        read_file(project, corpus.name, data, mapping._replace(glosses=name))
        for name, _ in proposed.glossing.choices
        if name != proposed.mapping.glosses
    )
    best = max(chain([proposed], others), key=shared)
    return best if 2 * shared(best) > len(before) else None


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
