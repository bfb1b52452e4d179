"""The community's spelling: the pairs that it is learnt from."""

from collections import defaultdict
from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.texts import PROPOSED
from lexicon_app.formats.wordlists import read_pair_file
from lexicon_app.models import Change, Entry, Project, Run, SpellingPair, Utterance
from lexicon_app.runs.lifecycle import queue_run
from lexicon_app.storage import bulk
from lexicon_app.storage.cache import cached
from lexicon_app.texts.list_plans import UNDECIDED, Contents, Decision, ListPlan, Pair, plan_list

FEWEST_WORDS = 20  # a handful can be cut up in any way, and teach such rules as that l is written o


def pair_sources(project: Project) -> dict[str, QuerySet]:
    """Each source's (phonemes, spelling) rows, by its name for people. A later one overrules an earlier."""
    texts = Utterance.objects.visible(project).exclude(spelling="")
    shown = Exists(project.entries.filter(form=OuterRef("form"), withdrawn=False))
    return {
        "The texts' spelling tiers": texts.values_list("transcription", "spelling"),
        "Word lists": project.known_words.exclude(spelling="")
        .order_by("id")
        .values_list("listed_form", "spelling"),
        "Uploaded pairs": project.spelling_pairs.order_by("id").values_list("phonemes", "spelling"),
        "Typed in the lexicon": project.spellings.filter(shown, typed=True)
        .order_by("id")
        .values_list("form", "text"),
    }


def pair_counts(project: Project) -> dict[str, int]:
    (texts, rows), *lists = pair_sources(project).items()
    return {texts: cached(project, "spelt", rows.count)} | {name: rows.count() for name, rows in lists}


def has_pairs(project: Project) -> bool:
    return any(rows.exists() for rows in pair_sources(project).values())


def plan_pairs(project: Project, name: str, pairs: list[Pair], replace: bool | None) -> ListPlan:
    tables: dict[str, dict[Pair, None]] = defaultdict(dict)
    for table, phonemes, spelling in project.spelling_pairs.values_list("table", "phonemes", "spelling"):
        tables[table][phonemes, spelling] = None
    stored = [Contents(table, tables[table]) for table in sorted(tables)]
    return plan_list(Contents(name, dict.fromkeys(pairs)), stored, replace)


def import_pairs(
    project: Project, name: str, data: bytes, chosen: Mapping = PROPOSED, decision: Decision = UNDECIDED
) -> ListPlan:
    pairs = read_pair_file(name, data, chosen).pairs
    with transaction.atomic():
        project.lock()
        plan = plan_pairs(project, name, pairs, decision.replace)
        plan.check(decision)
        remove_pairs(project, plan.name)
        bulk.insert(
            SpellingPair,
            ("project", "table", "phonemes", "spelling"),
            ((project.pk, plan.name, *pair) for pair in pairs),
        )
    return plan


def remove_pairs(project: Project, name: str) -> None:
    project.spelling_pairs.filter(table=name).delete()


def learn_spelling(project: Project) -> Run:
    waiting = project.runs.filter(kind=Run.Kind.SPELLING, status=Run.Status.QUEUED).first()
    return waiting or queue_run(project, kind=Run.Kind.SPELLING, model="cosegmentation", number=None)


def keep_spelling_current(project: Project, **_: object) -> None:
    if has_pairs(project):
        learn_spelling(project)


def spell_new_forms(project: Project, change: Change, **_: object) -> None:
    """Otherwise the dictionary would print their phonemes as if those were the spelling."""
    spelt = Exists(project.spellings.filter(form=OuterRef("form")))
    unspelt = Entry.objects.filter(~spelt, pk__in=change.alterations.values("entry"))
    if project.correspondences and unspelt.exists():
        with suppress(UserError):  # a full queue must not refuse the edit
            learn_spelling(project)
