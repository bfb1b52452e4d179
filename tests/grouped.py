"""Runs whose lexemes are known, published by the site's own code and made without a model."""

import csv
import io
from collections import Counter

import numpy as np
from django.db import transaction

from induction.analysis import Analysis, Candidate
from induction.control import Control
from induction.corpus import encode
from induction.lexemes import Grouping, Lexeme, Sense
from induction.pipeline import Outcome
from lexicon_app.exports.content import export
from lexicon_app.formats.documents import Record
from lexicon_app.lexicon.articles import article
from lexicon_app.lexicon.editing import edit_lexeme
from lexicon_app.lexicon.selection import lexeme_of
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.runs.lifecycle import make_current, queue_run
from lexicon_app.runs.results import Results
from lexicon_app.texts.imports import import_records

# Model-written, and translated word for word.
TEXTS = {
    "talk": [
        ("Kucinɡ makan ikan.", "Cat eats fish."),
        ("kucinɡku makan ɡula", "cats eat sugar"),
        ("ikan dimakan kucinɡ", "fish eaten cat"),
        ("anak sakit", "child sick"),
        ("anak makan su", "child eats milk"),
        ("kaki sakit", "foot hurts"),
        ("rumah besar", "house big"),
        ("anak besar", "child big"),
        ("budi makan", "Budi eats"),
    ],
    "story": [("rumah raja", "house large"), ("ikanɲa raja", "fish large"), ("zandu makan", "secret eats")],
}
# The citation form, then each sense's gloss and forms.
FAMILIES = [
    ("makan", {"eat": ["makan", "dimakan"]}),
    ("kucinɡ", {"cat": ["kucinɡ", "kucinɡku"]}),
    ("ikan", {"fish": ["ikan", "ikanɲa"]}),
    ("sakit", {"sick": ["sakit"], "hurt": ["sakit"]}),
    *((form, {gloss: [form]}) for form, gloss in [("anak", "child"), ("rumah", "house"), ("besar", "big")]),
    *((form, {gloss: [form]}) for form, gloss in [("raja", "large"), ("su", "milk"), ("ɡula", "sugar")]),
    ("budi", {"Budi": ["budi"]}),
    ("zandu", {"secret": ["zandu"]}),
]


def add_texts(project, *names):
    for name in names or TEXTS:
        import_records(project, name=name, records=[Record(*pair) for pair in TEXTS[name]], spacing="words")


@transaction.atomic
def run_with(project, families=FAMILIES):
    """Each word is linked to the translation's word in the same place."""
    run = queue_run(project)
    inputs = read_inputs(project, Control())
    corpus = encode(list(inputs.sentences.values()))
    cuts = np.asarray(corpus.given == 1)
    rows = [
        list(zip(words, sentence.translation, strict=True))
        for words, sentence in zip(corpus.words(cuts), inputs.sentences.values(), strict=True)
    ]
    links = [(number, place, place) for number, row in enumerate(rows) for place in range(len(row))]
    counts = Counter(pair for row in rows for pair in row).most_common()
    pairs = [Candidate(*pair, 2, count, count, 0.9 - rank / 100) for rank, (pair, count) in enumerate(counts)]
    outcome = Outcome(corpus, Analysis(cuts, np.array(links), pairs), pairs)
    results = Results(run, inputs, outcome, _grouping(rows, families))
    project.lock()
    project.runs.filter(pk=run.pk).update(status="done")
    results.save()
    make_current(project, run)
    run.refresh_from_db()
    return run


def _grouping(rows, families):
    def gloss_of(form, word):
        senses = (gloss for _, senses in families for gloss, forms in senses.items() if form in forms)
        return next((gloss for gloss in senses if word.startswith(gloss.lower()[:3])), "")

    glosses = [[gloss_of(*pair) for pair in row] for row in rows]
    lexemes = []
    for rank, (citation, senses) in enumerate(families):
        found = []
        for gloss, forms in senses.items():
            tokens = [
                (number, form)
                for number, row in enumerate(rows)
                for (form, _), its in zip(row, glosses[number], strict=True)
                if its == gloss and form in forms
            ]
            counts, score = dict(Counter(form for _, form in tokens).most_common()), 0.95 - rank / 50
            found += [Sense(gloss, citation, counts, score, score, [number for number, _ in tokens])] * bool(
                counts
            )
        lexemes += [Lexeme(citation, citation, found, "name" if citation == "budi" else "")] * bool(found)
    return Grouping(lexemes, [], glosses)


def shown(project, form):
    """The article under this headword."""
    return article(project.lexemes.get(form=form, shown=True))


def dictionary(project):
    """Each lexeme's id, headword, senses and forms."""
    found = map(article, project.lexemes.filter(shown=True))
    return {
        each.lexeme.uuid: (
            each.lexeme.form,
            [(m.sense.uuid, m.sense.gloss, m.sense.status, m.forms) for m in each.meanings],
        )
        for each in found
    }


def reword(entry, gloss, *, user):
    """Gives the entry's sense another gloss."""
    entry.refresh_from_db()
    current, changes = article(lexeme_of(entry)), {"id": entry.sense.uuid, "gloss": gloss}
    edit_lexeme(current.lexeme, user=user, version=current.version, senses=[changes])


def table(project, **filters):
    return list(csv.DictReader(io.StringIO(export(project, "csv", **filters).decode("utf-8-sig"))))
