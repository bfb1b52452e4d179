"""Release 0.1.0's edits, merges and homonym numbers, as lexemes and senses under the ids that it exported.

There, each entry in the lexicon was a sense, and those with one form and homonym number were a headword.
"""

import re
from collections import Counter, defaultdict
from typing import Any
from uuid import uuid5

from django.db import migrations
from django.db.models import F, Q

from induction.lemmas import lemma_key
from induction.translations import translation_words
from lexicon_app.storage import bulk
from lexicon_app.storage.search import fold

STATUS_OF = {"correct": "confirmed", "incorrect": "rejected", "ambiguous": "ambiguous"}
PRECEDENCE = ["confirmed", "disputed", "ambiguous", "unjudged", "rejected"]
MOST_OCCURRENCES = 500


def carry_over(apps: Any, editor: Any) -> None:
    models = {model.__name__: model for model in apps.get_app_config("lexicon_app").get_models()}
    old = {model.__name__: model for model in apps.get_app_config("annotation").get_models()}
    spellings = models["Spelling"].objects.values_list("text", "id")
    bulk.update(models["Spelling"], ["search_key"], [(fold(text), id) for text, id in spellings])
    for project in models["Project"].objects.all():
        changes = list(old["Change"].objects.filter(entry__project=project).order_by("id"))
        part_statuses(project, old["Judgment"])
        part_flags(project, changes)
        make_lexemes(project, changes, models)
        tell_history(project, changes, models)
        attest(project, models["Attestation"], old["HiddenSource"])
        for run in project.runs.filter(status="done"):
            project.runs.filter(pk=run.pk).update(
                lexeme_count=run.proposals.values("entry__form").distinct().count()
            )
            note_seen(run, old["Judgment"], changes)
            gloss_with_lemmas(run, project.gloss_tag, models["Parse"])


def part_statuses(project: Any, Judgment: Any) -> None:
    """A linguist's decision had overwritten what the speakers said."""
    project.entries.filter(settled=False).update(speakers_status=F("status"))
    project.entries.filter(settled=True).update(decision=F("status"))
    judgments = Judgment.objects.filter(entry__project=project, entry__settled=True, speaker__withdrawn=False)
    standing = {
        (row.entry_id, row.speaker_id, row.session_id): row for row in judgments.order_by("sequence", "id")
    }
    votes: dict[int, dict[int, str]] = defaultdict(dict)
    for row in sorted(standing.values(), key=lambda row: (not row.late, row.id)):
        if row.verdict in STATUS_OF:
            votes[row.entry_id][row.speaker_id] = STATUS_OF[row.verdict]
    for id, said in votes.items():
        status, *others = set(said.values())
        project.entries.filter(pk=id).update(speakers_status="disputed" if others else status)


def part_flags(project: Any, changes: list[Any]) -> None:
    """`held` was also set by a speaker's correction, and `replaced_by` also by a merge."""
    touched = {change.entry_id for change in changes}
    for entry in project.entries.filter(
        held=True, corrects__isnull=False, suggestions__isnull=False
    ).distinct():
        project.entries.filter(pk=entry.pk).update(suggested=True, held=entry.pk in touched)
    project.entries.filter(Q(status="confirmed") | Q(replaced_by__isnull=False)).update(held=True)
    targets = project.entries.exclude(replaced_by=None).values_list("replaced_by", flat=True)
    for id in set(targets) & touched:
        project.entries.filter(pk=id).update(held=True)


