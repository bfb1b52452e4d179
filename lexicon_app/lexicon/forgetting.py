"""Taking deleted entries' words out of the dictionary's other rows."""

from django.db.models import Exists, OuterRef, Q

from lexicon_app.lexicon.summaries import sum_up_project
from lexicon_app.models import Alteration, Entry, Project


def forget_deleted_entries(project: Project) -> None:
    """With the project locked."""
    project.senses.filter(main=None, entries=None).delete()
    forms = project.entries.filter(form=OuterRef("citation"))
    for lexeme in project.lexemes.filter(~Exists(forms)):
        left = Entry.objects.filter(sense__lexeme=lexeme).order_by("withdrawn", "id").first()
        if left:
            project.lexemes.filter(pk=lexeme.pk).update(citation=left.form, stem="")
        else:
            lexeme.delete()
    project.spellings.filter(~Exists(project.entries.filter(form=OuterRef("form")))).delete()
    named = Alteration.objects.filter(change__project=project, field="citation")
    known = set(project.entries.values_list("form", flat=True)) if named.exists() else set()
    for alteration in named:
        if not {alteration.before, alteration.after} <= known:
            project.changes.filter(pk=alteration.change_id).update(reversible=False)
            Alteration.objects.filter(
                Q(field="citation") | Q(field="stem"), change=alteration.change_id
            ).delete()
    project.changes.filter(alterations=None).delete()
    sum_up_project(project)
