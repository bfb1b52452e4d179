"""Time-aligned tiers, as ELAN and Praat have them, and the sets that they form across speakers."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from lexicon_app.formats import conventions, languages, names, proposal


@dataclass(eq=False, slots=True)
class Span:
    """One annotation or interval. One without times of its own has its parent's."""

    text: str
    start: float
    end: float
    id: str = ""
    parent: "Span | None" = None


class Tier:
    def __init__(self, name: str, spans: list[Span], participant: str = "", type: str = "") -> None:
        self.name, self.participant, self.type = name, participant, type
        self._spans = spans
        self.parent: Tier | None = None
        self.has_children = False
        self.timed = True  # its spans have times of their own
        self.label = ""  # the part of its name that stands for a speaker
        self.language = ""  # its tag, if the file gives one

    @property
    def spans(self) -> list[Span]:
        """In the order of speech. A reader may put off making them, so prefer the counts below."""
        return self._spans

    @cached_property
    def size(self) -> int:
        return len(self.spans)

    @cached_property
    def filled(self) -> int:
        return sum(bool(span.text) for span in self.spans)

    @cached_property
    def sample(self) -> list[str]:
        return list(islice(filter(None, (span.text for span in self.spans)), proposal.SAMPLE))

    @cached_property
    def stretches(self) -> list[tuple[float, float]]:
        """Where there is speech. A tier that only holds others may have no text itself."""
        return [(span.start, span.end) for span in self.spans if span.text or self.has_children]

    @cached_property
    def spoken(self) -> float:
        return sum(abs(end - start) + 1 for start, end in self.stretches)

    @cached_property
    def covered(self) -> float:
        """About how many milliseconds its text covers."""
        above = next(tier for tier in self.lineage if tier.timed or not tier.parent)
        if above is self:
            return sum(abs(span.end - span.start) + 1 for span in self.spans if span.text)
        units = max(tier.size for tier in self.lineage[1:])
        return above.spoken * min(1, self.filled / max(units, 1))

    @property
    def divides(self) -> bool:
        return self.parent is not None and self.size > self.parent.size

    @property
    def lineage(self) -> list["Tier"]:
        """Itself, then its parent, and so on."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line

    @cached_property
    def speaker(self) -> str:
        line = self.lineage
        return next(filter(None, [tier.participant for tier in line] + [tier.label for tier in line]), "")


_GAP = " _-.:()[]"
_LABELS = [
    re.compile(r"@(.+)$"),
    re.compile(
        r"(?i)(?:^|[ _-])((?:speaker|spkr?|sp|participant|locuteur|hablante)[ _-]?(?:\d+|[a-z]))(?=$|[ _-])"
    ),
    re.compile(r"^([A-Z]{1,4}\d?)_(?=phrase|word|morph|paragraph|Transcription|Translation)"),
    re.compile(r"^([A-Z])[ _-]"),
    re.compile(r"[ _-]([A-Z])$"),
]


def tier_sets(tiers: list[Tier]) -> dict[str, list[Tier]]:
    """Gather `tx@A` and `tx@B` as `tx`, which is then the same choice in every file of a project."""
    heads = _speaker_roots(tiers)
    sets = defaultdict(list)
    for tier in tiers:
        role, tier.label = _split_name(tier, heads)
        sets[role].append(tier)
    taken = {tier.name for tier in tiers}
    gathered = {}
    for role, members in sets.items():
        apart = len({tier.lineage[-1] for tier in members}) == len({t.label for t in members}) == len(members)
        if apart and (role not in taken or any(tier.name == role for tier in members)):
            gathered[role] = members
        else:
            gathered.update({tier.name: [tier] for tier in members})
    return gathered


def _speaker_roots(tiers: list[Tier]) -> set[str]:
    """Tiers such as `Mary` and `John`, known for speakers by `Mary translation` and `John translation`."""
    known = names.TRANSCRIPTION | names.TRANSLATION | names.OTHER | languages.NAMES
    roots = [tier.name for tier in tiers if not tier.parent and not names.words(tier.name) & known]
    rests = {
        root: {tier.name.replace(root, "").strip(_GAP) for tier in tiers if root in tier.name}
        for root in roots
    }
    counts = Counter(rest for found in rests.values() for rest in found)
    return {root for root in roots if any(counts[rest] > 1 for rest in rests[root] if len(rest) > 1)}


def _split_name(tier: Tier, heads: set[str]) -> tuple[str, str]:
    """The tier's role and its speaker's label."""
    people = [tier.participant, tier.lineage[-1].participant, *tier.participant.split()[:1]]
    people += sorted((head for head in heads if head in tier.name), key=lambda head: (-len(head), head))
    own = [re.compile(rf"(?i)(?<![^\W_])({re.escape(person)})(?![^\W_])") for person in people if person]
    for pattern in [_LABELS[0], *own, *_LABELS[1:]]:
        match = pattern.search(tier.name)
        if match and match[1] not in languages.NAMES:
            rest = f"{tier.name[: match.start()].strip(_GAP)} {tier.name[match.end() :].strip(_GAP)}".strip()
            return rest or "utterance", match[1]
    return tier.name, ""


def profiles_of(sets: dict[str, list[Tier]]) -> list[proposal.Profile]:
    """A tier of words has more annotations than one of sentences, so fullness is the time that they cover."""
    timed = {
        name: {*chain(*(tier.stretches for tier in members if tier.timed))} for name, members in sets.items()
    }
    users = Counter(chain(*timed.values()))
    profiles = {name: _profile(name, members) for name, members in sets.items()}
    translated = {
        tier.lineage[-1]
        for name, column in profiles.items()
        if column.filled and column.words & names.TRANSLATION and not column.words & names.OTHER
        for tier in sets[name]
        if tier.parent
    }
    for name, column in profiles.items():
        members, own = sets[name], timed[name]
        analysis = column.morphemic or column.words & (names.TRANSLATION | names.OTHER)
        column.translated = (
            column.prose > 0.15 and not analysis and any(t.lineage[-1] in translated for t in members)
        )
        linked = any(not tier.timed or tier.has_children for tier in members)
        column.aligned = column.phrasal and (
            linked or 2 * sum(users[stretch] > 1 for stretch in own) > len(own)
        )
    return list(profiles.values())


def _profile(name: str, members: list[Tier]) -> proposal.Profile:
    first = members[0]
    sample = conventions.drop_fillers([text for tier in members for text in tier.sample])
    column = proposal.profile(name, sample, first.language)
    typed = names.words(first.type)
    if not column.words & (names.TRANSCRIPTION | names.TRANSLATION | names.OTHER | languages.NAMES):
        column.words |= typed - {"text"}
    column.morphemic |= first.divides and bool(typed & names.MORPHEMIC)
    column.count = sum(tier.filled for tier in members)
    column.filled = sum(tier.covered for tier in members) if column.sample else 0
    return column