def make_lexemes(project: Any, changes: list[Any], models: dict[str, Any]) -> None:
    entries = project.entries.order_by("id").in_bulk()
    last = {old.entry_id: old.action for old in changes if old.action in ("Merged into", "Corrected to")}
    proposals = (
        models["Proposal"]
        .objects.filter(run=project.current_run_id or 0)
        .values_list("entry", "rank", "confidence", "frequency", "loan")
    )
    proposed = {id: rest for id, *rest in proposals}
    members = defaultdict(list)
    for entry in entries.values():
        if entry.pk in proposed or entry.held or entry.suggested or entry.status != "unjudged":
            members[entries[entry.replaced_by_id or entry.pk]].append(entry)
            rank, confidence, frequency, _ = proposed.get(entry.pk, (None, 0, 0, 0))
            entry.sense_rank, entry.sense_confidence = rank, rank and round(confidence, 2)
            entry.tokens = rank and max(round(frequency), 1)
            if last.get(entry.pk) == "Merged into":
                entry.replaced_by_id = None  # a duplicate, whose form still counts
    headwords = defaultdict(list)
    for main in members:
        headwords[main.form, main.homonym].append(main)
    listed = set(project.known_words.values_list("form", flat=True))
    faces = {main: face_of(main, own) for main, own in members.items()}

    rows = []
    for (form, homonym), mains in headwords.items():
        kind = "loan" if proposed.get(mains[0].pk, [0] * 4)[3] >= 0.5 else ""
        shown = [(main, faces[main], members[main]) for main in mains if faces[main]]
        rows.append(
            (
                project.pk,
                uuid5(project.uuid, f"{form}\t{homonym}").hex,
                form,
                homonym,
                kind,
                *sum_lexeme(form, shown, listed),
            )
        )
    summary = ("shown", "form", "gloss", "status", "known", "rank", "confidence", "frequency")
    bulk.insert(models["Lexeme"], ("project", "uuid", "citation", "homonym", "kind", *summary), rows)
    lexemes = {
        (form, homonym): id for id, form, homonym in project.lexemes.values_list("id", "citation", "homonym")
    }

    rows = []
    for main, own in members.items():
        part_of_speech = next(
            filter(None, (entry.part_of_speech for entry in [main, *own] if not entry.replaced_by_id)), ""
        )
        rows.append(
            (
                project.pk,
                main.uuid.hex,
                lexemes[main.form, main.homonym],
                main.pk,
                part_of_speech,
                *sum_sense(main, faces[main], own),
            )
        )
    summed = ("face", "gloss", "status", "known", "rank", "confidence")
    bulk.insert(models["Sense"], ("project", "uuid", "lexeme", "main", "part_of_speech", *summed), rows)
    senses = dict(project.senses.values_list("main", "id"))

    fields = ("sense", "replaced_by", "tokens", "sense_rank", "sense_confidence")
    rows = [
        (
            senses[main.pk],
            entry.replaced_by_id,
            entry.tokens,
            entry.sense_rank,
            entry.sense_confidence,
            entry.pk,
        )
        for main, own in members.items()
        for entry in own
    ]
    bulk.update(models["Entry"], fields, rows)


def standing(entries: list[Any]) -> list[Any]:
    return [entry for entry in entries if not entry.withdrawn and not entry.replaced_by_id]


def face_of(main: Any, entries: list[Any]) -> Any:
    def claim(entry: Any) -> tuple[Any, ...]:
        judged = not main.withdrawn and entry.form == main.form and entry.status != "unjudged"
        return (
            entry.status == "confirmed",
            judged,
            entry == main,
            entry.status != "rejected",
            entry.tokens or 0,
        )

    return max(standing(entries), key=claim, default=None)


def sum_sense(main: Any, face: Any, entries: list[Any]) -> tuple[Any, ...]:
    if not face:
        return None, "", "unjudged", False, None, None
    glossed = main if main in standing(entries) and main.status != "rejected" else face
    ranks = [
        (entry.sense_rank, entry.sense_confidence)
        for entry in entries
        if entry.sense_rank and not entry.withdrawn
    ]
    known = any(entry.known for entry in standing(entries))
    return face.pk, glossed.wording or glossed.gloss, face.status, known, *min(ranks, default=(None, None))


def sum_lexeme(citation: str, shown: list[Any], listed: set[str]) -> tuple[Any, ...]:
    if not shown:
        return False, "", "", "unjudged", False, None, None, 0
    senses = [(sum_sense(*sense), sense[1], sense[2]) for sense in shown]
    senses.sort(
        key=lambda sense: (
            sense[1].status != "confirmed",
            sense[1].status == "rejected",
            not sense[0][4],
            sense[0][4] or 0,
        )
    )
    kept = [sense for sense in senses if sense[1].status != "rejected"] or senses
    counts: Counter[str] = Counter()
    for _, _, entries in kept:
        own = {entry.pk: entry for entry in standing(entries)}
        confirmed = {entry.form for entry in own.values() if entry.status == "confirmed"}
        rejected = {entry.form for entry in own.values() if entry.status == "rejected"} - confirmed
        forms = {entry.form for entry in own.values()} - rejected
        for entry in entries:
            if not entry.withdrawn and (form := own.get(entry.replaced_by_id, entry).form) in forms:
                counts[form] += entry.tokens or 0
    summary, face, _ = senses[0]
    status = min((face.status for _, face, _ in senses), key=PRECEDENCE.index)
    rank = min((summary[4:] for summary, _, _ in kept if summary[4]), default=(None, None))
    form = citation if citation in counts else face.form
    return True, form, summary[1], status, not listed.isdisjoint(counts), *rank, counts.total()


