"""Taking deleted entries' words out of the dictionary's other rows."""

from django.db.models import Exists, OuterRef, Q, Subquery

from lexicon_app.lexicon.summaries import sum_up_project
from lexicon_app.models import Alteration, Entry, Parse, Project
from lexicon_app.storage.erasure import purge
from lexicon_app.storage.turns import in_turns, turn


def forget_deleted_entries(project: Project) -> None:
    """In turns."""
    in_turns(project, project.senses.filter(main=None, entries=None), purge)
    nameless = project.lexemes.filter(~Exists(project.entries.filter(form=OuterRef("citation"))))
    left = Entry.objects.filter(sense__lexeme=OuterRef("pk")).order_by("withdrawn", "id")
    in_turns(project, nameless.filter(~Exists(left)), purge)
    citation = Subquery(left.values("form")[:1])
    in_turns(project, nameless.filter(Exists(left)), lambda rows: rows.update(citation=citation, stem=""))
    in_turns(project, project.spellings.filter(~Exists(project.entries.filter(form=OuterRef("form")))), purge)
    with turn(project):
        _forget_citations(project)
    sum_up_project(project)


def forget_guesses(project: Project, entries: list[Entry]) -> None:
    """Takes these entries' glosses off the words that runs gave them to."""
    going = {(entry.form, gloss) for entry in entries for gloss in (entry.gloss, entry.definition) if gloss}
    for gloss in {gloss for _, gloss in going}:
        parses = Parse.objects.filter(run__project=project, glosses__contains=gloss)
        for id, words, glosses in list(parses.values_list("id", "words", "glosses")):
            pairs = zip(words.split(), glosses.split("\t"), strict=False)
            if (left := "\t".join("" if pair in going else pair[1] for pair in pairs)) != glosses:
                parses.filter(pk=id).update(glosses=left)


def _forget_citations(project: Project) -> None:
    named = Alteration.objects.filter(change__project=project, field="citation")
    known = set(project.entries.values_list("form", flat=True)) if named.exists() else set()
    for alteration in named:
        if not {alteration.before, alteration.after} <= known:
            project.changes.filter(pk=alteration.change_id).update(reversible=False)
            Alteration.objects.filter(
                Q(field="citation") | Q(field="stem"), change=alteration.change_id
            ).delete()
    project.changes.filter(alterations=None).delete()
