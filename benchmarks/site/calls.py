"""The requests to time: a GET of every route that takes one, and the variants and writes listed here."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.test import Client

from annotation.judging import inbox
from annotation.speakers.recording_list import prompts
from benchmarks.site.writes import API, LEXEME, PROJECT, SEAT, writes
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon.articles import articles
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.selection import select_lexemes
from lexicon_app.lexicon.views.workbench import ROWS
from lexicon_app.models import Project
from lexicon_app.texts.passages import passages
from lexicon_app.texts.slips import slips_of
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.views.corpora import SENTENCES
from lexicon_app.web.paging import PAGE_SIZE, Pages
from tests.routes import fill, routes

EMPTY = "GET account/"

_SEARCHES = ["q=the", "q=house", "q=house&exact=true", "q=zzqx", "q=a", "q=zq", "page=2", "page={last}"]
_SELECTIONS = [
    *(f"order={name}" for name in ("form", "gloss", "frequency")),
    *(f"status={name}" for name in ("kept", "confirmed", "unjudged", "ambiguous")),
    *(f"kind={name}" for name in ("new", "known", "loans")),
    "min_confidence=0.5",
    "status=unjudged&order=form",
]
_SENSES = ["form={form}", "form={form}&gloss=h", "form={form}&gloss=house"]
_QUERIES = {
    f"{PROJECT}lexicon/": [*_SEARCHES, *_SELECTIONS],
    f"{PROJECT}lexicon/pairs/": [*_SEARCHES, *_SELECTIONS],
    f"{API}lexemes/": [*_SEARCHES, *_SELECTIONS],
    f"{API}entries/": [*_SEARCHES, *_SELECTIONS],
    f"{PROJECT}texts/<int:corpus_id>/": _SEARCHES,
    f"{API}corpora/<int:pk>/utterances/": _SEARCHES,
    f"{API}judgments/": ["page={last}", "speaker=speaker-4", "entry={entry}", "session={session}"],
    f"{PROJECT}settings/consent/erase/": ["kind=voice&id=voice-1"],
    f"{SEAT}deck/": ["after={card}"],
    f"{SEAT}renewed/": ["ids={card}"],
    f"{PROJECT}sessions/inbox/": ["show=handled"],
    f"{PROJECT}sessions/speakers/<int:speaker_id>/record/": ["after={form}"],
    f"{PROJECT}lexicon/export/": ["language=fr", "status=confirmed"],
    f"{PROJECT}lexicon/export-counts/": ["language=fr"],
    f"{PROJECT}lexicon/glossing/senses/": _SENSES,
    f"{API}senses/": _SENSES,
}
_TABLES = ("agreement", "confusion", "judgments", "precision", "segmentation")
_NAMES = {f"{PROJECT}lexicon/export/<slug:name>/": EXPORTS, f"{PROJECT}agreement/<slug:table>.csv": _TABLES}
# These read or rewrite the whole project by their nature, so their time is held against its size.
_WHOLE = (
    "export/<",
    "exports/<",
    "export-counts",
    "/agreement",
    "precision",
    "profile",
    "time.csv",
    "consent/change",
    "POST P/settings/erase",
    "POST P/settings/consent/erase",
    "PATCH api/v1/P/inventory",
    "PATCH api/v1/P/corpora",
    "choose",
    "remove/",
    "DELETE",
    "selection=sample",
    "?small",
    "archive",
    "backup",
)


class Call(NamedTuple):
    label: str
    method: str
    path: str
    data: Any = None

    @property
    def whole(self) -> bool:
        return any(word in self.label for word in _WHOLE)

    def send(self, client: Client) -> int:
        """The status. A write is rolled back, so that it can be timed again."""
        if self.method == "GET":
            response = client.get(self.path)
            response.getvalue()  # some are made as they are sent
            return response.status_code
        with transaction.atomic():
            status = self._write(client).status_code
            if connection.vendor == "postgresql":
                connection.check_constraints()  # as a commit would
            transaction.set_rollback(True)
        return status

    def _write(self, client: Client) -> Any:
        if self.path.startswith("/projects/"):
            return client.post(self.path, self.data)
        if isinstance(self.data, bytes):
            return client.post(self.path, {"file": ContentFile(self.data, "upload.tsv")})
        return client.generic(self.method, self.path, json.dumps(self.data, default=str), "application/json")


def calls(project: Project) -> list[Call]:
    values = _values(project)
    changes = [
        Call(_label(method, route), method, fill(route, values), data)
        for method, route, data in writes(values)
    ]
    return [*_reads(project, values), *changes]


def _reads(project: Project, values: dict[str, Any]) -> Iterator[Call]:
    pages = _last_pages(project)
    known = {"entry": values["uuid"], "session": values["session_id"], "card": values["card_id"]}
    known["form"] = values["form"]
    for route in routes():
        for name in _NAMES.get(route, [""]):
            path = fill(route, values | {"name": name or "csv", "table": name})
            for query in ["", *(f"?{query}" for query in _QUERIES.get(route, []))]:
                address = path + query.format(last=pages.get(route), **known)
                yield Call(_label("GET", route + query, name), "GET", address)


def _last_pages(project: Project) -> dict[str, int]:
    """The last full page of each long list."""
    entries, utterances = project.entries.listed().count(), project.corpora.earliest("id").size
    lexemes = select_lexemes(project, status="kept").count()
    pages = {
        f"{PROJECT}lexicon/": lexemes // ROWS,
        f"{PROJECT}lexicon/pairs/": entries // PAGE_SIZE,
        f"{API}lexemes/": lexemes // Pages.page_size,
        f"{API}entries/": entries // Pages.page_size,
        f"{PROJECT}texts/<int:corpus_id>/": utterances // SENTENCES,
        f"{API}corpora/<int:pk>/utterances/": utterances // Pages.page_size,
        f"{API}judgments/": utterances // Pages.page_size,
    }
    return {route: max(page, 1) for route, page in pages.items()}


def _label(method: str, route: str, name: str = "") -> str:
    short = route.replace(LEXEME, "LEXEME/").replace(PROJECT, "P/").replace(SEAT, "SEAT/")
    return f"{method} {short} {name}".strip()


def _values(project: Project) -> dict[str, Any]:
    """For every parameter of a route. The entry is the best one, which has the longest concordance."""
    entry, lexemes = project.entries.listed()[0], articles(project, select_lexemes(project)[:2])
    session, closed = project.sessions.all()[0], project.sessions.order_by("id")[0]
    card, speaker = session.cards.order_by("id")[0], project.speakers.all()[0]
    comparison, owner = project.comparisons.get(), project.memberships.get(role="owner").user
    first = project.corpora.earliest("id").utterances.all()[30]
    word = passages(project, [first], Transcribers(project))[0].pieces[0]
    ids = {
        ("corpus_id", "corpora/pk"): project.corpora.earliest("id").pk,
        ("utterance_id", "utterances/pk"): examples(project, [card.entry], 1)[card.entry_id][0].utterance.pk,
        ("word_list_id", "word-lists/pk"): project.word_lists.get().pk,
        ("recording_id", "recordings/pk"): project.recordings.all()[0].pk,
        ("run_id", "runs/pk"): project.current_run_id,
        ("session_id", "sessions/pk"): closed.pk,
        ("speaker_id", "speakers/pk"): speaker.pk,
        ("comparison_id", "comparisons/pk"): comparison.pk,
        ("uuid", "entry_uuid"): entry.uuid,
        ("slip_uuid", "slips/uuid"): slips_of(project)[0].uuid,
        ("lexeme_uuid", "lexemes/uuid"): lexemes[0].lexeme.uuid,
        ("card_id", "first_card", "last_card"): card.pk,
        ("tuning/run_id", "tunings/run_id"): project.runs.get(kind="tuning").pk,
        ("<int:comparison_id>/runs/run_id",): comparison.runs.earliest("id").pk,
        ("secret", "uidb64", "token", "token_id", "pk"): 0,
    }
    return {name: value for names, value in ids.items() for name in names} | {
        "project_id": project.pk,
        "upload_id": project.uploads.get().pk,
        "membership_id": project.memberships.get(role="linguist").pk,
        "invitation_id": project.invitations.get().pk,
        "speaker_uuid": speaker.uuid,
        "assistant_id": owner.pk,
        "card_entry": card.entry.uuid,
        "sense_uuid": lexemes[0].meanings[0].sense.uuid,
        "change_uuid": project.changes.all()[0].uuid,
        "judgment_id": inbox.remarks(project).exclude(spoken_note=None).get().pk,
        "form": prompts(project)[0].form,
        "word": {"utterance": first.pk, "start": word.start, "text": word.text, "gloss": "novelty"},
        "action": "accept",
        "version": lexemes[0].version,
        "ticked": {
            "lexemes": [each.lexeme.uuid for each in lexemes],
            "versions": [each.version for each in lexemes],
        },
    }
