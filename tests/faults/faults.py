"""The faults. Each takes the site and a seeded random generator, and leaves the site running."""

import os
import signal
import time
from contextlib import closing
from tempfile import mkdtemp
from zipfile import ZipFile

import psutil
import pytest
from celery import Celery

from lexicon_app.models import Parse, Run, Utterance
from tests.faults.field import SOURCE, STEPS
from tests.faults.promises import check_all
from tests.released.contents import database_of
from tests.servers import Site, free_port, wait_for


def attempts(field, run):
    with database_of(field.site) as database:
        return Run.objects.using(database).get(pk=run).attempt


def kill(field, random, victim, phase):
    with field.during(phase, random):
        web, *workers = field.everyone()
        if victim == "worker" and random.random() < 0.5:
            workers = workers[1:] or workers  # Celery's pool, and not its parent
        if phase == "run" and random.random() < 0.5:
            field.release()  # somewhere in the model's work, and not at its start
            time.sleep(random.uniform(0, 0.1))
        field.kill({"web": [web], "worker": workers, "both": [web, *workers]}[victim])
    assert field.outcome["status"] == "done"


def restart_everything(field, random, how):
    """As when the computer is shut down in mid-run, or loses its power."""
    with field.during("run", random):
        processes = field.everyone()
        if how == "kill":
            field.kill(processes)
        else:
            for own in filter(None, [field.site.web, field.worker]):
                own.send_signal(signal.SIGTERM)
            assert field.site.web.wait(60) == 0
            field.release()  # Celery lets its run end first
            assert not field.worker or field.worker.wait(120) == 0
            assert not psutil.wait_procs(processes, 60)[1]
        if field.worker:
            field.redis.close()
            field.postgres.stop("immediate" if how == "kill" else "fast")
            field.postgres.start()
            field.redis.start()
    finished_first = how == "stop" and field.worker
    assert (field.outcome["status"], attempts(field, field.run)) == ("done", 1 if finished_first else 2)


def restart_postgresql(field, random, phase):
    with field.during(phase, random):
        field.postgres.stop()
        field.release()
        time.sleep(random.uniform(0, 1))
        field.postgres.start()
    assert field.outcome["status"] == "done"


def restart_redis(field, random, phase):
    with field.during(phase, random):
        field.redis.process.kill()
        field.redis.process.wait()
        field.release()
        unheard = field.start_run()
        if phase == "publication":
            assert field.finish(field.run)["status"] == "done"  # with Redis still away
        field.redis.start()
    assert field.outcome["status"] == field.finish(unheard)["status"] == "done"


def deliver_twice(field, random, phase):
    with Celery(broker=field.redis.url, set_as_current=False, fixups=[]) as sender:
        with field.during(phase, random):
            sender.send_task("fieldlex.run", [field.run])
            time.sleep(0.5)  # for the idle half of the pool to take it
        sender.send_task("fieldlex.run", [field.run])
    assert field.finish(field.start_run())["status"] == field.finish(field.run)["status"] == "done"
    assert attempts(field, field.run) == 1


def freeze_worker(field, random):
    """It wakes to find that another has done its run."""
    with field.during("run", random) as process:
        process.suspend()
        try:
            assert field.finish(field.run)["status"] == "done"
        finally:
            process.resume()
    assert attempts(field, field.run) == 2


def fill_disk(field, random, phase):
    with field.during(phase, random), field.disk.full(field.everyone()):
        field.release()
        assert not field.upload(3000)
        assert field.site.command("backup", field.site.folder / "saved").stderr == ""  # to another disk
    assert field.outcome["status"] == "done" or "disk" in field.outcome["error"]


def start_without_room_for_a_backup(field, random):
    if not field.disk.mounted:
        pytest.skip("mounting a tmpfs is not permitted")
    field.kill(field.everyone())
    with field.disk.full([], leaving=random.randint(10, 40) * 10**6):
        field.revive()
        wait_for(lambda: "disk is too full" in field.browser.get(f"{field.site.url}/backups/").text)
        field.wait_for_verdicts()


def serve_twice(field, random):
    with field.during("run", random):
        assert "already running" in field.site.command("serve", "--port", str(free_port())).stderr
    assert (field.outcome["status"], attempts(field, field.run)) == ("done", 1)


def sleep(field, random, phase):
    """For longer than a run may stay silent."""
    with field.during(phase, random):
        processes = field.everyone()
        for process in processes:
            process.suspend()
        field.release()
        time.sleep(5)
        field.set_clock(random.randint(1, 72) * 3600)
        for process in random.sample(processes, len(processes)):
            process.resume()
    assert (field.outcome["status"], attempts(field, field.outcome["id"])) == ("done", 1)


def jump_clock(field, random, phase, direction):
    seconds = direction * random.randint(1, 60) * 86400
    with field.during(phase, random):
        field.set_clock(seconds)
        wait_for(lambda: abs(field.clock() - time.time() - seconds) < 100)
    assert (field.outcome["status"], attempts(field, field.outcome["id"])) == ("done", 1)


