"""Refusing a save that was made from an older version of a lexeme."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lexicon_app.errors import OutOfDate
from lexicon_app.lexicon.articles import Article, article
from lexicon_app.lexicon.other_meanings import flattened
from lexicon_app.models import Entry, Lexeme
from lexicon_app.models.lexemes import SENSE_FIELDS


class Difference(NamedTuple):
    field: str
    yours: Any
    current: Any


def editable_values(current: Article) -> dict[str, Any]:
    lexeme, spelling = current.lexeme, current.spelling
    return {
        "form": lexeme.form,
        "forms": sorted(dict(current.forms)),
        "stem": lexeme.shown_stem,
        "homonym": lexeme.homonym,
        "kind": lexeme.kind,
        "spelling": spelling.text if spelling else "",
    }


def require_version(
    lexeme: Lexeme,
    version: str,
    values: Mapping[str, Any] | None = None,
    senses: Sequence[Mapping[str, Any]] = (),
) -> Article:
    """The lexeme as it is, if that is the version that was seen. With the project locked."""
    if not (current := article(lexeme)):
        raise OutOfDate("That lexeme has been merged or removed since you opened it. Nothing was saved.")
    if current.version == version:
        return current
    differences = _differences(current, values or {}, senses)
    shown = "".join(
        f" {field}: yours is “{yours}”, and it is now “{now}”." for field, yours, now in differences
    )
    raise OutOfDate(f"{lexeme} was changed after you opened it, so nothing was saved.{shown}", differences)


def require_seen(entry: Entry, seen: str, wanted: str = "", note: str = "") -> None:
    """A decision overrules only the status that was `seen`, if a page showed one. With the project locked.

    A status is no part of the version, so that verdicts refuse no other edit.
    """
    if seen and entry.status not in (seen, wanted):
        unsaved = f" Your note was “{note}”." if note else ""
        raise OutOfDate(
            f"{entry} has become {entry.status} since it was shown, so nothing was changed.{unsaved}",
            [Difference(str(entry), wanted, entry.status)],
        )


def _differences(
    current: Article, values: Mapping[str, Any], senses: Sequence[Mapping[str, Any]]
) -> list[Difference]:
    now = editable_values(current)
    found = [Difference(name, value, now[name]) for name, value in values.items()]
    by_id = {meaning.sense.uuid: meaning.sense for meaning in current.meanings}
    others = {meaning.sense.uuid: flattened(meaning.others) for meaning in current.meanings}
    for changes in senses:
        found += [
            Difference(f"{part} ({tag})", text, others.get(changes.get("id"), {}).get((tag, part), ""))  # type: ignore[arg-type]
            for (tag, part), text in flattened(changes.get("other_meanings", {})).items()
        ]
        sense = by_id.get(changes.get("id"))  # type: ignore[arg-type]
        found += [
            Difference(name, changes[name], getattr(sense, name, ""))
            for name in SENSE_FIELDS
            if name in changes
        ]
    return [
        Difference(name.replace("_", " ").capitalize(), _as_text(yours), _as_text(now))
        for name, yours, now in found
        if _as_text(yours) != _as_text(now)
    ]


def _as_text(value: Any) -> str:
    return ", ".join(sorted(value)) if isinstance(value, list) else str(value)
