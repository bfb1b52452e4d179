"""A long-lived site in use, and the handles by which a fault gets at it."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests

from tests.faults.clients import Judge
from tests.faults.promises import check_all
from tests.released.contents import database_of
from tests.sample import sample_rows
from tests.servers import Site, wait_for

SOURCE = Path(__file__).parents[2]
# For each phase, the steps at which it can be caught. Most are inside a transaction.
STEPS = {
    "import": [
        r'serve \w+ INSERT INTO "?lexicon_app_corpus',
        r'serve \w+ INSERT INTO "?lexicon_app_utterance',
        r'serve \w+ UPDATE "lexicon_app_corpus" SET "size"',
    ],
    # Inside its snapshot. The join tells it from the worker's backup, which reads the same column.
    "run": [r'worker \w+ SELECT .*"lexicon_app_utterance"."hand_cuts".* JOIN "lexicon_app_corpus"'],
    "publication": [
        r'worker \w+ INSERT INTO "?lexicon_app_parse',
        r'worker \w+ INSERT INTO "?lexicon_app_proposal',
        r'worker \w+ SELECT "lexicon_app_proposedsense"."lexeme"',  # in a follow-up
        r'worker \w+ UPDATE "lexicon_app_project" SET "current_run_id"',
    ],
}


class Field:
    def __init__(self, folder, **environment):
        self.gate = folder / "gate"
        paths = [Path(__file__).parent / "hooks", SOURCE]
        hooks = {"PYTHONPATH": os.pathsep.join(map(str, paths)), "FAULT_GATE": str(self.gate)}
        self.site = Site(folder, FIELDLEX_THREADS="1", FIELDLEX_LAN="1", **hooks, **environment)
        self.worker, self.judges = None, []
        self.sent, self.texts, self.runs = {}, set(), set()
        self.background = ThreadPoolExecutor(1)

    def open(self):
        self.revive()
        self.browser = self.site.create_owner()
        self.headers = {"Authorization": self.browser.headers["Authorization"]}
        self.project = self.new_project()
        self.base = self.upload(60)
        self.finish(self.start_run())
        self.start_judges("speaker-1", "speaker-2")

    def start_judges(self, *names):
        entries = [entry["id"] for entry in self.call("get", "entries/")["results"][:20]]
        for name in names:
            self.call("post", "speakers/", json={"name": name})
            self.judges.append(Judge(f"{self.project}judgments/", self.headers, name, entries))

    def close(self):
        self.release()
        for judge in self.judges:
            judge.close()
        self.site.close()

    # What a linguist does.

    def call(self, method, path, project=None, **arguments):
        url = (project or self.project) + path
        answer = requests.request(method, url, headers=self.headers, timeout=90, **arguments)
        answer.raise_for_status()
        return answer.json() if answer.content else None

    def new_project(self):
        projects = f"{self.site.url}/api/v1/projects/"
        return f"{projects}{self.call('post', '', projects, json={'name': 'Faults'})['id']}/"

    def upload(self, size, project=None):
        """The text's id, or None if the site did not acknowledge it."""
        name, rows = f"text-{len(self.sent)}.tsv", sample_rows()
        self.sent[name] = size
        lines = (
            "\t".join([f"{name}-{n}", *rows[(7 * len(self.sent) + n) % len(rows)][1:3]]) for n in range(size)
        )
        content = "\n".join(["id\ttranscription\ttranslation", *lines])
        with suppress(requests.RequestException):
            corpus = self.call("post", "corpora/", project, files={"file": (name, content)})
            self.texts.add(name)
            return corpus["id"]
        return None

    def start_run(self, project=None):
        run = self.call("post", "runs/", project, json={})["id"]
        self.runs.add(run)
        return run

    def finish(self, run, project=None):
        def ended():
            with suppress(requests.RequestException):
                state = self.call("get", f"runs/{run}/", project)
                return state["status"] not in ("queued", "running") and state

        return wait_for(ended, 600)

    def clear(self):
        """So that the hundredth fault is as cheap as the first."""
        for corpus in self.call("get", "corpora/")["results"][1:]:
            self.texts.discard(corpus["name"])
            self.call("delete", f"corpora/{corpus['id']}/")
        for run in self.call("get", "runs/")["results"][2:]:
            self.runs.discard(run["id"])
            self.call("delete", f"runs/{run['id']}/")

    # The processes.

    def revive(self):
        if not self.site.processes or self.site.web.poll() is not None:
            self.site.start()
        if "REDIS_URL" in self.site.environment and (not self.worker or self.worker.poll() is not None):
            self.worker = self.site.spawn("worker", "--runs", "2")
        self.site.wait_for_worker()

    def workers(self):
        if not self.worker:
            return psutil.Process(self.site.web.pid).children()
        return [main := psutil.Process(self.worker.pid), *main.children()]

    def everyone(self):
        return [psutil.Process(self.site.web.pid), *self.workers()]

    def kill(self, processes):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        for own in self.site.processes:
            if own.pid in [process.pid for process in processes]:
                own.wait()

    def arm(self, step):
        self.gate.with_name("draft").write_text(step, encoding="utf-8")
        self.gate.with_name("draft").replace(self.gate)

    def caught(self):
        """The process that waits at the gate."""
        (taken,) = wait_for(lambda: list(self.gate.parent.glob("gate.*")), 60)
        return psutil.Process(int(taken.suffix[1:]))

    def release(self):
        for path in self.gate.parent.glob("gate*"):
            path.unlink()

    @contextmanager
    def during(self, phase, random):
        """Holds the site in that phase for the block. Then it mends the site, and sees the work through."""
        self.arm(random.choice(STEPS[phase]))
        work = self.background.submit(self.upload, 30) if phase == "import" else None
        self.run = None if work else self.start_run()
        process = self.caught()
        self.check()
        yield process
        self.release()
        self.revive()
        if work:
            work.result()
        self.outcome = self.finish(self.run or self.start_run())

    # The promises.

    def verdicts(self):
        return {key: value for judge in self.judges for key, value in judge.acknowledged.copy().items()}

    def check(self):
        acknowledged = {"verdicts": self.verdicts(), "texts": {*self.texts}, "runs": {*self.runs}}
        with database_of(self.site) as database:
            check_all(database, self.site.data / "files", sent=self.sent, **acknowledged)
        assert [judge.refusals for judge in self.judges] == [[], []]

    def wait_for_verdicts(self):
        before = [len(judge.acknowledged) for judge in self.judges]
        wait_for(
            lambda: all(len(judge.acknowledged) > n for judge, n in zip(self.judges, before, strict=True))
        )
