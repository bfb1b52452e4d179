"""The figures equal a plain recount."""

from collections import Counter
from itertools import combinations

import pytest
from django.db import transaction
from lxml import html

from lexicon_app.lexicon.summaries import LexemeSummary, SenseSummary, sum_up_project
from tests.machine.world import place_of


def statuses(world):
    stored = {pair: row.status for pair, row in world.entries.items() if row.status != "unjudged"}
    assert stored == world.memory.statuses(), "The statuses do not follow from verdicts and decisions"
    for sense in world.senses.values():
        assert sense["status"] == stored.get(world.pair_of(sense["entry"]), "unjudged")


def summaries(world):
    project = world.project

    def stored():
        return [
            set(project.lexemes.values_list("id", *LexemeSummary._fields)),
            set(project.senses.values_list("id", *SenseSummary._fields)),
        ]

    with transaction.atomic():
        before = stored()
        sum_up_project(project)
        stale = [old ^ new for old, new in zip(before, stored(), strict=True)]
        assert not any(stale), f"A stored summary was stale: {stale}"
    for lexeme in world.lexemes.values():
        assert lexeme["frequency"] == sum(form["count"] for form in lexeme["forms"])


def overview(world):
    page = html.fromstring(world.owner.get("").words)
    shown = {term.text: term.getnext().text.strip() for term in page.xpath("//dl[@class='figures']//dt")}
    by_speakers = {
        place_of(row)[1]
        for pair, status in world.memory.speakers_statuses().items()
        for row in [world.entries[pair]]
        if status == row.status == "confirmed" and not row.withdrawn and not row.replaced_by
    }
    recounted = {
        "sentences": len(world.memory.shown_sentences()),
        "lexemes": sum(lexeme["status"] != "rejected" for lexeme in world.lexemes.values()),
        "confirmed by speakers": len(by_speakers),
        "confirmed in all": sum(lexeme["status"] == "confirmed" for lexeme in world.lexemes.values()),
    }
    for name in shown.keys() & recounted.keys():
        assert int(shown[name]) == recounted[name], f"The overview miscounts “{name}”"
    assert "lexemes" in shown or not (recounted["sentences"] and world.project.current_run_id)


def text_sizes(world):
    shown = {text["name"]: text["size"] for text in world.owner.listed("api/corpora/")}
    assert shown == {name: len(sentences) for name, sentences in world.memory.texts.items()}


def agreement(world):
    _compare(world, world.owner.get("api/agreement/").json(), world.memory.votes())
    for number in sorted(world.memory.closed)[-1:]:
        snapshot = world.owner.get(f"api/sessions/{world.session_ids()[number]}/snapshot/").json()
        _compare(world, snapshot, world.memory.votes(number, at_closing=True))


def _compare(world, figures, votes):
    votes = [verdicts for pair, verdicts in votes.items() if not world.entries[pair].withdrawn]
    shared = [list(combinations(verdicts.values(), 2)) for verdicts in votes if len(verdicts) > 1]
    assert (figures["judged"], figures["raw_agreement"]["n"]) == (len(votes), len(shared))
    assert sum(sum(map(sum, pair["confusion"])) for pair in figures["pairs"]) == sum(map(len, shared))
    if shared:
        shares = [sum(first == second for first, second in pairs) / len(pairs) for pairs in shared]
        assert figures["raw_agreement"]["value"] == pytest.approx(sum(shares) / len(shares))


def progress(world):
    number, id = world.pick(enumerate(world.session_ids()))
    answered = Counter(
        said.judge
        for said in world.memory.standing()
        for row in [world.entries[said.pair]]
        if said.session == number and not row.withdrawn
    )
    rows = world.owner.get(f"api/sessions/{id}/progress/").json()
    assert +Counter({row["speaker"]: row["answered"] for row in rows}) == answered
    assert all(row["answered"] <= row["cards"] for row in rows), "More cards are answered than were dealt"


def precision(world):
    if not (run := world.project.current_run):
        return
    seen, said = set(run.seen.values_list("form", "gloss")), world.memory.statuses()
    ranked = run.proposals.order_by("rank").values_list("entry__form", "entry__gloss")
    judged = [
        said[pair] for pair in ranked if pair in said.keys() - seen and not world.entries[pair].withdrawn
    ]
    figures = world.owner.get("api/precision/").json()
    assert (len(figures["points"]), figures["incorrect"]) == (len(judged), judged.count("rejected"))


CHECKS = [statuses, summaries]
PROBES = [overview, text_sizes, agreement, progress, precision]
