"""Pages, cards and exports show the dictionary that the API shows."""

import csv
import io

from lxml import etree, html

from tests.machine.rules.editing import unmerged
from tests.machine.world import forms_of, place_of


def workbench(world):
    page = html.fromstring(world.owner.get("lexicon/", status="all").words)
    shown = {
        row.get("id"): (
            row.xpath("string(.//input/@aria-label)"),
            row.get("class"),
            row.get("data-version"),
            [(each.findtext("bdi"), each.get("class").split()[1]) for each in row.xpath(".//*[@data-sense]")],
        )
        for row in page.xpath("//tr[@data-version]")
    }
    assert shown == {
        id: (
            *map(lexeme.get, ("form", "status", "version")),
            [(sense["gloss"], sense["status"]) for sense in lexeme["senses"]],
        )
        for id, lexeme in world.lexemes.items()
    }, "The list and the API differ"


def spreadsheet(world):
    rows = list(csv.DictReader(io.StringIO(_export(world, "csv").decode("utf-8-sig"))))
    columns = ("headword id", "form", "gloss", "definition", "status")
    assert {row["sense id"]: tuple(map(row.get, columns)) for row in rows} == {
        sense["id"]: (id, lexeme["form"], sense["gloss"], sense["definition"], sense["status"])
        for id, lexeme in world.lexemes.items()
        for sense in lexeme["senses"]
        if sense["status"] != "rejected"
    }, "The spreadsheet and the API differ"
    for row in rows:
        forms = {row["form"], *filter(None, row["other forms"].split(", "))}
        assert forms == set(forms_of(world.lexemes[row["headword id"]])), "The spreadsheet has other forms"


def lift(world):
    root = etree.fromstring(_export(world, "lift") or b"<lift/>")
    if world.project.word_lists.filter(name__contains="lift").exists():
        _fitted_to_flex(world, root)
        return
    listed = {place_of(row)[0] for row in world.entries.values() if row.known and not row.replaced_by}
    shown = {
        (
            entry.get("guid"),
            entry.findtext("lexical-unit/form/text"),
            sense.get("id"),
            sense.findtext("gloss/text"),
        )
        for entry in root.iter("entry")
        for sense in entry.iter("sense")
    }
    assert shown == {
        (id, lexeme["form"], sense["id"], sense["gloss"])
        for id, lexeme in world.lexemes.items()
        for sense in lexeme["senses"]
        if sense["status"] == "confirmed" and sense["id"] not in listed
    }, "LIFT and the API differ"


def _fitted_to_flex(world, root):
    """FLEx merges on ids, and refuses one that is repeated."""
    ids = root.xpath("entry/@guid | entry/sense/@id")
    assert len(ids) == len(set(ids)), "LIFT repeats an id"
    listed = world.project.known_words.filter(word_list__name__contains="lift")
    meant = set(listed.values_list("form", "gloss"))
    for id, lexeme in world.lexemes.items():
        if any((lexeme["form"], sense["gloss"]) in meant for sense in lexeme["senses"]):
            assert id not in ids, f"FLEx would get {lexeme['form']} a second time"


def _export(world, name):
    answer = world.owner.get(f"api/exports/{name}/", allow=[400])
    return answer.bytes if answer.ok else b""


def cards(world):
    judge = world.pick(world.present_judges())
    phone, by_face = world.phone(judge), {sense["entry"]: sense for sense in world.senses.values()}
    sessions = world.session_ids()
    answered = {
        (sessions[said.session], said.pair) for said in world.memory.standing() if said.judge == judge
    }
    for card in phone.get(f"{phone.seat}deck/").json()["cards"]:
        assert (card["session"], world.pair_of(card["entry"])) not in answered, "A card is asked twice"
        if card["others"] and not card["spelling"]:
            assert set(card["others"]) <= set(forms_of(by_face[card["entry"]])), "A card has other forms"


def ranked_pairs(world):
    statuses = world.memory.statuses()
    for entry in world.owner.listed("api/entries/"):
        assert entry["status"] == statuses.get((entry["form"], entry["gloss"]), "unjudged")
        if entry["sense"]:
            senses = world.lexemes.get(entry["lexeme"], {}).get("senses", ())
            assert entry["sense"] in [sense["id"] for sense in senses], (
                f"{entry} names a sense that is not shown"
            )


def interlinear(world):
    name = world.pick(world.memory.texts)
    shown = {id: sentence for (text, id), sentence in world.memory.shown_sentences().items() if text == name}
    rows = world.owner.listed(f"api/corpora/{world.text_id(name)}/utterances/")
    assert [row["source_id"] for row in rows] == list(shown)
    for row in rows:
        if marked := shown[row["source_id"]].words:
            assert [unmerged(word["form"]) for word in row["words"]] == list(map(unmerged, marked))
        for word in row["words"]:
            if word["lexeme"]:
                senses = world.lexemes[word["lexeme"]]["senses"]
                glosses = [sense["gloss"] for sense in senses if sense["status"] != "rejected"]
                assert word["gloss"] in glosses, "A text has a gloss that its lexeme has not"


PROBES = [workbench, spreadsheet, lift, cards, ranked_pairs, interlinear]
