"""A project's lexicon, as the writers take it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from lexicon_app.exports.examples import ExampleSpeller
from lexicon_app.exports.texts import word_counts
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.articles import Article, Meaning, articles, sum_forms
from lexicon_app.lexicon.concordance import sense_examples
from lexicon_app.lexicon.confidence import calibrated, lexeme_outlook
from lexicon_app.lexicon.identity import lexeme_uuid
from lexicon_app.lexicon.selection import kept_lexemes, select_lexemes, select_senses
from lexicon_app.lexicon.vocabulary import added_forms, refused_forms
from lexicon_app.models import Project
from lexicon_app.texts.transcribers import Transcribers

EXAMPLES, MOST_CHOSEN = 2, 10


def headwords(project: Project, filters: dict[str, Any], *, examples: bool = True) -> list[content.Headword]:
    wanted = set(select_senses(project, **filters).values_list("id", flat=True))
    found = [
        (article, meanings)
        for article in articles(project, select_lexemes(project, **filters))
        if (meanings := [meaning for meaning in article.meanings if meaning.sense.pk in wanted])
    ]
    every = [meaning for _, meanings in found for meaning in meanings]
    calibrated(lexeme_outlook(project), [meaning.sense for meaning in every])
    shown = sense_examples(project, every, EXAMPLES, most_chosen=MOST_CHOSEN) if examples else {}
    word, homonyms = Transcribers(project).word, _homonym_numbers(project)
    spelt = ExampleSpeller(project)

    def headword(article: Article, meanings: list[Meaning]) -> content.Headword:
        lexeme, spelling = article.lexeme, article.spelling
        others = [form for form, _ in sum_forms(meanings) if form != lexeme.form]
        return content.Headword(
            id=lexeme.uuid,
            form=lexeme.form,
            phonemes=word(lexeme.form) or [lexeme.form],
            senses=[_sense(meaning, spelt(shown.get(meaning.sense.pk, ()))) for meaning in meanings],
            spelling=spelling.text if spelling else "",
            spelling_predicted=bool(spelling and spelling.predicted),
            homonym=homonyms.get(lexeme.pk, lexeme.homonym),
            stem=lexeme.shown_stem,
            other_forms={form: word(form) for form in others},
            other_spellings=[article.spellings[form].text for form in others if form in article.spellings],
            kind=lexeme.kind,
        )

    return [headword(*both) for both in found]


def vocabulary(project: Project) -> list[content.Headword]:
    """Every word of the texts that people have not rejected, and those that they added."""
    refused, word = refused_forms(project), Transcribers(project).word
    words = {"".join(phonemes): phonemes for phonemes, _ in word_counts(project).most_common()}
    words |= {form: word(form) or (form,) for form in added_forms(project) if form not in words}
    return [
        content.Headword(lexeme_uuid(project, form), form, phonemes, [])
        for form, phonemes in words.items()
        if form not in refused
    ]


def _sense(meaning: Meaning, examples: Sequence[content.Example]) -> content.Sense:
    sense = meaning.sense
    return content.Sense(
        sense.uuid,
        sense.gloss,
        sense.status,
        sense.confidence,
        sense.rank,
        sum(count for _, count in meaning.forms) if sense.rank else None,
        examples,
        sense.part_of_speech,
        sense.definition,
        meaning.others,
    )


def _homonym_numbers(project: Project) -> dict[int, int]:
    """For lexemes that share a form and were given no number. No filter changes them."""
    by_form = defaultdict(list)
    for id, form, homonym in kept_lexemes(project).order_by("id").values_list("id", "form", "homonym"):
        by_form[form].append((id, homonym))
    numbers: dict[int, int] = {}
    for namesakes in by_form.values():
        if len(unnumbered := [id for id, homonym in namesakes if not homonym]) > 1:
            taken = {homonym for _, homonym in namesakes}
            numbers.update(
                zip(unnumbered, (number for number in count(1) if number not in taken), strict=False)
            )
    return numbers
