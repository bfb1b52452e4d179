"""A text's translations beside the main one, and the language of each."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain

from lexicon_app.formats import languages, names, proposal
from lexicon_app.formats.choosing import Layout, resolve
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.proposal import Profile
from lexicon_app.formats.recognition import can_recognise, recognised
from lexicon_app.formats.source import Source

_MOST = 60  # tiers whose language is looked into
_CALLED = names.TRANSLATION | languages.NAMES


def other_languages(source: Source, layout: Layout, parts: list[list[str]], asked: Mapping) -> dict[str, str]:
    """As `Mapping.languages` has them. `parts` are the tiers that were taken for each role."""
    earlier = (source.preferences.earlier or Mapping()).languages or {}
    named = {name: tag for name, tag in earlier.items() if name in layout.names}
    for name, typed in (asked.languages or {}).items():
        named |= dict.fromkeys(resolve(source, name, layout.names) or (), named_language(source, name, typed))
    # A text that lacked the project's language may have it on a tier that an earlier release passed over.
    lacking = asked.translation is None and not parts[1] and any(earlier.values())
    found = (
        dict(_proposed(source, layout, parts, named, "" if lacking else source.preferences.language)) | named
    )
    return {name: found[name] for name in layout.names if name in found and name not in chain(*parts)}


def named_language(source: Source, name: str, typed: str) -> str:
    if not (tag := project_tag(source, typed)) and typed.strip():
        raise source.error(f"“{typed}” is no language tag for “{name}”; give one such as fr, tpi or pt-BR")
    return tag


def project_tag(source: Source, language: str) -> str:
    return languages.as_tag(language, [source.preferences.language, *source.preferences.other_languages])


def by_language(others: dict[str, str]) -> dict[str, list[str]]:
    """The tiers that are read in each, in the order of their tags."""
    tags = sorted(set(others.values()) - {""})
    return {tag: [name for name in others if others[name] == tag] for tag in tags}


def _proposed(
    source: Source, layout: Layout, parts: list[list[str]], named: dict[str, str], language: str
) -> Iterator[tuple[str, str]]:
    """Beside each transcription, the best tier in each language. The others are only offered.

    None is proposed in the main translation's language, which is `language` unless it shows another.
    """
    # One that was refused still competes, or a worse one would be read in its place.
    taken = {*map(layout.profile, [*chain(*parts), *(name for name in named if named[name])])}
    main = layout.profile(parts[1][0]) if parts[1] else None
    for text in parts[0]:
        rivals, first = defaultdict(list), layout.profile(text)
        spoken = languages.from_tag((first and first.tag) or text.partition(":")[2])
        for column in _candidates(layout, text, taken):
            its = source.preferences.tier_languages.get(column.name) or _language(column, spoken)
            rivals[project_tag(source, its)].append(column)
        own = rivals and languages.from_tag((main and _language(main)) or language)
        for tag, columns in rivals.items():
            free = languages.from_tag(tag) != own and tag not in named.values()
            called = [column for column in columns if column.words & _CALLED]
            best = proposal.translation(called or columns) if free else ""
            yield from ((column.name, tag if column.name == best else "") for column in columns)


def _candidates(layout: Layout, text: str, taken: Collection[Profile | None]) -> list[Profile]:
    near = [column for column in layout.beside(text) if column.name != text]
    found = proposal.translations([c if c in taken else _untagged(c) for c in near], layout.profile(text))
    return [column for column in found if column not in taken and _is_free_translation(column)][:_MOST]


def _untagged(column: Profile) -> Profile:
    """A tag in a translation's name is no word of it: `gls:id` is Indonesian, and holds no ids."""
    if not column.words & names.TRANSLATION or column.labels:
        return column
    tag = column.tag or ("id" if column.name.endswith("-id") else "")
    return replace(column, words=column.words - (names.words(tag) & names.OTHER), tag=tag)


def _is_free_translation(column: Profile) -> bool:
    """And not notes, or a line of glosses."""
    if column.words & names.OTHER or column.glossed or column.labels:
        return False
    return bool(column.words & _CALLED) or column.phrasal


def _language(column: Profile, spoken: str = "") -> str:
    """What the file calls it, unless the text is plainly in another language."""
    # FLEx tags a translation as the `spoken` language if that writing system was left on.
    declared = "" if languages.from_tag(column.tag) == spoken else languages.as_tag(column.tag)
    said = declared or languages.from_name(column.words)
    base = languages.from_tag(said)
    if said and not can_recognise(base):
        return said
    found = recognised(column.sample, base or column.language)
    return said if found in ("", base) else found
