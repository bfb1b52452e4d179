"""Take out of an ELAN file what was withdrawn, and the names of voices."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate, chain

from lxml import etree

from lexicon_app.formats import languages, names
from lexicon_app.formats.documents import Record
from lexicon_app.formats.grid import numbered
from lexicon_app.formats.markup import Element
from lexicon_app.formats.pairing import TierGrid, Unit
from lexicon_app.formats.readers.elan import is_own
from lexicon_app.formats.source import clean
from lexicon_app.formats.tiers import Span, Tier
from lexicon_app.formats.writers.originals import trees
from lexicon_app.formats.writers.originals.content import Changes, Names

# What is said, and its analysis. A name there is one of the story's words.
_SPEECH = names.TRANSCRIPTION | names.TRANSLATION | names.SPELLING | names.MORPHEMIC | languages.NAMES
_SPEECH |= {"word", "wd", "gloss", "glosses", "gl", "ge", "pos", "ps", "msa", "cf", "lit", "ph"}
_ABOUT = {"id", "ref", "segnum", "title", "speaker", "source", "note", "notes", "nt", "nota", "notas"}
_ABOUT |= {"comment", "comments", "cm", "com", "cmt", "remarks", "remarques", "comentarios", "commentaire"}
IDS = ["ANNOTATION_ID", "ANNOTATION_REF", "PREVIOUS_ANNOTATION", "REF1", "REF2"]
KEYS = [
    ["TIER_ID", "PARENT_REF"],
    ["LINGUISTIC_TYPE_ID", "LINGUISTIC_TYPE_REF"],
    ["CV_ID", "CONTROLLED_VOCABULARY_REF"],
    ["LEX_REF_ID", "LEXICON_REF"],
]
_WORDED = [
    "AUTHOR",
    "ANNOTATOR",
    "DESCRIPTION",
    "LEXICON_ID",
    "LEXICON_NAME",
    "LINK_SET_NAME",
    "REF_LINK_NAME",
]
_LINKS = ["MEDIA_URL", "MEDIA_FILE", "EXTRACTED_FROM", "LINK_URL", "ASSOCIATED_WITH", "URL", "VALUE"]
_RELATIVE = ["RELATIVE_MEDIA_URL", "RELATIVE_LINK_URL"]
_TECHNICAL = {"URN", "lastUsedAnnotationId", "languages", "fieldlex-text", "fieldlex-copy"}
_PREFIX = re.compile(r"^\s*([^\s:]{1,20})(?=:\s)")


def voices_in(grid: TierGrid, records: Mapping[int, Record]) -> dict[str, str]:
    """The label in `tx@KT` stands for that tier's participant."""
    people = [tier.speaker for tier in grid.tiers] + [record.speaker for record in records.values()]
    labels = {tier.label: tier.speaker for tier in reversed(grid.tiers) if tier.label != tier.speaker}
    return {name: voice for name, voice in ({name: name for name in people} | labels).items() if name}


def screen(
    root: Element,
    grid: TierGrid,
    tiers: Mapping[Tier, Element],
    annotations: Mapping[Span, Element],
    changes: Changes,
    added: set[Element],
) -> None:
    """The `added` annotations belong to sentences that are shown."""
    voices = changes.names
    shown = [grid.units[row] for row in changes.sentences]
    hidden = [
        unit
        for row, unit in enumerate(grid.units)
        if row in changes.withdrawn or (row not in changes.sentences and _is_withdrawn(unit, voices))
    ]
    kept = {above for span in _spans(shown) for above in _lineage(span)}
    needed = {above for tier in tiers if not kept.isdisjoint(tier.spans) for above in tier.lineage}
    theirs = {tier for tier in tiers if tier not in needed and voices.is_withdrawn(tier.speaker or tier.name)}
    if hidden or theirs:
        gone, emptied = _withdrawn(grid, shown, hidden, theirs, kept)
        for span in emptied:
            _empty(annotations[span])
        for tier, element in tiers.items():
            staying = {annotations[span] for span in tier.spans if span not in gone}
            _remove_annotations(
                each for each in element.iterfind("ANNOTATION/*") if each not in staying and each not in added
            )
        _remove_with_dependants(root, [tiers[tier] for tier in theirs])
    trees.screen_comments(root, voices, withdrawing=bool(hidden or theirs))
    read = set(chain(*grid.read))
    for tier, element in tiers.items():
        trees.rewrite(element, voices.prefix if tier in read or _holds_speech(tier) else voices.prose)
    for element in root.findall("TIER"):
        if element not in tiers.values() and not is_own(element):
            trees.rewrite(element, voices.prose)
    _hide_in_headers(root, voices)
    _hide_in_keys(root, voices)


