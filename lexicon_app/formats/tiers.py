"""Time-aligned tiers, as ELAN and Praat have them, and the sets that they form across speakers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexicon_app.formats import names, proposal, times


@dataclass(eq=False, slots=True)
class Span:
    """One annotation or interval. One without times of its own has its parent's."""

    text: str
    start: float
    end: float
    id: str = ""
    parent: "Span | None" = None


@dataclass(eq=False)
class Tier:
    name: str
    spans: list[Span] = field(default_factory=list)  # in the order of speech
    participant: str = ""
    type: str = ""
    parent: "Tier | None" = None
    timed: bool = True  # its spans have times of their own
    label: str = ""  # the part of its name that stands for a speaker

    @property
    def lineage(self) -> list["Tier"]:
        """Itself, then its parent, and so on."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line

    @property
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
    known = names.TRANSCRIPTION | names.TRANSLATION | names.OTHER | names.LANGUAGES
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
        if match and match[1] not in names.LANGUAGES:
            rest = f"{tier.name[: match.start()].strip(_GAP)} {tier.name[match.end() :].strip(_GAP)}".strip()
            return rest or "utterance", match[1]
    return tier.name, ""


def profiles_of(sets: dict[str, list[Tier]], cells: dict[str, list[str]]) -> Iterator[proposal.Profile]:
    """A tier of words has more annotations than one of sentences, so fullness is the time that they cover."""
    stretches = {
        name: {(span.start, span.end) for tier in members for span in tier.spans if span.text}
        for name, members in sets.items()
    }
    users = Counter(stretch for own in stretches.values() for stretch in own)
    translated = {
        tier.lineage[-1]
        for name, members in sets.items()
        if stretches[name] and names.words(name) & names.TRANSLATION and not names.words(name) & names.OTHER
        for tier in members
        if tier.parent
    }
    for name, own in stretches.items():
        profile = proposal.profile(name, cells[name])
        unnamed = not profile.words & (names.TRANSCRIPTION | names.TRANSLATION | names.OTHER)
        yield profile._replace(
            words=profile.words | (names.words(sets[name][0].type) - {"text"} if unnamed else set()),
            filled=sum(max(1, times.in_range(end - start) or 0) for start, end in own),
            translated=profile.prose > 0.15
            and any(tier.lineage[-1] in translated for tier in sets[name])
            and not profile.words & (names.TRANSLATION | names.OTHER),
            aligned=profile.phrasal and 2 * sum(users[stretch] > 1 for stretch in own) > len(own),
        )
