"""Entries that people add."""

import unicodedata

from django.db import transaction

from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS


def add_entry(project: Project, *, form: str, gloss: str, corrects: Entry | None = None) -> Entry:
    """The entry for this pair, made if there is none, and in the lexicon from now on."""
    form = unicodedata.normalize("NFC", "".join(filter(str.isprintable, "".join(form.split()))))
    wording, gloss = clean(gloss), clean_gloss(gloss)
    if not form or not gloss:
        raise UserError("An entry needs a form and a gloss.")
    if len(form) > LONGEST_FORM or max(len(gloss), len(wording)) > LONGEST_GLOSS:
        raise UserError(f"A form or a gloss can have at most {LONGEST_FORM} characters.")
    with transaction.atomic():
        project.lock()
        known = project.known_words.filter(form=form, gloss=gloss).exists()
        entry, _ = project.entries.get_or_create(
            form=form,
            gloss=gloss,
            defaults={"corrects": corrects, "known": known, "wording": "" if wording == gloss else wording},
        )
        entry = entry.merged_into or entry
        entry.by_hand, entry.withdrawn = True, False
        entry.save(update_fields=["by_hand", "withdrawn"])
    return entry