def _is_withdrawn(unit: Unit, voices: Names) -> bool:
    """A row that was never stored, such as a rejected sentence."""
    prefix = _PREFIX.match(unit.spans[0][0].text) if unit.spans[0] else None
    return voices.is_withdrawn(unit.tier.speaker) or bool(prefix and voices.is_withdrawn(prefix[1]))


def _spans(units: Iterable[Unit]) -> set[Span]:
    return {span for unit in units for span in chain([unit.span], *unit.spans)}


def _lineage(span: Span | None) -> Iterator[Span]:
    while span:
        yield span
        span = span.parent


def _withdrawn(
    grid: TierGrid, shown: list[Unit], hidden: list[Unit], theirs: set[Tier], kept: set[Span]
) -> tuple[set[Span], set[Span]]:
    """The annotations to remove, and those to empty because others hang on them or beside them.

    Beyond a sentence's own tiers, whatever annotates its stretch of time goes, unless another voice says it.
    """
    own, sentences = {above for span in _spans(hidden) for above in _lineage(span)}, _spans(shown)
    spoken = {span for tier in theirs for span in tier.spans if span.text}
    overlaps = overlapping([*_spans(hidden), *spoken])
    others = {unit.tier.lineage[-1] for unit in shown if unit.tier.speaker}
    others -= {unit.tier.lineage[-1] for unit in hidden}
    gone: set[Span] = set()
    emptied: set[Span] = set()
    for tier in sorted(grid.tiers, key=lambda tier: len(tier.lineage)):
        elsewhere = tier.lineage[-1] in others
        for span in tier.spans:
            if tier in theirs or span.parent in gone:
                gone.add(span)
            elif span in sentences or (span not in own and not sentences.isdisjoint(_lineage(span))):
                continue
            elif span in own or (not elsewhere and overlaps(span) and not _within(span, kept, own)):
                (emptied if span.parent or span in kept else gone).add(span)
            elif span.parent in emptied and span not in kept and not tier.divides:
                emptied.add(span)
    return gone, emptied


def _within(span: Span, kept: set[Span], own: set[Span]) -> bool:
    """It belongs with a sentence that stays, and with none that goes."""
    return any(above in kept and above not in own for above in _lineage(span))


def overlapping(spans: list[Span]) -> Callable[[Span], bool]:
    stretches = sorted((span.start, span.end) for span in spans)
    starts, ends = [start for start, _ in stretches], list(accumulate((end for _, end in stretches), max))

    def overlaps(span: Span) -> bool:
        before = bisect_left(starts, span.end)
        return before > 0 and ends[before - 1] > span.start

    return overlaps


def _empty(annotation: Element) -> None:
    for value in annotation.iterchildren("ANNOTATION_VALUE"):
        trees.set_text(value, "")
    for link in ("CVE_REF", "EXT_REF"):
        annotation.attrib.pop(link, "")


def _remove_annotations(annotations: Iterable[Element]) -> None:
    for annotation in list(annotations):
        trees.remove(next(annotation.iterancestors()))


