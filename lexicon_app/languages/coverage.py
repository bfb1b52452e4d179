"""How much of a project there is in each of its languages."""

from functools import partial
from typing import NamedTuple

from django.db.models import Count, Q

from lexicon_app.lexicon.articles import meanings
from lexicon_app.lexicon.other_meanings import Others, listed_with_others, merged
from lexicon_app.models import Entry, Project, Utterance
from lexicon_app.models.entries import PINNED
from lexicon_app.storage.cache import cached


class Coverage(NamedTuple):
    tag: str
    sentences: int
    untranslated: int
    senses: int  # of those that people worked on and did not reject
    unglossed: int
    set_aside: int  # entries with a verdict or a decision, from when the models used it


def coverage(project: Project) -> list[Coverage]:
    """The models' language comes first."""
    return cached(project, "coverage", partial(_count, project), until="stamp")


def _count(project: Project) -> list[Coverage]:
    tags = [project.gloss_tag, *project.other_tags]
    having = [~Q(translation=""), *(Q(other_translations__has_key=tag) for tag in project.other_tags)]
    counts = Utterance.objects.visible(project).aggregate(
        all=Count("id"), **{f"in_{at}": Count("id", filter=has) for at, has in enumerate(having)}
    )
    theirs = _further_meanings(project)
    judged = project.entries.filter(withdrawn=False).exclude(status=Entry.Status.UNJUDGED)
    set_aside = dict(judged.order_by().values_list("language").annotate(Count("id")))
    rows = []
    for at, tag in enumerate(tags):
        translated = counts[f"in_{at}"]
        glossed = sum(not at or bool(others.get(tag, {}).get("gloss")) for others in theirs)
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


def _further_meanings(project: Project) -> list[Others]:
    """Of the senses that people worked on and did not reject. Only a word list makes their entries matter."""
    entries = project.entries.in_use().exclude(sense=None)
    senses = project.senses.filter(pk__in=entries.filter(PINNED).values("sense"), face__isnull=False)
    senses = senses.exclude(status=Entry.Status.REJECTED)
    listed = Q(pk__in=entries.filter(form__in=listed_with_others(project).values("form")).values("sense"))
    return [
        *(meaning.others for meaning in meanings(project, list(senses.filter(listed)))),
        *(
            merged(project, typed)
            for typed in senses.exclude(listed).values_list("other_meanings", flat=True)
        ),
    ]
