from lexicon_app.lexicon.editing import edit_lexeme
from tests.grouped import shown


def translate(project, form, user=None, **meanings):
    """Types these languages' glosses, or whole meanings, for the headword's first sense."""
    project.refresh_from_db()
    current = shown(project, form)
    others = {tag: each if isinstance(each, dict) else {"gloss": each} for tag, each in meanings.items()}
    changes = {"id": current.meanings[0].sense.uuid, "other_meanings": others}
    edit_lexeme(current.lexeme, user=user, version=current.version, senses=[changes])


def glosses(project, form):
    return {tag: meaning["gloss"] for tag, meaning in shown(project, form).meanings[0].others.items()}
