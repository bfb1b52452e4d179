"""A project's phoneme inventory. Changing it rewrites no text, entry or judgment."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from induction.corpus import spell
from induction.inventory import LONGEST_MULTIGRAPH, Inventory
from lexicon_app.errors import UserError
from lexicon_app.formats.profiles import Profile, read_profile, write_profile
from lexicon_app.formats.source import clean
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.storage.cache import cached
from lexicon_app.texts.transcribers import Transcribers

MOST_RULES = 2000
_LONGEST_SYMBOL = 20
_EXAMPLES, _CONTEXT = 2, 5
_EARLY = 500  # sentences


class Context(NamedTuple):
    utterance: int
    before: str
    after: str


class Symbol(NamedTuple):
    text: str
    frequency: int
    rare: bool
    examples: list[Context]

    @property
    def unicode_name(self) -> str:
        return " + ".join(unicodedata.name(letter, "unnamed").lower() for letter in self.text)


def symbols(project: Project) -> list[Symbol]:
    """The commonest first."""
    return cached(project, "symbols", lambda: _count(project))


def met_early(project: Project, transcribers: Transcribers, phonemes: set[str]) -> set[str]:
    """Those that the first sentences have. Any other may still be among the `symbols`."""
    unmet = set(phonemes)
    for _, corpus, text, cuts in _texts(project, _EARLY):
        unmet.difference_update(transcribers[corpus].phonemes(text, cuts))
        if not unmet:
            break
    return phonemes - unmet


def change_inventory(project: Project, **changes: Any) -> None:
    with changing(project):
        inventory = replace(project.inventory, **changes)
        if len(inventory.multigraphs) + len(inventory.merges) > MOST_RULES:
            raise UserError(f"An inventory can have at most {MOST_RULES:,} multigraphs and merges.")
        inventory = replace(
            inventory,
            multigraphs=_multigraphs(project, inventory.multigraphs),
            merges=_merges(inventory.merges),
        )
        project.inventory_choices = asdict(inventory)
        project.save(update_fields=["inventory_choices"])
        project.mark_changed()
        follow_up(project, "reread known words")
    project.refresh_from_db()


def merge_symbols(project: Project, symbol: str, into: str) -> None:
    """Both are symbols as they are read now, so a rule for a typed letter that looks the same stays."""
    merges = {old: into if new == symbol else new for old, new in project.inventory.merges.items()}
    change_inventory(project, merges={symbol: into} | merges)


def import_profile(project: Project, name: str, data: bytes) -> None:
    profile, inventory = read_profile(name, data), project.inventory
    divide = Transcribers(project, Inventory()).typed
    multigraphs = [*inventory.multigraphs, *(item for item in profile.rules if len(divide(item)) > 1)]
    ignore_tone = inventory.ignore_tone or profile.ignore_tone
    merges = _needed(project, Inventory(multigraphs, {**inventory.merges, **profile.rules}, ignore_tone))
    change_inventory(project, multigraphs=multigraphs, merges=merges, ignore_tone=ignore_tone)


def _needed(project: Project, inventory: Inventory) -> dict[str, str]:
    """Without the merges that follow from the others or from ignoring tone, so that those can be undone."""
    bare = Transcribers(project, Inventory(ignore_tone=inventory.ignore_tone)).typed
    letters = {old: new for old, new in inventory.merges.items() if len(old) == 1 and bare(old) == (old,)}
    implied = Transcribers(project, replace(inventory, merges=letters)).typed
    return {old: new for old, new in inventory.merges.items() if old in letters or spell(implied(old)) != new}


def export_profile(project: Project) -> bytes:
    inventory, transcribers = project.inventory, Transcribers(project)
    counts: Counter[str] = Counter()
    for _, corpus, text, cuts in _texts(project):
        counts.update("".join(item.units) for item in transcribers[corpus].placed(text, cuts, dropped=True))
    graphemes = [
        *(grapheme for grapheme, _ in counts.most_common()),
        *inventory.multigraphs,
        *inventory.merges,
    ]
    rules = {grapheme: spell(transcribers.typed(grapheme)) for grapheme in graphemes}
    return write_profile(Profile(rules, inventory.ignore_tone), counts)


def _texts(project: Project, most: int | None = None) -> Iterator[tuple[int, int, str, list[int] | None]]:
    fields = ("id", "corpus", "transcription", "hand_cuts", "cuts_outdated")
    for id, corpus, text, cuts, outdated in Utterance.objects.visible(project).values_list(*fields)[:most]:
        yield id, corpus, text, None if outdated else cuts


def _count(project: Project) -> list[Symbol]:
    transcribers = Transcribers(project)
    counts: Counter[str] = Counter()
    examples: dict[str, list[Context]] = {}
    complete: set[str] = set()
    for id, corpus, text, cuts in _texts(project):
        phonemes = transcribers[corpus].phonemes(text, cuts)
        counts.update(phonemes)
        for symbol in set(phonemes) - complete:
            at = phonemes.index(symbol)
            around = phonemes[max(at - _CONTEXT, 0) : at], phonemes[at + 1 : at + 1 + _CONTEXT]
            examples.setdefault(symbol, []).append(Context(id, *map(spell, around)))
            if len(examples[symbol]) == _EXAMPLES:
                complete.add(symbol)
    # Seen a few times, where the average symbol is seen a hundred times as often.
    rare = min(counts.total() / max(len(counts), 1) / 100, 20)
    return [Symbol(text, count, count <= rare, examples[text]) for text, count in counts.most_common()]


def _symbol(text: str) -> str:
    symbol = clean(text).replace(" ", "")
    if len(symbol) > _LONGEST_SYMBOL:
        raise UserError(f"“{symbol[:_LONGEST_SYMBOL]}…” is too long to be a phoneme.")
    return symbol


def _multigraphs(project: Project, texts: Sequence[str]) -> list[str]:
    multigraphs = sorted(set(map(_symbol, texts)) - {""})
    divide = Transcribers(project, Inventory()).typed
    for multigraph in multigraphs:
        if len(divide(multigraph)) > LONGEST_MULTIGRAPH:
            raise UserError(
                f"“{multigraph}” has more than {LONGEST_MULTIGRAPH} letters, the most for a multigraph."
            )
    return multigraphs


def _merges(merges: Mapping[str, str]) -> dict[str, str]:
    cleaned = {_symbol(old): _symbol(new) for old, new in merges.items()}
    # That `ny` is itself matters where `y` is something else.
    changed = {old for old, new in cleaned.items() if old and old != new}
    return {old: new for old, new in cleaned.items() if old in changed or not changed.isdisjoint(old)}
