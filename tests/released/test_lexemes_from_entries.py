"""Release 0.1.0's entries become lexemes under the ids that it exported."""

from uuid import UUID, uuid5

from lexicon_app.lexicon.history import history
from lexicon_app.lexicon.summaries import sum_up_project
from lexicon_app.models import Project
from lexicon_app.runs.lifecycle import choose_run
from tests.grouped import table
from tests.released.contents import rows
from tests.released.releases import RELEASES

FIRST = RELEASES[0]
ENTRIES = {row["id"]: row for row in FIRST.rows["lexicon_app.entry"] if row["project_id"] == FIRST.project}


def exported(project):
    return {
        (UUID(row["headword id"]), UUID(row["sense id"]), row["form"], row["gloss"], row["status"])
        for row in table(project, status="all")
    }


def test_every_sense_keeps_its_ids_and_its_status(owner):
    project = FIRST.import_for(owner)
    listed = [
        row
        for row in ENTRIES.values()
        if (row["rank"] or row["by_hand"] or row["status"] != "unjudged")
        and not (row["merged_into_id"] or row["withdrawn"])
    ]
    expected = {
        (
            uuid5(project.uuid, f"{row['form']}\t{row['homonym']}"),
            UUID(row["uuid"]),
            row["form"],
            row["gloss"],
            row["status"],
        )
        for row in listed
    }
    # This one vanished with the withdrawn entry that it was merged into, and now stands in for it.
    (merged,) = [row for row in ENTRIES.values() if row["merged_into_id"]]
    into = ENTRIES[merged["merged_into_id"]]
    ids = uuid5(project.uuid, f"{into['form']}\t0"), UUID(into["uuid"])
    expected.add((*ids, merged["form"], merged["gloss"], "unjudged"))
    assert len(expected) > 10 and exported(project) == expected
    choose_run(project.current_run)
    assert exported(project) == expected


def test_the_migration_sums_up_as_the_site_does(owner):
    project = FIRST.import_for(owner)
    before = rows()
    stamp = project.stamp
    sum_up_project(project)
    Project.objects.filter(pk=project.pk).update(stamp=stamp)
    assert rows() == before


def test_merges_decisions_and_their_history_are_kept(owner):
    project = FIRST.import_for(owner)
    (merged,) = [row for row in ENTRIES.values() if row["merged_into_id"]]
    entry, into = (
        project.entries.get(uuid=row["uuid"]) for row in (merged, ENTRIES[merged["merged_into_id"]])
    )
    assert (entry.sense, entry.replaced_by, entry.held) == (into.sense, None, True)
    assert [step.change.action for step in history(into.sense.lexeme)] == ["merged"]
    settled = project.entries.exclude(decision="").get()
    assert (settled.decision, settled.speakers_status) == ("confirmed", "disputed")
    ((change, details, undoable),) = history(settled.sense.lexeme)
    assert (change.note, details, undoable) == ("Asked again.", [f"Settled as correct: {settled}"], 0)
