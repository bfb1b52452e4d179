"""Reading what a speaker typed as a correction."""

from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.lexicon.entries import FormReader, entry_for
from lexicon_app.models import Entry
from lexicon_app.storage.search import fold


def correction_of(entry: Entry, read: FormReader | None, typed_form: str, typed_gloss: str) -> Entry | None:
    """The entry that it makes, if any. The judgment keeps what was typed, so no verdict is lost with it."""
    try:
        form = _form(entry, read, typed_form) if read and typed_form else entry.form
        gloss = typed_gloss or entry.definition
        if not form or entry.withdrawn or (form, clean_gloss(gloss)) == (entry.form, entry.gloss):
            return None
        correction = entry_for(entry.project, form=form, gloss=gloss, corrects=entry)
    except UserError:
        return None
    correction = correction.replaced_by or correction
    return None if correction == entry or correction.withdrawn else correction


def _form(entry: Entry, read: FormReader, typed: str) -> str:
    """Empty if it is written in the community's spelling, and no form is known to be spelt so."""
    spellings = entry.project.spellings
    shown = spellings.filter(form=entry.form).first()
    if shown:
        spelt = spellings.filter(search_key=fold(typed)).order_by("predicted", "id")
        forms = [row.form for row in spelt if row.text.casefold() == typed.strip().casefold()]
        if forms:
            return entry.form if entry.form in forms else forms[0]
    form = read(typed)
    if entry.project.entries.filter(form=form, withdrawn=False).exists():
        return form
    return form if not shown and read.has_symbols(form) else ""
