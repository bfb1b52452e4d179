"""What the word lists say of a sense that they have."""

from induction.translations import clean_gloss
from lexicon_app.formats.writers.content import Dictionary, Headword, Sense
from lexicon_app.models import Project


def with_listed_details(project: Project, dictionary: Dictionary) -> Dictionary:
    """A list's part of speech, where nobody gave another."""
    rows = project.known_words.exclude(part_of_speech="").order_by("-id")
    parts = {(form, gloss): part for form, gloss, part in rows.values_list("form", "gloss", "part_of_speech")}

    def described(word: Headword, sense: Sense) -> Sense:
        listed = parts.get((word.form, clean_gloss(sense.gloss)), "")
        return sense._replace(part_of_speech=sense.part_of_speech or listed)

    if not parts:
        return dictionary
    return dictionary._replace(
        headwords=[
            word._replace(senses=[described(word, sense) for sense in word.senses])
            for word in dictionary.headwords
        ]
    )
