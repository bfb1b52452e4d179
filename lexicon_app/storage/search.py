"""Search keys. SQLite folds the case of ASCII alone, so the folding is done here and stored."""

import sys
import unicodedata

import regex
from django.db import connection
from django.db.models import Model, Q, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Replace
from django.db.models.lookups import Contains

_MARKS = regex.compile(r"[\p{M}\p{Lm}]+")
_LONGEST_QUERY = 200
_MANY = 1000  # with this many hits, reading the list in order soon fills a page


def fold(text: str) -> str:
    """Without spaces, capitals or diacritics, and with the keyboard's g."""
    text = text.replace(" ", "").lower()
    return text if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", text)).replace("ɡ", "g")


def search_key(form: str, gloss: str) -> str:
    """Padded, so that even the last letter begins a trigram."""
    return f"{fold(form)}\t{fold(gloss)}\t\t"


def matching(query: str, model: type[Model] | None = None, *, exact_in: tuple[str, str] | None = None) -> Q:
    """Rows that hold the query on either side.

    Give their `model` to use its index. `exact_in` names the two fields, to respect diacritics.
    """
    query = unicodedata.normalize("NFC", " ".join(query.replace("\0", "").split())[:_LONGEST_QUERY])
    found = _candidates(model, fold(query)) & Q(search_key__contains=fold(query))
    if not exact_in:
        return found
    form, gloss = exact_in
    in_form = Contains(Replace(form, Value(" "), output_field=TextField()), query.replace(" ", ""))
    return found & (Q(in_form) | Q(**{f"{gloss}__icontains": query}))


def _candidates(model: type[Model] | None, key: str) -> Q:
    """The rows that have the key's trigrams, if they are few. PostgreSQL uses its own index unasked."""
    if not model or connection.vendor != "sqlite" or not key:
        return Q()
    if trigrams := [key[start : start + 3].replace('"', '""') for start in range(len(key) - 2)]:
        hits, values = f"SELECT rowid FROM {_index(model)}(%s)", [" ".join(f'"{each}"' for each in trigrams)]
    else:
        hits = f"SELECT doc FROM {_index(model)}_trigrams WHERE term BETWEEN %s AND %s"
        values = [key, key + 2 * chr(sys.maxunicode)]
    with connection.cursor() as cursor:
        many = cursor.execute(f"{hits} LIMIT 1 OFFSET {_MANY}", values).fetchone()
    return Q() if many else Q(pk__in=RawSQL(hits, values))


def _index(model: type[Model]) -> str:
    return f"{model._meta.db_table}_search"
