"""An export that comes back as a word list must not make the models' guesses known."""

from collections import defaultdict

from induction.translations import glosses
from lexicon_app.formats.listings import ListedEntry, ListedSense
from lexicon_app.formats.statuses import Mark
from lexicon_app.formats.wordlists import WordFile
from lexicon_app.models import Project


def without_guesses(project: Project, file: WordFile) -> WordFile:
    """Without the senses that it marks as rejected or not confirmed, unless a person has edited them."""
    return file.without(_Ours(project).is_guess) if any(map(any, file.marks)) else file


class _Ours:
    """All that an export of the project could have said, now or before a correction."""

    def __init__(self, project: Project) -> None:
        self._ids: set[str] = set()
        self._lexemes: dict[str, set[int]] = defaultdict(set)  # by a form, gloss or part of speech
        senses = project.senses.values_list("uuid", "lexeme", "lexeme__form", "gloss", "part_of_speech")
        for id, lexeme, *texts in senses:
            self._ids.add(str(id))
            self._note(lexeme, texts)
        entries = project.entries.values_list("pk", "sense__lexeme", "form", "gloss", "wording")
        for pk, lexeme, *texts in entries:
            self._note(lexeme or -pk, texts)
        self._spellings = {"", *project.spellings.values_list("text", flat=True)}
        # A run may since have proposed what was edited, and then only this tells the two apart.
        self._known = set(project.entries.filter(known=True).values_list("form", "gloss"))
        for form, gloss in project.known_words.values_list("listed_form", "gloss"):
            self._known |= {(form, gloss), (form, "")}

    def _note(self, lexeme: int, texts: list[str]) -> None:
        for text in texts:
            self._lexemes[text].add(lexeme)

    def is_guess(self, entry: ListedEntry, sense: ListedSense, mark: Mark) -> bool:
        meant = [gloss for text in sense.glosses or [""] for gloss in glosses(text)]
        if all((entry.headword, gloss) in self._known for gloss in meant):
            return False
        if mark.id in self._ids:
            return self._could_export(entry, sense)
        if mark.from_flex:
            return mark.doubts
        # MDF has no ids, but repeats a guessed gloss as its definition.
        rewritten = not mark.id and sense.definition not in ("", "; ".join(sense.glosses))
        if mark.status == "rejected":  # it may have had a definition before it was
            rewritten = rewritten and bool(self._lexemes[sense.definition])
        return not rewritten or self._could_export(entry, sense)

    def _could_export(self, entry: ListedEntry, sense: ListedSense) -> bool:
        texts = filter(None, (entry.headword, *sense.glosses, sense.part_of_speech))
        fewest, *others = sorted((self._lexemes[text] for text in texts), key=len)
        together = any(all(lexeme in other for other in others) for lexeme in fewest)
        return together and entry.forms[0][1] in self._spellings