def exhaust_memory(field, random):
    project = field.new_project()
    field.upload(random.randint(6000, 9000), project)
    field.arm(*STEPS["run"])
    run, worker = field.start_run(project), field.caught()
    worker.rlimit(psutil.RLIMIT_DATA, (worker.memory_info().data // 2, psutil.RLIM_INFINITY))
    field.release()
    # It says that memory ran out, or it dies of that and another worker takes over.
    wait_for(
        lambda: field.call("get", f"runs/{run}/", project)["status"] != "running" or attempts(field, run) > 1
    )
    if worker.is_running():
        worker.rlimit(psutil.RLIMIT_DATA, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    outcome = field.finish(run, project)
    assert "out of memory" in outcome["error"] or (outcome["status"] == "done" and attempts(field, run) > 1)
    (corpus,) = field.call("get", "corpora/", project)["results"]
    field.texts.remove(corpus["name"])
    field.call("delete", f"corpora/{corpus['id']}/", project)


def kill_every_attempt(field, random):
    """As the system does to a run that is too large for the machine."""
    field.arm(*STEPS["run"])
    run = field.start_run()
    for left in (2, 1, 0):
        field.kill([field.caught()])
        field.release()
        if left:
            field.arm(*STEPS["run"])
    assert "Memory or disk space" in field.finish(run)["error"]


def edit_corpus(field, random):
    doomed = field.upload(20)
    with field.during("run", random):
        edited = random.choice(field.call("get", f"corpora/{field.base}/utterances/")["results"])
        field.call(
            "patch", f"utterances/{edited['id']}/", json={"transcription": edited["transcription"] + " a"}
        )
        field.texts.discard(field.call("get", f"corpora/{doomed}/")["name"])
        field.call("delete", f"corpora/{doomed}/")
        field.upload(10)
    assert field.outcome["status"] == "done"
    with database_of(field.site) as database:
        parses = Parse.objects.using(database).filter(run=field.run).exclude(words="")
        parsed = set(parses.values_list("utterance", flat=True))
        unchanged = Utterance.objects.using(database).filter(corpus=field.base).exclude(pk=edited["id"])
        assert parsed == set(unchanged.values_list("id", flat=True))
        assert Utterance.objects.using(database).get(pk=edited["id"]).transcription.endswith(" a")


def back_up_midway(field, random, phase):
    """The backup is begun and finished while a transaction is open."""
    saved = field.site.folder / "saved"
    with field.during(phase, random):
        acknowledged = {"verdicts": field.verdicts(), "texts": {*field.texts}, "runs": {*field.runs}}
        field.site.command("backup", saved).check_returncode()
    with closing(Site(mkdtemp(dir=field.site.folder), PYTHONPATH=str(SOURCE))) as copy:
        copy.command("restore", saved).check_returncode()
        with database_of(copy) as database:
            check_all(database, copy.data / "files", sent=field.sent, **acknowledged)


def kill_backup(field, random):
    (saved := field.site.folder / "saved").write_bytes(b"an earlier backup")
    field.arm(
        random.choice(["backup .*annotation_judgment", "backup .*lexicon_app_parse", "backup os.rename"])
    )
    field.site.spawn("backup", saved)
    field.kill([field.caught()])
    field.release()
    assert saved.read_bytes() == b"an earlier backup"


def _back_up_and_stop(field):
    """Verdicts are given after the backup, and the site is killed with them still in its log."""
    saved = field.site.folder / "saved"
    with field.browser.get(f"{field.site.url}/backups/download/") as download:
        saved.write_bytes(download.content)
    field.wait_for_verdicts()
    field.kill(field.everyone())
    return saved


def restore_bad_archive(field, random, flaw):
    saved = _back_up_and_stop(field)
    if flaw == "truncated":
        os.truncate(saved, random.randrange(saved.stat().st_size))
    else:
        with ZipFile(saved) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        if flaw == "newer":
            members["manifest.json"] = members["manifest.json"].replace(b"0001_initial", b"9999_later", 1)
        else:
            members["files/../fieldlex.sqlite3"] = b"overwritten"
        with ZipFile(saved, "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
    reason = {"truncated": "cut short", "newer": "newer Fieldlex", "escaping": "has no place"}[flaw]
    assert reason in field.site.command("restore", saved).stderr


def kill_restore(field, random):
    """At any step before the last, the live data is all still there."""
    saved = _back_up_and_stop(field)
    steps = ["sqlite INSERT INTO annotation_judgment", "os.rename .*_restore_", "os.rename .*restored-keys"]
    last = (
        ["postgresql DROP TABLE", "postgresql .*INSERT INTO annotation_judgment", "postgresql SELECT setval"]
        if field.worker
        else ["os.remove .*-shm", r"os.rename .*fieldlex\.sqlite3"]
    )
    field.arm(f"restore {random.choice(steps + 2 * last)}")
    restoring = field.site.spawn("restore", saved)
    field.kill([field.caught()])
    field.release()
    assert restoring.returncode < 0
