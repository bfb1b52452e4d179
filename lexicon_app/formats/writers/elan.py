"""ELAN (EAF 3.0): one file for each text and recording, with a set of tiers for each speaker."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import PurePosixPath

from lxml import etree

from lexicon_app.formats.grid import numbered
from lexicon_app.formats.markup import Element
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Texts, Utterance
from lexicon_app.formats.writers.output import add, archive, portable, xml

PLACEHOLDER_MS = 5000  # ELAN shows nothing that has no times
NOBODY = "unknown"  # in the names of tiers with no speaker
COPY_MARK = "fieldlex-copy"  # a property of the header, which ELAN keeps when it saves
_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
ASSOCIATION, SUBDIVISION = "Symbolic_Association", "Symbolic_Subdivision"
CONSTRAINTS = {ASSOCIATION: "One annotation for each parent", SUBDIVISION: "Untimed parts of the parent"}
# Each tier's parent, and how it depends on it.
_TIERS = {
    "tx": ("", ""),
    "id": ("tx", ASSOCIATION),
    "wd": ("tx", SUBDIVISION),
    "gl": ("wd", ASSOCIATION),
    "guess": ("wd", ASSOCIATION),
    "ft": ("tx", ASSOCIATION),
}
_MEDIA_TYPES = {".wav": "audio/x-wav", ".mp4": "video/mp4", ".mpg": "video/mpeg", ".mov": "video/quicktime"}


@dataclass(eq=False)
class _Timed:
    start: int
    end: int
    utterance: Utterance


def write(texts: Texts) -> bytes:
    return zipped(documents(texts))


def documents(texts: Texts, mark: str = "") -> list[tuple[str, bytes]]:
    """Each with the stem of its name. By the `mark` they are known when they return."""
    recordings = defaultdict(list)
    for utterance in texts.utterances:
        # Recorders reuse names, so two texts with one name for their recordings may not share the sound.
        recordings[utterance.recording, utterance.title].append(utterance)
    return [
        (
            re.sub(r"[^\w-]+", "_", PurePosixPath(name or title).stem or texts.title)[:60],
            _document(name, lines, texts.languages.translation_tag, mark),
        )
        for (name, title), lines in recordings.items()
    ]


def zipped(files: list[tuple[str, bytes]]) -> bytes:
    stems = [portable(stem) or "texts" for stem, _ in files]
    # Windows takes names that differ only in case for the same file.
    unique = numbered(stem.lower() for stem in stems)
    return archive(
        {
            f"{stem}{name.removeprefix(stem.lower())}.eaf": data
            for stem, name, (_, data) in zip(stems, unique, files, strict=True)
        }
    )


def _document(recording: str, utterances: list[Utterance], language: str, mark: str) -> bytes:
    date = datetime.now(UTC).isoformat(timespec="seconds")
    root = etree.Element("ANNOTATION_DOCUMENT", AUTHOR="", DATE=date, FORMAT="3.0", VERSION="3.0")
    root.set(_SCHEMA, "http://www.mpi.nl/tools/elan/EAFv3.0.xsd")
    header = add(root, "HEADER", attributes={"TIME_UNITS": "milliseconds"})
    if recording:
        # ELAN takes what follows the slashes for a path, and decodes nothing.
        links = {"MEDIA_URL": f"file:///{recording}", "RELATIVE_MEDIA_URL": f"./{recording}"}
        kind = _MEDIA_TYPES.get(PurePosixPath(recording).suffix.lower(), "audio/*")
        add(header, "MEDIA_DESCRIPTOR", attributes=links | {"MIME_TYPE": kind})
    timed = _timed(utterances)
    slots = _slots(add(root, "TIME_ORDER"), timed)
    numbers = count(1)
    lanes = _lanes(timed)
    labels = numbered(speaker or NOBODY for speaker, _ in lanes)
    others = sorted({tag for utterance in utterances for tag in utterance.other_translations})
    tags = dict.fromkeys(["gl", "guess", "ft"], language) | {f"ft-{tag}": tag for tag in others}
    for (speaker, lane), label in zip(lanes, labels, strict=True):
        tiers = _tiers(root, speaker, label, tags)
        for line in lane:
            _annotate(tiers, line.utterance, slots[line.start, line], slots[line.end, line], numbers)
    add(header, "PROPERTY", str(next(numbers) - 1), {"NAME": "lastUsedAnnotationId"})
    if mark:
        add(header, "PROPERTY", mark, {"NAME": COPY_MARK})
    for name, (_, constraint) in _TIERS.items():
        alignable = "false" if constraint else "true"
        attributes = {"LINGUISTIC_TYPE_ID": name, "CONSTRAINTS": constraint, "TIME_ALIGNABLE": alignable}
        add(root, "LINGUISTIC_TYPE", attributes=attributes)
    for tag in filter(None, [language, *others]):
        add(root, "LANGUAGE", attributes={"LANG_ID": tag, "LANG_LABEL": tag})
    for constraint, description in CONSTRAINTS.items():
        add(root, "CONSTRAINT", attributes={"STEREOTYPE": constraint, "DESCRIPTION": description})
    return xml(root)


def _timed(utterances: list[Utterance]) -> list[_Timed]:
    """In order of time. Utterances without times follow the others, evenly spaced."""
    timed, untimed = [], []
    for utterance in utterances:
        start, end = utterance.start_ms, utterance.end_ms
        if start is not None and end is not None and 0 <= start < end:
            timed.append(_Timed(start, end, utterance))
        else:
            untimed.append(utterance)
    starts = count(max((line.end for line in timed), default=0), PLACEHOLDER_MS)
    timed += [_Timed(at, at + PLACEHOLDER_MS, line) for line, at in zip(untimed, starts, strict=False)]
    return sorted(timed, key=lambda line: line.start)


def _slots(order: Element, timed: list[_Timed]) -> dict[tuple[int, _Timed], str]:
    """A slot for every edge, even where times are equal, so that moving one boundary moves no other."""
    edges = sorted(
        ((time, line) for line in timed for time in (line.start, line.end)), key=lambda edge: edge[0]
    )
    slots = {edge: f"ts{number}" for number, edge in enumerate(edges, 1)}
    for (time, _), name in slots.items():
        add(order, "TIME_SLOT", attributes={"TIME_SLOT_ID": name, "TIME_VALUE": str(time)})
    return slots


def _lanes(timed: list[_Timed]) -> list[tuple[str, list[_Timed]]]:
    """Annotations on a tier may not overlap, so a speaker whose utterances do gets a further set of tiers."""
    lanes: dict[str, list[list[_Timed]]] = defaultdict(list)
    for line in timed:
        own = lanes[clean(line.utterance.speaker)]
        if free := next((lane for lane in own if lane[-1].end <= line.start), None):
            free.append(line)
        else:
            own.append([line])
    return [(speaker, lane) for speaker, own in lanes.items() for lane in own]


def _tiers(root: Element, speaker: str, label: str, tags: dict[str, str]) -> dict[str, Element]:
    """`tags` are the tiers' languages. A further translation is of the main one's type."""
    return {
        name: add(
            root,
            "TIER",
            attributes={
                "TIER_ID": f"{name}@{label}",
                "LINGUISTIC_TYPE_REF": kind,
                "PARTICIPANT": speaker,
                "PARENT_REF": parent and f"{parent}@{label}",
                "LANG_REF": tags.get(name, ""),
            },
        )
        for name in dict.fromkeys([*_TIERS, *tags])
        for kind in [name.partition("-")[0]]
        for parent in [_TIERS[kind][0]]
    }


def _annotate(
    tiers: dict[str, Element], line: Utterance, start: str, end: str, numbers: Iterator[int]
) -> None:
    def annotation(tier: str, text: str, **links: str) -> str:
        name = f"a{next(numbers)}"
        tag = "ALIGNABLE_ANNOTATION" if tier == "tx" else "REF_ANNOTATION"
        element = add(add(tiers[tier], "ANNOTATION"), tag, attributes={"ANNOTATION_ID": name, **links})
        add(element, "ANNOTATION_VALUE", text)
        return name

    parent = annotation("tx", line.typed or line.text, TIME_SLOT_REF1=start, TIME_SLOT_REF2=end)
    others = [(f"ft-{tag}", text) for tag, text in line.other_translations.items()]
    for tier, text in [("id", line.source_id), ("ft", line.translation), *others]:
        if text:
            annotation(tier, text, ANNOTATION_REF=parent)
    previous = ""
    for word in line.words:
        previous = annotation("wd", word.form, ANNOTATION_REF=parent, PREVIOUS_ANNOTATION=previous)
        if word.gloss:
            annotation("gl" if word.confirmed else "guess", word.gloss, ANNOTATION_REF=previous)
