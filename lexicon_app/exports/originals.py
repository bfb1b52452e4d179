"""The ELAN and FLExText exports. A text goes back in its own file, and any other is written anew."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from lxml import etree

from lexicon_app.exports.recordings import with_renamed_recordings
from lexicon_app.exports.texts import Analysed, analysed
from lexicon_app.formats.documents import FormatError, Mapping, Preferences, Record
from lexicon_app.formats.markup import Element
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.writers import elan, flextext
from lexicon_app.formats.writers.content import Languages, Texts, Written
from lexicon_app.formats.writers.originals.content import Changes, Sentence, Word
from lexicon_app.formats.writers.originals.elan import ElanFile
from lexicon_app.formats.writers.originals.flextext import FlexFile
from lexicon_app.formats.writers.originals.trees import serialised
from lexicon_app.models import Corpus, Project
from lexicon_app.storage import files
from lexicon_app.texts.file_voices import FileVoices
from lexicon_app.texts.matching import match
from lexicon_app.texts.meanings import Source as Glossed
from lexicon_app.texts.returns import mark_of, sealed
from lexicon_app.texts.revisions import Stored, side_by_side, stored_utterances
from lexicon_app.texts.voices import real_names

Opener = Callable[[Source, Mapping], ElanFile | FlexFile]


class Text(NamedTuple):
    corpus: Corpus
    title: str  # without voices' names
    original: Element | None
    rest: Texts  # the sentences that the original has no place for


def write_elan(project: Project, languages: Languages, filters: dict[str, Any] | None) -> Written:
    written = []
    for text in _texts(project, languages, filters, "ELAN", ElanFile):
        documents = elan.documents(text.rest, mark_of(text.corpus))
        if text.original is not None:
            stem = re.sub(r"(?i)\.eaf(?=( \(\d+\))*$)", "", text.title)
            documents = [(stem, serialised(text.original))] + [(f"{stem}-added", new) for _, new in documents]
        written += [(name, sealed(data, [text.corpus])) for name, data in documents]
    return with_renamed_recordings(project, elan.zipped(written))


def write_flextext(project: Project, languages: Languages, filters: dict[str, Any] | None) -> bytes:
    opener = partial(FlexFile, language=languages.translation_tag)
    texts, documents = list(_texts(project, languages, filters, "FLExText", opener)), []
    for text in texts:
        rest = text.rest
        if text.original is not None:
            documents.append(text.original)
            added = [line._replace(title=f"{text.title} (added)") for line in rest.utterances]
            rest = rest._replace(utterances=added)
        documents += [flextext.document(rest)] if rest.utterances else []
    root, *others = documents
    for other in others:
        root.extend([*other.itersiblings(etree.Comment, preceding=True), *other])
    return sealed(serialised(root), [text.corpus for text in texts])


GIVEN_BACK = {"elan": write_elan, "flextext": write_flextext}


def _texts(
    project: Project, languages: Languages, filters: dict[str, Any] | None, format: str, opener: Opener
) -> Iterator[Text]:
    corpora = {corpus.pk: corpus for corpus in project.corpora.all()}
    # Release 0.1.0 could keep one file as two texts, and one of them may be withdrawn.
    uses = Counter(corpus.file.name for corpus in corpora.values() if corpus.withdrawn)
    for pk, group in groupby(analysed(project, filters, uncut=True), lambda each: each.utterance.corpus_id):
        corpus, shown = corpora[pk], list(group)
        text = Text(
            corpus, shown[0].line.title, None, Texts(project.name, languages, [s.line for s in shown])
        )
        if corpus.format == format and not uses[corpus.file.name] and (file := _opened(corpus, opener)):
            uses[corpus.file.name] += 1
            text = _with_original(text, shown, file)
        yield text


def _opened(corpus: Corpus, opener: Opener) -> ElanFile | FlexFile | None:
    """Erasing a voice deletes the file. One that cannot be read cannot be screened for consent."""
    if not corpus.file:
        return None
    mapping, project = Mapping(**corpus.mapping), corpus.project
    known = Preferences(project.gloss_tag, other_languages=tuple(project.other_tags))
    try:
        source = Source(corpus.name, files.load(corpus.file.name), mapping.encoding, known)
        source.tolerant = True
        return opener(source, mapping)
    except (FormatError, FileNotFoundError):
        return None


def _with_original(text: Text, shown: list[Analysed], file: ElanFile | FlexFile) -> Text:
    project, left = text.corpus.project, {each.utterance.pk: each for each in shown}
    recordings = {each.utterance.recording: each.line.recording for each in shown}
    names, sentences, withdrawn = FileVoices(project, recordings, file.voices), {}, set()
    in_file = cache(lambda: _words(" ".join(file.root.itertext())))
    for row, record, stored in _matched(project, text.corpus, file.records):
        if stored and (each := left.pop(stored.id, None)):
            sentences[row] = _sentence(each, _corrections(record, stored, in_file))
        elif names.is_withdrawn((stored.shown if stored else record).speaker):
            withdrawn.add(row)
    if not sentences:
        return text
    original = file.edited(Changes(sentences, withdrawn, names, mark_of(text.corpus)))
    rest = text.rest._replace(utterances=[each.line for each in left.values()])
    return Text(text.corpus, names.label(text.title), original, rest)


def _matched(
    project: Project, corpus: Corpus, records: dict[int, Record]
) -> Iterator[tuple[int, Record, Stored | None]]:
    """As an upload would pair them, since the release that read the file may have read it otherwise."""
    real, stored = real_names(project), stored_utterances(corpus)
    own = [record._replace(speaker=real.get(record.speaker, record.speaker)) for record in records.values()]
    pairs = match([row.uploaded for row in stored], own)
    for at, (row, record) in enumerate(zip(records, own, strict=True)):
        yield row, record, stored[pairs[at]] if at in pairs else None


def _corrections(
    record: Record, stored: Stored, in_file: Callable[[], set[str]]
) -> dict[int | str, tuple[str, str]]:
    """Made in the site, or sent through the API. What an earlier release only read otherwise is none."""
    versions = side_by_side(record, stored.uploaded, stored.shown)
    return {
        part: (read, now)
        for part, (read, uploaded, now) in versions.items()
        if read != now and (uploaded != now or not _words(now) <= in_file())
    }


def _sentence(each: Analysed, corrections: dict[int | str, tuple[str, str]]) -> Sentence:
    words = [
        Word(word.form, word.gloss, word.confirmed, source == Glossed.CHOSEN, source == Glossed.UPLOADED)
        for word, source in zip(each.line.words, each.sources, strict=False)
    ]
    typed = each.line.typed.split()
    return Sentence(words, typed if len(typed) == len(words) else [word.form for word in words], corrections)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", clean(text)))
