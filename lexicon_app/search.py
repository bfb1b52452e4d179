"""Search keys. SQLite folds the case of ASCII alone, so the folding is done here and stored."""

import unicodedata

import regex
from django.db.models import Q, TextField, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Contains

_MARKS = regex.compile(r"[\p{M}\p{Lm}]+")
_LONGEST_QUERY = 200


def fold(text: str) -> str:
    """Without spaces, capitals or diacritics, and with the keyboard's g."""
    text = text.replace(" ", "").lower()
    return text if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", text)).replace("ɡ", "g")


def search_key(form: str, gloss: str) -> str:
    return f"{fold(form)}\t{fold(gloss)}"


def matching(query: str, *, exact_in: tuple[str, str] | None = None) -> Q:
    """Rows that hold the query on either side. `exact_in` names their two fields, to respect diacritics."""
    query = unicodedata.normalize("NFC", " ".join(query.replace("\0", "").split()))[:_LONGEST_QUERY]
    found = Q(search_key__contains=fold(query))
    if not exact_in:
        return found
    form, gloss = exact_in
    in_form = Contains(Replace(form, Value(" "), output_field=TextField()), query.replace(" ", ""))
    return found & (Q(in_form) | Q(**{f"{gloss}__icontains": query}))
