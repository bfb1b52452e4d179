"""A project's phoneme inventory. Changing it rewrites no text, entry or judgment."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from django.db import transaction

from induction.corpus import spell
from induction.transcription import LONGEST_MULTIGRAPH, Inventory
from lexicon_app.errors import UserError
from lexicon_app.formats.profiles import read_profile, write_profile
from lexicon_app.formats.source import clean
from lexicon_app.models import Project, Utterance
from lexicon_app.storage.cache import cached
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.word_lists import reread_known_words

MOST_RULES = 2000
_LONGEST_SYMBOL = 20
_EXAMPLES, _CONTEXT = 2, 5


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
    return cached(project, "symbols", lambda: _count(project, project.inventory))


def change_inventory(project: Project, **changes: Any) -> None:
    with transaction.atomic():
        project.lock()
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
        reread_known_words(project)
    project.refresh_from_db()


def merge_symbols(project: Project, symbol: str, into: str) -> None:
    merges = {old: into if new == symbol else new for old, new in project.inventory.merges.items()}
    change_inventory(project, merges=merges | {symbol: into})


def import_profile(project: Project, name: str, data: bytes) -> None:
    profile = read_profile(name, data)
    divide = Transcribers(project, Inventory()).word
    change_inventory(
        project,
        multigraphs=[
            *project.inventory.multigraphs,
            *(grapheme for grapheme in profile if len(divide(grapheme)) > 1),
        ],
        merges={**project.inventory.merges, **profile},
    )


def export_profile(project: Project) -> bytes:
    inventory = project.inventory
    counts = Counter(
        {symbol.text: symbol.frequency for symbol in _count(project, Inventory(inventory.multigraphs))}
    )
    word = Transcribers(project).word
    graphemes = dict.fromkeys([*counts, *inventory.multigraphs, *inventory.merges])
    return write_profile((grapheme, spell(word(grapheme)), counts[grapheme]) for grapheme in graphemes)


def _count(project: Project, inventory: Inventory) -> list[Symbol]:
    transcribers = Transcribers(project, inventory)
    counts: Counter[str] = Counter()
    examples: dict[str, list[Context]] = {}
    complete: set[str] = set()
    for id, corpus, text in Utterance.objects.visible(project).values_list("id", "corpus", "transcription"):
        phonemes = transcribers[corpus].phonemes(text)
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
    divide = Transcribers(project, Inventory()).word
    for multigraph in multigraphs:
        if len(divide(multigraph)) > LONGEST_MULTIGRAPH:
            raise UserError(
                f"“{multigraph}” has more than {LONGEST_MULTIGRAPH} letters, the most for a multigraph."
            )
    return multigraphs


def _merges(merges: Mapping[str, str]) -> dict[str, str]:
    cleaned = {_symbol(old): _symbol(new) for old, new in merges.items()}
    return {old: new for old, new in cleaned.items() if old and old != new}
