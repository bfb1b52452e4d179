"""A word list's glosses and definitions in the languages beside the one that was read."""

from collections.abc import Callable

from lexicon_app.formats import languages, names
from lexicon_app.formats.columns import GLOSSES
from lexicon_app.formats.documents import Choice, Mapping
from lexicon_app.formats.listings import ListedSense, Listing
from lexicon_app.formats.other_translations import named_language, project_tag
from lexicon_app.formats.source import Source

_MOST = 20  # writing systems, markers or columns


def listed_languages(source: Source, listing: Listing, asked: Mapping, *, table: bool) -> dict[str, str]:
    """As `Mapping.languages` has them. Each language is read once."""
    taken = (listing.glosses.taken, *((listing.forms.taken, listing.spellings.taken) if table else ()))
    named = source.preferences.tier_languages | (asked.languages or {})
    offered = [
        choice
        for choice in listing.glosses.choices
        if choice.name not in taken and (choice.name in named or not table or _holds_glosses(choice))
    ]
    found: dict[str, str] = {}
    for choice in sorted(offered[:_MOST], key=lambda choice: not named.get(choice.name)):
        if choice.name in named:
            tag = named_language(source, choice.name, named[choice.name])
        else:
            tag = project_tag(source, _language(choice))
            tag = "" if languages.from_tag(tag) == languages.from_tag(source.preferences.language) else tag
        found[choice.name] = "" if tag in (source.preferences.language, *found.values()) else tag
    return found


def with_other_meanings(listing: Listing, kept: dict[str, str], read: Callable[[str], Listing]) -> Listing:
    """`read` gives the same entries and senses, with the glosses of another column or writing system."""
    entries = listing.entries
    for name, tag in kept.items():
        entries = [
            entry._replace(
                senses=[_joined(*both, tag) for both in zip(entry.senses, other.senses, strict=True)]
            )
            for entry, other in zip(entries, read(name).entries, strict=True)
        ]
    return listing._replace(entries=entries)


def _joined(sense: ListedSense, other: ListedSense, tag: str) -> ListedSense:
    if not (gloss := "; ".join(other.glosses)):
        return sense
    meaning = {"gloss": gloss} | ({} if other.definition in ("", gloss) else {"definition": other.definition})
    return sense._replace(other_meanings=sense.other_meanings | {tag: meaning})


def _holds_glosses(choice: Choice) -> bool:
    words = names.words(choice.name)
    meant = choice.language or words & {*GLOSSES, *names.TRANSLATION}
    return bool(choice.filled and meant) and not words & {
        "example",
        "exemple",
        "ejemplo",
        "id",
        "note",
        "notes",
    }


def _language(choice: Choice) -> str:
    """A writing system's own tag says more than its language."""
    own = choice.language and languages.from_tag(choice.name) == choice.language
    return choice.name if own and languages.is_tag(choice.name) else choice.language
