"""How much of a project there is in each of its languages."""

from typing import NamedTuple

from django.db.models import Count, Q

from lexicon_app.lexicon.articles import meanings
from lexicon_app.models import Entry, Project, Utterance
from lexicon_app.models.entries import PINNED


class Coverage(NamedTuple):
    tag: str
    sentences: int
    untranslated: int
    senses: int  # of those that people worked on and did not reject
    unglossed: int
    set_aside: int  # entries with a verdict or a decision, from when the models used it


def coverage(project: Project) -> list[Coverage]:
    """The models' language comes first."""
    tags = [project.gloss_tag, *project.other_tags]
    having = [~Q(translation=""), *(Q(other_translations__has_key=tag) for tag in project.other_tags)]
    counts = Utterance.objects.visible(project).aggregate(
        all=Count("id"), **{f"in_{at}": Count("id", filter=has) for at, has in enumerate(having)}
    )
    worked_on = project.senses.filter(pk__in=project.entries.in_use().filter(PINNED).values("sense"))
    theirs = [meaning for meaning in meanings(project, list(worked_on)) if not meaning.rejected]
    judged = project.entries.filter(withdrawn=False).exclude(status=Entry.Status.UNJUDGED)
    set_aside = dict(judged.order_by().values_list("language").annotate(Count("id")))
    rows = []
    for at, tag in enumerate(tags):
        translated = counts[f"in_{at}"]
        glossed = sum(not at or bool(meaning.others.get(tag, {}).get("gloss")) for meaning in theirs)
        rows.append(
            Coverage(
                tag,
                translated,
                counts["all"] - translated,
                glossed,
                len(theirs) - glossed,
                set_aside.get(tag, 0),
            )
        )
    return rows
