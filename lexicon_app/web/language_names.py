from typing import Any

from django.conf.locale import LANG_INFO

from lexicon_app.formats.languages import from_tag

_MORE = {"zh": "Chinese", "tpi": "Tok Pisin", "bi": "Bislama", "tl": "Tagalog", "am": "Amharic"}


def language_name(tag: str) -> str:
    """In English, or else the tag. A region or a script stays, since two may differ only in that."""
    base = from_tag(tag)
    known: dict[str, Any] = LANG_INFO
    name = known.get(base, {}).get("name") or _MORE.get(base, "")
    return f"{name} ({tag})" if name and "-" in tag else name or tag
