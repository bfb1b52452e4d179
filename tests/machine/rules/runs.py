"""Running, and switching between runs. None of it may change what people made of a lexeme."""

from contextlib import contextmanager

from lexicon_app.models import Run
from lexicon_app.projects.follow_ups import changing
from lexicon_app.runs.lifecycle import make_current
from lexicon_app.runs.workers.attempts import Abandoned
from lexicon_app.runs.workers.celery import run_task
from tests.machine.guesses import guess
from tests.machine.world import NothingToDo, World, place_of, step


class Runs(World):
    def begin_run(self):
        run = self._queue()
        Run.objects.filter(pk=run.pk).update(status="running")
        return guess(run, self.dice)

    def publish(self, results):
        """As a worker does, unless the run has been cancelled."""
        self.tell(
            f"Run {results.run.pk} ends with {[(sense.lexeme, *sense.forms) for sense in results.senses]}"
        )
        try:
            results.save()
        except Abandoned:
            return
        with changing(results.project):
            Run.objects.filter(pk=results.run.pk).update(status="done")
            make_current(results.project, results.run)
        names = dict(self.project.corpora.values_list("id", "name"))
        for pair, sources in results.sources.items():
            self.memory.found[pair] |= {(names[text], voice) for text, voice in sources if text in names}

    @step
    def run_at_once(self):
        with self._respecting_work():
            self.publish(self.begin_run())

    @step
    def run_while_people_work(self):
        if not (results := self.under_way):
            self.under_way = self.begin_run()
            return
        self.under_way = None
        with self._respecting_work():
            self.publish(results)

    @step
    def run_the_model(self):
        """The spelling is learnt afterwards, if any has been typed."""
        if self.tries["run_the_model"] > 1:
            raise NothingToDo  # it costs as much as twenty other steps
        with self._respecting_work():
            self._queue()
            while waiting := self.project.runs.filter(status="queued").last():
                run_task.apply([waiting.pk], throw=True)
                waiting.refresh_from_db()
                assert waiting.status == "done" or waiting.kind == "spelling", waiting.error

    @step
    def switch_run(self):
        with self._respecting_work():
            self.linguist.post(f"runs/{self._finished().pk}/choose/")

    @step
    def remove_run(self):
        with self._respecting_work():
            self.linguist.post(f"runs/{self._finished().pk}/remove/")

    def _queue(self):
        if not self.memory.shown_sentences():
            raise NothingToDo
        return Run.objects.get(pk=self.linguist.send("post", "api/runs/").json()["id"])

    def _finished(self):
        return self.pick(self.project.runs.filter(kind="lexicon", status="done"))

    @contextmanager
    def _respecting_work(self):
        confirmed = [pair for pair, status in self.memory.statuses().items() if status == "confirmed"]
        rows = [self.entries[pair] for pair in [*confirmed, *self.memory.work.arranged]]
        shown = [
            row for row in rows if not row.withdrawn and row.status != "rejected" and not row.replaced_by
        ]
        places = {place_of(row) for row in shown if self.senses[place_of(row)[0]]["status"] != "rejected"}
        # A headword that only a guess has may go with the guess.
        citations = {(str(id), form) for id, form in self.project.lexemes.values_list("uuid", "citation")}
        headwords = citations & {(place_of(row)[1], row.form) for row in shown if place_of(row) in places}
        hidden = {pair for pair, row in self.entries.items() if row.withdrawn}
        before = {place: self._described(*place) for place in places}
        yield
        self.look_again()
        returned = {place_of(self.entries[pair])[1] for pair in hidden if not self.entries[pair].withdrawn}
        for id, form in headwords:
            assert self.lexemes[id]["form"] == form, "A run renamed people's lexeme"
        for place, described in before.items():
            assert place[1] in returned or self._described(*place) == described, (
                "A run changed people's lexeme"
            )

    def _described(self, sense_id, lexeme_id):
        lexeme, sense = self.lexemes.get(lexeme_id, {}), self.senses.get(sense_id, {})
        return [
            *map(lexeme.get, ("homonym", "kind")),
            *map(sense.get, ("gloss", "definition", "part_of_speech")),
        ]
