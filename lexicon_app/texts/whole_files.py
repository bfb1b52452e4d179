"""The file to keep for a text whose new version is an export: with what that left out or hid for consent."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction

from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.formats.source import Source
from lexicon_app.formats.writers.originals import elan_returns, flextext_returns
from lexicon_app.formats.writers.originals.elan import ElanFile
from lexicon_app.formats.writers.originals.flextext import FlexFile
from lexicon_app.formats.writers.originals.trees import serialised
from lexicon_app.models import Corpus
from lexicon_app.storage import files
from lexicon_app.texts.file_voices import FileVoices
from lexicon_app.texts.matching import match
from lexicon_app.texts.plans import Incoming, Plan
from lexicon_app.texts.returns import marked_text
from lexicon_app.texts.voices import ANY_VOICE, Pseudonyms, pseudonym, real_names


@contextmanager
def whole_file(plan: Plan, incoming: Incoming, details: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The text's `details` that differ from those of the file as it was sent."""
    corpus, data = plan.corpus, incoming.data
    if data and corpus.file and corpus.format == incoming.format and not (plan.corrects or plan.returned):
        data, mapping = _made_whole(corpus, data, Mapping(**details["mapping"]), plan.lacking)
    if data is incoming.data:
        yield {}
        return
    file = files.store(data)
    try:
        yield {"file": file, "mapping": mapping._asdict()}
    finally:
        transaction.on_commit(lambda: files.release([incoming.file, file]))


def _made_whole(
    corpus: Corpus, data: bytes, mapping: Mapping, lacking: Collection[str]
) -> tuple[bytes, Mapping]:
    """From the text's present file. `lacking` are withdrawn voices."""
    # That file may have been an export too.
    voices = {*lacking, *(pseudonym(corpus.project, name) for name in lacking)}
    with suppress(FormatError, FileNotFoundError):
        if voices and corpus.format in _WITH_VOICES:
            data = _WITH_VOICES[corpus.format](corpus, data, mapping, voices)
        if corpus.format == "ELAN" and ANY_VOICE.encode() in data:
            return _with_names(corpus, data, mapping)
    return data, mapping


def _with_names(corpus: Corpus, data: bytes, mapping: Mapping) -> tuple[bytes, Mapping]:
    project, earlier, returned = (
        corpus.project,
        ElanFile(*_own(corpus)),
        ElanFile(*_sent(corpus, data, mapping)),
    )
    public, real = Pseudonyms(project), real_names(project)
    recordings = {each.recording: public.recording(each) for each in corpus.utterances.all()[:1]}
    if not elan_returns.name_again(earlier, returned, FileVoices(project, recordings, earlier.voices)):
        return data, mapping
    tiers = Mapping._make(
        before if ANY_VOICE in repr(now) else now
        for before, now in zip(Mapping(**corpus.mapping), mapping, strict=True)
    )

    def said(file: ElanFile) -> list[Record]:
        return [
            each._replace(speaker=real.get(each.speaker, each.speaker), source_id="", recording="")
            for each in file.records.values()
        ]

    whole = ElanFile(*_sent(corpus, named := serialised(returned.root), tiers))
    # The next export hides only the names that the project or the file's tiers have.
    unknown = earlier.voices.keys() - whole.voices.keys() - {*real.values()}
    hidden_again = all(name.startswith(ANY_VOICE) for name in unknown)
    return (named, tiers) if hidden_again and said(whole) == said(returned) else (data, mapping)


def _with_tiers(corpus: Corpus, data: bytes, mapping: Mapping, voices: set[str]) -> bytes:
    earlier, returned = ElanFile(*_own(corpus)), ElanFile(*_sent(corpus, data, mapping))
    before, now = (
        {(each.source_id, each.start_ms) for each in f.records.values()} for f in (earlier, returned)
    )
    # Annotations go back by their ids, which mean something else in a file that was made anew.
    descends = marked_text(corpus.project, data) == corpus or 2 * len(before & now) > len(now)
    if not (descends and elan_returns.put_back(earlier, returned, voices)):
        return data
    whole = ElanFile(*_sent(corpus, grafted := serialised(returned.root), mapping))
    unread = [span.id for tier in whole.tiers if tier.speaker in voices for span in tier.spans]
    return grafted if _can_be_screened(earlier, returned, whole, voices, unread) else data


def _with_phrases(corpus: Corpus, data: bytes, mapping: Mapping, voices: set[str]) -> bytes:
    earlier, returned = FlexFile(*_own(corpus), ""), FlexFile(*_sent(corpus, data, mapping), "")
    others = {row: record for row, record in earlier.records.items() if record.speaker not in voices}
    rows, theirs = list(others), list(returned.records)
    pairs = match([*others.values()], [*returned.records.values()])
    same = {rows[old]: theirs[new] for new, old in pairs.items()}
    if not flextext_returns.put_back(earlier, returned, voices, same):
        return data
    whole = FlexFile(*_sent(corpus, grafted := serialised(returned.root), mapping), "")
    return grafted if _can_be_screened(earlier, returned, whole, voices) else data


_WITH_VOICES = {"ELAN": _with_tiers, "FLExText": _with_phrases}


def _can_be_screened(
    earlier: ElanFile | FlexFile,
    returned: ElanFile | FlexFile,
    whole: ElanFile | FlexFile,
    voices: set[str],
    unread: Collection[str] = (),
) -> bool:
    """Unless what was put back still reads as those voices', the next export might not leave it out."""

    def ids(file: ElanFile | FlexFile, *, theirs: bool) -> Counter[str]:
        return Counter(each.source_id for each in file.records.values() if (each.speaker in voices) == theirs)

    found = ids(whole, theirs=True) + Counter(unread)
    return ids(whole, theirs=False) == ids(returned, theirs=False) and found >= ids(earlier, theirs=True)


def _own(corpus: Corpus) -> tuple[Source, Mapping]:
    return _sent(corpus, files.load(corpus.file.name), Mapping(**corpus.mapping))


def _sent(corpus: Corpus, data: bytes, mapping: Mapping) -> tuple[Source, Mapping]:
    source = Source(corpus.name, data, mapping.encoding)
    source.tolerant = True
    return source, mapping
