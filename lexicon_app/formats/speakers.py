"""Which tiers lie beside one another, and which are another speaker's, whatever they are called."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from lexicon_app.formats import languages, names, proposal
from lexicon_app.formats.choosing import Layout
from lexicon_app.formats.proposal import Profile
from lexicon_app.formats.tiers import Tier, profiles_of, tier_sets

_ALIKE = 0.2  # by `likeness`, for two speakers of one language
_MOST_SPEAKERS = 50


class TierLayout(Layout):
    def __init__(self, format: str, tiers: list[Tier]) -> None:
        gathered = tier_sets(tiers)
        self.sets = gathered | {tier.name: [tier] for tier in tiers if tier.name not in gathered}
        super().__init__(format, self.sets, profiles_of(gathered))
        self._coinciding: dict[tuple[Tier, Tier], bool] = {}

    def profile(self, name: str) -> Profile | None:
        """One speaker's tier has that of its set."""
        members = set(self.sets.get(name, ()))
        return next((c for c in self.profiles if members and members <= set(self.sets[c.name])), None)

    def beside(self, name: str) -> list[Profile]:
        """The tiers that hang with it, and independent ones that annotate the same stretches of speech."""
        own = self._roots(name)
        return [
            column
            for column in self.profiles
            if any(self._coincide(root, other) for root in own for other in self._roots(column.name))
        ]

    def other_speakers(self, first: Profile, taken: list[str]) -> Iterator[str]:
        free = [column for column in self.profiles if column.filled and column.name not in taken]
        latest = first
        for _ in range(_MOST_SPEAKERS):
            near = self.beside(latest.name)
            free = [column for column in free if column not in near]
            if not (found := self.profile(proposal.transcription(free))):
                return
            if self._is_speech(found, first):
                yield found.name
            latest = found

    def _is_speech(self, other: Profile, first: Profile) -> bool:
        """In the first speaker's language, and not notes, gestures or an interviewer's English."""
        if other.words & (names.OTHER | names.TRANSLATION) - first.words or other.major > first.major + 0.5:
            return False
        if other.morphemic > first.morphemic or other.words & languages.NAMES - first.words:
            return False
        one, two = self.sets[first.name][0], self.sets[other.name][0]
        near = [column for column in self.beside(other.name) if column is not other and column.filled]
        if other.words & first.words & names.TRANSCRIPTION or any(c.words & names.TRANSLATION for c in near):
            return True
        # A lone annotation is more often a title or a note on the recording.
        return other.count > 1 and (
            any(column.major > 0.8 for column in near)
            or (one.type == two.type and _different_people(one, two))
            or (other.phrasal == first.phrasal and other.likeness(first) > _ALIKE)
        )

    def _roots(self, name: str) -> set[Tier]:
        return {tier.lineage[-1] for tier in self.sets[name]}

    def _coincide(self, one: Tier, two: Tier) -> bool:
        if one is two or not two.size:
            return True
        if (one, two) not in self._coinciding:
            # People speak at once, but a translator's tier has no tiers of its own.
            rivals = _different_people(one, two) and one.has_children and two.has_children
            share = max(_share_within(one, two), _share_within(two, one))
            self._coinciding[one, two] = not rivals and share > 0.5
        return self._coinciding[one, two]


def _different_people(one: Tier, two: Tier) -> bool:
    return bool(one.speaker and two.speaker) and one.speaker != two.speaker


def _share_within(tier: Tier, other: Tier) -> float:
    """Of a sample of the tier's annotations, those whose middle lies in one of the other's."""
    spoken = other.stretches
    starts, ends = [start for start, _ in spoken], list(accumulate((end for _, end in spoken), max))
    middles = [(start + end) / 2 for start, end in tier.stretches[:: len(tier.stretches) // 200 + 1]]
    within = sum(at > 0 and ends[at - 1] >= time for time in middles for at in [bisect_right(starts, time)])
    return within / max(len(middles), 1)