def _remove_with_dependants(root: Element, tiers: list[Element]) -> None:
    """Then nothing may refer to what has gone, and the times of what was said go too."""
    while tiers:
        ids = {tier.get("TIER_ID", "") for tier in tiers}
        for tier in tiers:
            trees.remove(tier)
        tiers = [tier for tier in root.iterchildren("TIER") if tier.get("PARENT_REF") in ids]
    while loose := _loose(root):
        for element in loose:
            trees.remove(next(element.iterancestors()) if element.tag == "REF_ANNOTATION" else element)
    used = {each.get(f"TIME_SLOT_REF{edge}") for each in root.iter("ALIGNABLE_ANNOTATION") for edge in (1, 2)}
    for slot in root.findall("TIME_ORDER/TIME_SLOT"):
        if slot.get("TIME_SLOT_ID") not in used:
            trees.remove(slot)


def _loose(root: Element) -> list[Element]:
    found = [*root.iterfind("TIER/ANNOTATION/*"), *root.iterfind("REF_LINK_SET/*")]
    ids = {each.get("ANNOTATION_ID") or each.get("REF_LINK_ID") for each in found}
    links = ("ANNOTATION_REF", "REF1", "REF2", "REFS")
    return [
        each for each in found if not ids.issuperset(" ".join(each.get(key, "") for key in links).split())
    ]


def _holds_speech(tier: Tier) -> bool:
    words = names.words(tier.name) | (names.words(tier.type) - {"text"})
    return not words & _ABOUT and bool(words & _SPEECH)


def _hide_in_headers(root: Element, voices: Names) -> None:
    for element in root.iter(etree.Element):
        if element.tag in ("ANNOTATION", "ALIGNABLE_ANNOTATION", "REF_ANNOTATION", "ANNOTATION_VALUE"):
            continue
        recording = element.get("MEDIA_URL", "")
        for key, value in element.items():
            if key == "PARTICIPANT" and voices.voice(clean(value)) != clean(value):
                element.set(key, voices.voice(clean(value)))
            elif key in _WORDED:
                element.set(key, voices.prose(value))
            elif key in _LINKS or key in _RELATIVE:
                element.set(key, trees.media_link(value, voices, "./" if key in _RELATIVE else "file:///"))
        if (renamed := element.get("MEDIA_URL", "")) != recording and renamed.endswith(".wav"):
            element.set("MIME_TYPE", "audio/x-wav")
        if element.text and element.get("NAME") not in _TECHNICAL:
            element.text = voices.prose(element.text)


def _hidden_key(key: str, voices: Names) -> str:
    """A voice called Tran is not in “translation”."""
    usual = {word for word in re.findall("[A-Za-z]{5,}", key) if word.lower() in _SPEECH | _ABOUT}
    parts = re.split(f"({'|'.join(sorted(usual, key=len, reverse=True))})", key) if usual else [key]
    return "".join(voices.prose(part) if at % 2 else voices.label(part) for at, part in enumerate(parts))


def _hide_in_keys(root: Element, voices: Names) -> None:
    """Names that others refer to stay distinct. An id such as `a12` or `ann12` is only a count."""
    elements = list(root.iter(etree.Element))
    for keys in [*KEYS, IDS]:
        uses = [(element, key, value) for element in elements for key in keys if (value := element.get(key))]
        values = dict.fromkeys(value for _, _, value in uses)
        fixed = re.compile(r"[a-z]{1,3}\d+$" if keys is IDS else r"fieldlex-[a-z]+(-\d+)?$")
        changed = {
            value: new.replace(" ", "_") if keys is IDS else new
            for value in values
            if not fixed.match(value) and (new := _hidden_key(value, voices)) != value
        }
        same = [value for value in values if value not in changed]
        unique = numbered([*same, *changed.values()])[len(same) :]
        renamed = dict(zip(changed, (re.sub(r" \((\d+)\)$", r"-\1", name) for name in unique), strict=True))
        for element, key, value in uses:
            if value in renamed:
                element.set(key, renamed[value])
