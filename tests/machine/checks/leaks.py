"""The other places where what was withdrawn could show. The browser searches whatever it is sent."""

from functools import partial

from lexicon_app.formats.writers.registry import EXPORTS

PAGES = [
    *("lexicon/pairs/", "lexicon/words/", "lexicon/export/", "texts/", "texts/sentences/", "texts/phonemes/"),
    *("texts/slips/", "texts/slips/?show=kept", "texts/slips/?show=accepted", "texts/preview/"),
    *("sessions/", "sessions/inbox/", "sessions/inbox/?show=handled", "sessions/disagreements/"),
    *(
        "sessions/speakers/",
        "sessions/speakers/time.csv",
        "sessions/new/",
        "lexicon/export-counts/",
        "settings/members/",
        "settings/languages/",
        "lexicon/spelling/",
    ),
    *("agreement/", "agreement/judgments.csv", "api/judgments/", "api/speakers/", "api/cards/"),
]


def entries(world):
    """Whatever is not marked can be reached by its address."""
    shown = [pair for pair, row in world.entries.items() if not row.withdrawn]
    for secret in world.memory.secrets():
        assert not (found := [pair for pair in shown if secret.lower() in " ".join(pair)]), (
            f"{found} is not hidden"
        )


def page(path, world):
    world.owner.get(path)


def export(name, world):
    filters = world.pick([{}, {"status": "all", "kind": "all"}])
    content = world.owner.get(f"api/exports/{name}/", allow=[400], **filters).words
    for person in world.memory.voices + world.memory.judges:
        assert person not in content, f"The {name} export names {person}"


def lexeme_page(world):
    """Also of one that has gone, by an old link."""
    id = world.pick(world.project.lexemes.order_by("id").values_list("uuid", flat=True))
    assert world.owner.get(f"lexicon/lexemes/{id}/", allow=[404]).ok or str(id) not in world.lexemes


def entry_page(world):
    rows = list(world.entries.values())
    secret = [row for row in rows if any(word in row.form + row.gloss for word in world.memory.secrets())]
    row = world.pick(secret if secret and world.chance(0.7) else rows)
    for path in (f"lexicon/{row.uuid}/", f"api/entries/{row.uuid}/"):
        world.owner.get(path, allow=[404])


def text_page(world):
    world.owner.get(f"texts/{world.text_id(world.pick(world.memory.texts))}/")


def sentence_page(world):
    id = world.sentence_id(*world.pick(world.memory.shown_sentences()))
    world.owner.get(f"texts/sentences/{id}/")
    for word in world.owner.get(f"api/utterances/{id}/glosses/").json()[:1]:
        world.owner.get("api/senses/", form=word["form"], gloss="qq")


def run_page(world):
    run = world.pick(world.project.runs.filter(kind="lexicon"))
    world.owner.get(f"runs/{run.pk}/")
    world.owner.get(f"api/runs/{run.pk}/words/")


def session_page(world):
    world.owner.get(f"sessions/{world.pick(world.session_ids())}/")


def comparison_pages(world):
    """A finished run stands in for its trial, which would cost as much as twenty steps."""
    run = world.pick(world.project.runs.filter(kind="lexicon", status="done"))
    comparison = world.project.comparisons.create(number=1)
    comparison.trials.create(run=run, scores={"sentences": 1})
    for page in ("", "sentences/", f"runs/{run.pk}/"):
        world.owner.get(f"research/{comparison.pk}/{page}")
    for file in ("report.html", "scores.csv"):
        content = world.owner.get(f"research/{comparison.pk}/{file}").words
        for person in world.memory.voices + world.memory.judges:
            assert person not in content, f"A comparison's {file} names {person}"
    comparison.delete()


CHECKS = [entries]
PROBES = [
    *(partial(page, path) for path in PAGES),
    *(partial(export, name) for name in EXPORTS),
    *[lexeme_page, lexeme_page, entry_page, entry_page, text_page, sentence_page, run_page, session_page],
    comparison_pages,
]
