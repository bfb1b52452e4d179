"""What adding a word list or a table of spellings would do: which one it updates, and what changes."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from lexicon_app.errors import UserError
from lexicon_app.texts.matching import numbered_names, original_name
from lexicon_app.texts.revisions import Changes

Pair = tuple[str, str]  # a form, with its gloss or its spelling


class Contents(NamedTuple):
    name: str
    pairs: Mapping[Pair, object]  # with whatever else is said of each
    file: str = ""
    ids: frozenset[bytes] = frozenset()  # of FLEx's entries


class Decision(NamedTuple):
    replace: bool | None = None  # overrules the guess whether it is a version of an earlier one
    confirmed: str | None = None  # the fingerprint of the plan that a preview showed


UNDECIDED = Decision()


class ListPlan(NamedTuple):
    name: str  # that it will have
    updates: bool
    changes: Changes
    removed: list[Pair]
    similar: str = ""  # the one that `replace` decides about
    shared_ids: int = 0  # with that one

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(ascii((self.name, self.removed)).encode()).hexdigest()

    def check(self, decision: Decision) -> None:
        if not self.removed or decision.confirmed == self.fingerprint:
            return
        if decision.confirmed is not None:
            raise UserError(
                f"“{self.name}” would lose something that the preview did not show. Check it again."
            )
        if self.similar and not decision.replace:
            first = " ".join(self.removed[0]).strip()[:100]
            raise UserError(
                f"This would remove {len(self.removed):,} of the pairs in “{self.name}”, such as “{first}”. "
                "Nothing was changed. To remove them, give replace=true (--replace on the command line); "
                "to add this separately, replace=false (--no-replace)."
            )


class _Likeness(NamedTuple):
    """The greater, the likelier a version."""

    likely: bool  # so it is updated unasked
    ids: int
    namesake: bool
    share: float  # of the stored one's forms


def plan_list(incoming: Contents, stored: list[Contents], replace: bool | None) -> ListPlan:
    for same in stored:
        if incoming.file == same.file != "" or (_namesakes(same, incoming) and same.pairs == incoming.pairs):
            return _update(same, incoming)
    taken, forms = {each.name for each in stored}, {form for form, _ in incoming.pairs}
    name = next(name for name in numbered_names(incoming.name) if name not in taken)
    plan = ListPlan(name, False, Changes(added=len(incoming.pairs)), [])
    alike = [(likeness, each) for each in stored if (likeness := _likeness(each, incoming, forms))]
    if not alike:
        return plan
    likeness, earlier = max(alike, key=lambda pair: (pair[0], pair[1].name == incoming.name))
    if likeness.likely if replace is None else replace:
        plan = _update(earlier, incoming)
    return plan._replace(similar=earlier.name, shared_ids=likeness.ids)


def _namesakes(stored: Contents, incoming: Contents) -> bool:
    return original_name(stored.name) == original_name(incoming.name[:240])


def _likeness(stored: Contents, incoming: Contents, forms: set[str]) -> _Likeness | None:
    before = {form for form, _ in stored.pairs}
    share, ids = len(before & forms) / max(len(before), 1), len(stored.ids & incoming.ids)
    namesake = _namesakes(stored, incoming)
    likely = 2 * ids >= len(stored.ids) > 0 or (namesake and share >= 0.5)
    return _Likeness(likely, ids, namesake, share) if ids or namesake or share >= 0.5 else None


def _update(stored: Contents, incoming: Contents) -> ListPlan:
    before, after = stored.pairs, incoming.pairs
    forms = {form for form, _ in after}
    # A form that gains its first gloss loses nothing.
    removed = sorted(pair for pair in before if pair not in after and (pair[1] or pair[0] not in forms))
    kept = [before[pair] == after[pair] for pair in after if pair in before]
    changes = Changes(len(after) - len(kept), kept.count(False), len(removed), kept.count(True))
    return ListPlan(stored.name, True, changes, removed)
