"""Recordings of an entry's form on its own."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.models import Speaker, SpokenWord
from lexicon_app.errors import UserError
from lexicon_app.formats import audio
from lexicon_app.lexicon.selection import lexeme_of
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Alteration, Entry, Project
from lexicon_app.storage import files


def store_speech(upload: File, *, seconds: int, megabytes: int, rate: int) -> str:
    """As WAV, and so without a video's picture or a recorder's tags. Returns the stored file's name."""
    name = str(upload.name)
    if upload.size > megabytes * 2**20 or (length := audio.duration_ms(name, upload)) > 1000 * seconds:
        raise UserError(f"{name} is too long. The limit is {seconds} seconds and {megabytes} MB.")
    return files.store(audio.mono_wav(name, upload, (0, length), rate))


def save_word(entry: Entry, *, speaker: Speaker, upload: File) -> None:
    """It replaces only this speaker's recording of the form. Another's is heard again if this one goes."""
    stored = store_speech(upload, seconds=30, megabytes=20, rate=48_000)
    with transaction.atomic():
        entry.project.lock()
        earlier = speaker.spoken_words.filter(entry__form=entry.form)
        replaced = list(earlier.values_list("file", flat=True))
        earlier.delete()
        speaker.spoken_words.create(entry=entry, file=stored)
    files.release(replaced)


def remove_word(word: SpokenWord) -> None:
    word.delete()
    files.release([word.file.name])


def recordings_of(entry: Entry) -> list[SpokenWord]:
    """Of its form under any gloss, newest first, and then those from before a correction or its undoing."""
    words = _audible(entry.project_id).select_related("speaker").order_by("-id")
    namesakes = Entry.objects.filter(project=entry.project_id, form=entry.form)
    own, earlier = Q(entry__form=entry.form), Q(entry__sense=None, entry__corrects__form=entry.form)
    for lexeme, old, _, back in set(_corrections(entry.project_id).filter(replaced_by__in=namesakes)):
        earlier |= (corrected := Q(entry__sense__lexeme=lexeme, entry__form=old))
        if back:
            own |= corrected
    return list(dict.fromkeys([*words.filter(own), *words.filter(earlier)]))


def spoken_word(entry: Entry) -> SpokenWord | None:
    """The one that is heard on cards and in exports."""
    return next(iter(recordings_of(entry)), None)


def other_forms_said(entry: Entry) -> list[tuple[Entry, SpokenWord]]:
    """Of its lexeme, such as a headword that was merged into it."""
    if not (lexeme := lexeme_of(entry)):
        return []
    entries = in_dictionary(Entry.objects.filter(sense__lexeme=lexeme, replaced_by=None)).order_by("id")
    by_form = {each.form: each for each in entries.exclude(form=entry.form)}
    said = spoken_forms(entry.project, by_form) if by_form else ()
    return [(by_form[form], word) for form in sorted(said) for word in recordings_of(by_form[form])]


def spoken_forms(project: Project, forms: Collection[str]) -> set[str]:
    return files_by_form(project).keys() & forms


def files_by_form(project: Project, **_: object) -> dict[str, str]:
    """As in `spoken_word`, the newest counts."""
    columns = ("entry__sense__lexeme", "entry__form", "entry__corrects__form", "file")
    rows = _audible(project.pk).order_by("id").values_list(*columns)
    successors: dict[Any, set[str]] = defaultdict(set)
    restored: dict[Any, set[str]] = defaultdict(set)
    for lexeme, old, new, back in _corrections(project.pk) if rows else ():
        (restored if back else successors)[lexeme, old].add(new)
    corrected = {
        new: file
        for lexeme, form, original, file in rows
        for new in (successors[lexeme, form] if lexeme else [original or form])
    }
    return corrected | {
        own: file for lexeme, form, _, file in rows for own in (form, *restored[lexeme, form])
    }


def audio_of(entry: Entry) -> bytes:
    """Empty if there is none."""
    word = spoken_word(entry)
    return files.load(word.file.name) if word else b""


def _corrections(project_id: int) -> QuerySet[Entry, Any]:
    """Each one's lexeme, old form and new form, and whether it goes back to a form that the word had before.

    If so, the takes made in between are that form's own. A recording may be under another gloss or language.
    """
    former = Alteration.objects.filter(
        entry=OuterRef("replaced_by"), field="replaced_by", change__undone=False
    )
    corrected = Entry.objects.filter(project=project_id, replaced_by__isnull=False, sense__isnull=False)
    changed = corrected.exclude(form=F("replaced_by__form"))
    return changed.values_list("sense__lexeme", "form", "replaced_by__form", Exists(former))


def _audible(project_id: int) -> QuerySet[SpokenWord]:
    return SpokenWord.objects.filter(
        entry__project=project_id, entry__withdrawn=False, speaker__withdrawn=False
    )
