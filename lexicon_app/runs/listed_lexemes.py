"""The word lists' entries, as a run is told of them."""

from collections import defaultdict
from collections.abc import Sequence

from induction.corpus import spell
from induction.lexemes import KnownLexeme
from induction.translations import clean_gloss
from lexicon_app.models import Project
from lexicon_app.texts.transcribers import Transcribers


def with_listed(
    project: Project, transcribers: Transcribers, theirs: Sequence[KnownLexeme]
) -> list[KnownLexeme]:
    """People's lexemes come first and keep their forms. One that is an entry gains its other forms."""
    lexemes = list(theirs)
    owners = defaultdict(list)
    for number, lexeme in enumerate(lexemes):
        for form in lexeme.forms:
            owners[form].append(number)
    entries = _entries(project, transcribers)
    homographs = {form for form, number in entries if number}
    for (headword, _), entry in entries.items():
        free = tuple(form for form in entry.forms if form not in owners)
        same = (
            number
            for number in owners.get(headword, ())
            if headword not in homographs
            or set(map(clean_gloss, lexemes[number].glosses)) & set(entry.glosses)
        )
        if (at := next(same, None)) is not None:
            lexemes[at] = lexemes[at]._replace(forms=(*lexemes[at].forms, *free))
        elif free:
            lexemes.append(entry._replace(forms=free))
    return lexemes


def _entries(project: Project, transcribers: Transcribers) -> dict[tuple[str, int], KnownLexeme]:
    """By citation form and homograph number."""
    found: dict[tuple[str, int], tuple[dict[str, None], dict[str, None]]] = {}
    rows = project.known_words.exclude(form="").order_by("id")
    for headword, homograph, form, gloss in rows.values_list("headword", "homograph", "form", "gloss"):
        citation = (headword and spell(transcribers.typed(headword))) or form
        forms, glosses = found.setdefault((citation, homograph), ({citation: None}, {}))
        forms[form] = glosses[gloss] = None
    return {
        key: KnownLexeme(tuple(forms), tuple(filter(None, glosses)))
        for key, (forms, glosses) in found.items()
    }
