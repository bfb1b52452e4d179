"""Which of a project's texts those in a FLExText file came from. FLEx keeps no mark, so sentences tell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.readers import flextext
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage import files
from lexicon_app.texts.matching import TELLING, spoken
from lexicon_app.texts.returns import untouched_export

Sentences = Sequence[Collection[str]]  # each in all its writing systems


def by_origin(project: Project, name: str, data: bytes) -> list[tuple[str, bytes]]:
    """A file for each of the project's texts that it holds, and one for the rest."""
    whole = [(name, data)]
    if data.count(b"<interlinear-text") < 2 or not project.corpora.exists():
        return whole
    if project.corpora.filter(file=files.content_name(data)).exists() or untouched_export(project, data):
        return whole
    try:
        texts = flextext.texts_in(name, data)
    except FormatError:
        return whole  # which its reader then refuses
    found = origins(project, [flextext.sentences_of(text) for text in texts])
    own = {corpus for corpus in found if corpus and corpus.format == "FLExText"}
    parts = defaultdict(list)
    for text, corpus in zip(texts, found, strict=True):
        # A FLEx project's file grows by new texts.
        parts[corpus or (next(iter(own)) if len(own) == 1 else None)].append(text)
    if len(parts) < 2:
        return whole
    return [(_name(corpus) if corpus else name, flextext.file_of(part)) for corpus, part in parts.items()]


def origins(project: Project, texts: Sequence[Sentences]) -> list[Corpus | None]:
    said = [[set(map(spoken, sentence)) - {""} for sentence in text] for text in texts]
    wanted = {each for text in said for sentence in text for each in sentence}
    corpora, holders = project.corpora.defer("skipped").in_bulk(), defaultdict(set)
    for corpus, text in Utterance.objects.filter(corpus__project=project).values_list(
        "corpus", "transcription"
    ):
        if corpus in corpora and (text := spoken(text)) in wanted:
            holders[text].add(corpora[corpus])
    return [
        _origin([{corpus for each in sentence for corpus in holders[each]} for sentence in text])
        for text in said
    ]


def _origin(holders: list[set[Corpus]]) -> Corpus | None:
    """Given the texts that have each sentence. A copy that was kept as a text of its own comes first."""
    shared = Counter(corpus for each in holders for corpus in each)

    def fits(corpus: Corpus) -> bool:
        within, most = 2 * shared[corpus] >= len(holders), 2 * shared[corpus] >= corpus.size
        if corpus.format == "FLExText":  # which may hold many texts
            return within
        return (within or most) if shared[corpus] >= TELLING else (within and most)

    return max(
        filter(fits, shared),
        key=lambda each: (shared[each], each.format == "FLExText", -each.pk),
        default=None,
    )


def _name(corpus: Corpus) -> str:
    return corpus.name if corpus.format == "FLExText" else f"{PurePosixPath(corpus.name).stem[:230]}.flextext"
