"""Taking withdrawn people's names out of the labels in a scratch copy of a project."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from lexicon_app.formats.grid import numbered
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage import bulk
from lexicon_app.texts.recording_names import recording_key
from lexicon_app.texts.voices import NameHider, forget_earlier_voices, pseudonym, voice_sizes

Hide = Callable[[str], str]
_LABELS = ("source_id", "own_label", "heading", "recording")


def forget_voices(copy: Project, judges: Sequence[str]) -> None:
    """They and these judges get the exports' pseudonyms. Other voices keep their names, even a relative's."""
    if not (withdrawn := [*copy.withdrawn_voices.values_list("name", flat=True), *judges]):
        return
    shown = {name: name for name in voice_sizes(copy)} | {name: pseudonym(copy, name) for name in withdrawn}
    hider, in_prose = NameHider(shown), NameHider(shown, inside_words=False)
    corpora = list(copy.corpora.all())
    for corpus, name in zip(corpora, _distinct([corpus.name for corpus in corpora], hider), strict=True):
        about = str([corpus.title, corpus.skipped, corpus.doubts, *corpus.mapping.values()])
        if _relabel(corpus, hider) or name != corpus.name or in_prose(about) != about:
            # As when a voice is erased. The file has the same labels, which no export would know to hide.
            corpus.file = corpus.translations_file = ""
            corpus.skipped, corpus.doubts, corpus.mapping = [], [], {}
        corpus.name, corpus.title = name, in_prose(corpus.title)
        corpus.save()
    for corpus_id in {*copy.recordings.values_list("corpus", flat=True)}:
        recordings = list(copy.recordings.filter(corpus=corpus_id))
        for each, name in zip(recordings, _distinct([each.name for each in recordings], hider), strict=True):
            # One that was matched by hand, or followed its sentence, goes by another name than its own.
            key = recording_key(name if each.key == recording_key(each.name) else hider(each.key))
            if (name, key) != (each.name, each.key):
                copy.recordings.filter(pk=each.pk).update(name=name, key=key)
    for upload in copy.uploads.all():
        copy.uploads.filter(pk=upload.pk).update(name=hider(upload.name)[:255])
    copy.withdrawn_voices.all().delete()
    forget_earlier_voices(copy, withdrawn)


def _relabel(corpus: Corpus, hide: Hide) -> bool:
    """Whether any of its sentences had the name."""
    rows = list(corpus.utterances.values_list(*_LABELS, "id"))
    hidden = {label: hide(label) for label in {label for row in rows for label in row[:-1]}}
    changed = [new for row in rows if (new := (*map(hidden.get, row[:-1]), row[-1])) != row]
    bulk.update(Utterance, _LABELS, changed)
    return bool(changed)


def _distinct(names: list[str], hide: Hide) -> list[str]:
    """Two spellings of a name become one pseudonym. A file's name that has none stays as it is."""
    renamed = {name: PurePosixPath(hide(name)) for name in names if hide(name) != name}
    same = [PurePosixPath(name).stem for name in names if name not in renamed]
    stems = numbered([*same, *(path.stem[:240] for path in renamed.values())])[len(same) :]
    new = {name: stem + path.suffix[:8] for (name, path), stem in zip(renamed.items(), stems, strict=True)}
    return [new.get(name, name) for name in names]