def tell_history(project: Any, changes: list[Any], models: dict[str, Any]) -> None:
    """It was kept in English, and an event that touched two entries was told once for each."""
    lexeme_of = dict(project.entries.exclude(sense=None).values_list("id", "sense__lexeme"))
    for old in changes:
        if not (event := as_data(old)):
            continue
        action, subject, field, before, after = event
        change = models["Change"].objects.create(
            project=project,
            user_id=old.user_id,
            action=action,
            note=old.note,
            created=old.created,
            reversible=False,
        )
        change.lexemes.set({lexeme_of[id] for id in (old.entry_id, old.other_id) if id in lexeme_of})
        sense = old.entry.sense
        rows = {"entry": old.entry, "sense": sense, "lexeme": sense and sense.lexeme}
        where = {subject: rows[subject]} if rows[subject] else {"entry": old.entry}
        change.alterations.create(**where, field=field, before=before, after=after)


def as_data(old: Any) -> tuple[str, str, str, Any, Any] | None:
    other = old.other and str(old.other.uuid)
    if found := re.fullmatch("Settled as (.*)", old.action):
        return "settled", "entry", "decision", "", STATUS_OF.get(found[1], "")
    if found := re.fullmatch("Set the part of speech to (.*)", old.action, re.DOTALL):
        return "edited", "sense", "part_of_speech", "", "" if found[1] == "none" else found[1]
    if found := re.fullmatch(r"Set the homonym number to (\d{0,5}).*", old.action):
        return "edited", "lexeme", "homonym", 0, int(found[1] or 0)
    own = str(old.entry.uuid)
    return {
        "Took back the decision": ("reopened", "entry", "decision", None, ""),
        "Added by hand": ("added", "entry", "held", False, True),
        "Corrected to": ("edited", "entry", "replaced_by", None, other),
        "Merged into": ("merged", "entry", "sense", own, other),
        "Separated from": ("split", "entry", "sense", other, own),
        "Changed the gloss's capitals or punctuation": (
            "edited",
            "entry",
            "wording",
            None,
            old.entry.wording,
        ),
    }.get(old.action)


def attest(project: Any, Attestation: Any, HiddenSource: Any) -> None:
    found = set(HiddenSource.objects.filter(corpus__project=project).values_list("entry", "corpus", "voice"))
    for run in project.runs.all():
        sources, by_word = {}, defaultdict(set)
        for number, words, *source in run.parses.values_list(
            "number", "words", "utterance__corpus", "utterance__speaker"
        ):
            sources[str(number)] = tuple(source)
            for word in words.split():
                by_word[word].add(tuple(source))
        for entry, form, occurrences in run.proposals.values_list("entry", "entry__form", "occurrences"):
            numbers = occurrences.split()
            own = {sources[number] for number in numbers if number in sources}
            own |= by_word[form] if len(numbers) >= MOST_OCCURRENCES else set()
            found.update((entry, *source) for source in own)
    bulk.insert(Attestation, ("entry", "corpus", "voice"), sorted(found))


def note_seen(run: Any, Judgment: Any, changes: list[Any]) -> None:
    """A comparison's runs were told of no verdict."""
    if run.kind == "lexicon":
        earlier = Judgment.objects.filter(
            entry__project=run.project_id, received__lt=run.created, verdict__in=STATUS_OF
        )
        settled = {
            old.entry_id for old in changes if old.action.startswith("Settled") and old.created < run.created
        }
        seen = sorted(settled.union(earlier.values_list("entry", flat=True)))
        bulk.insert(run.seen.through, ("run", "entry"), ((run.pk, id) for id in seen))


def gloss_with_lemmas(run: Any, language: str, Parse: Any) -> None:
    """Such a run's entries have lemmas for glosses, by which its words have to find them."""
    if not isinstance(run.options, dict) or not run.options.get("lemmas"):
        return
    key, rows = lemma_key(language), []
    for id, words, links, translation in run.parses.values_list(
        "id", "words", "links", "utterance__translation"
    ):
        tokens = translation_words(translation)
        linked: dict[int, list[str]] = defaultdict(list)
        for word, place in re.findall(r"(\d+)-(\d+)", links):
            linked[int(word)] += tokens[int(place) : int(place) + 1]
        rows.append(("\t".join(key(" ".join(linked[word])) for word in range(len(words.split()))), id))
    bulk.update(Parse, ["glosses"], rows)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0004_speaker_had_account"), ("lexicon_app", "0007_lexemes")]
    operations = [migrations.RunPython(carry_over)]
