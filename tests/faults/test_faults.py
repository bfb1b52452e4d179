"""Faults against two sites in use. FIELDLEX_FAULTS=SEED runs them all, and without it a few are run."""

import os
import random
import sys
from contextlib import closing
from email.utils import parsedate_to_datetime
from itertools import product
from pathlib import Path

import pytest
import requests

from tests.faults import faults, moves
from tests.faults.disks import Disk
from tests.faults.field import STEPS, Field
from tests.servers import Redis, missing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the faults use Linux's limits and signals")

SEED = os.environ.get("FIELDLEX_FAULTS")
PHASES = list(STEPS)
EITHER = [
    *product([faults.kill], ["web", "worker", "both"], PHASES),
    *product([faults.restart_everything], ["stop", "kill"]),
    (moves.change_address,),
    *product([faults.back_up_midway], ["import", "publication"]),
    *product([faults.restore_bad_archive], ["truncated", "newer", "escaping"]),
    *product([faults.exhaust_memory, faults.kill_every_attempt, faults.edit_corpus]),
    *product([faults.kill_backup, faults.kill_restore, faults.kill_restore]),
]
ON_A_LAPTOP = [
    *product([faults.fill_disk], PHASES),
    *product([faults.sleep], ["run", "publication"]),
    *product([faults.jump_clock], ["run", "publication"], [-1, 1]),
    *product([faults.serve_twice, faults.start_without_room_for_a_backup]),
]
ON_A_SERVER = [
    *product([faults.restart_postgresql], PHASES),
    *product([faults.restart_redis, faults.deliver_twice], ["run", "publication"]),
    (faults.freeze_worker,),
]
QUICK_ON_A_LAPTOP = [
    (faults.kill, "both", "publication"),
    (faults.restart_everything, "stop"),
    (moves.change_address,),
    (faults.edit_corpus,),
    (faults.serve_twice,),
    (faults.jump_clock, "run", -1),
    (faults.kill_restore,),
]
QUICK_ON_A_SERVER = [
    (faults.deliver_twice, "run"),
    (faults.restart_redis, "publication"),
    (faults.restart_postgresql, "import"),
    (faults.restart_everything, "stop"),
    (faults.restart_everything, "kill"),
    (moves.change_address,),
]


def each_of(everything, quick):
    """Everything twice, in a seeded order."""
    plan = random.Random(SEED).sample(2 * everything, 2 * len(everything)) if SEED else quick
    names = [
        f"{number}-{'-'.join([fault.__name__, *map(str, more)])}"
        for number, (fault, *more) in enumerate(plan)
    ]
    return pytest.mark.parametrize("fault", plan, ids=names)


class Laptop(Field):
    """On a disk of its own, with a clock that can be set."""

    def __init__(self, folder):
        if not (library := next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)):
            missing("faketime")
        self.offset = folder / "clock"
        self.set_clock(0)
        super().__init__(
            folder,
            LD_PRELOAD=str(library),
            FAKETIME_TIMESTAMP_FILE=str(self.offset),
            FAKETIME_CACHE_DURATION="1",
            FAKETIME_DONT_FAKE_MONOTONIC="1",
            FAKETIME_FORCE_MONOTONIC_FIX="0",  # or threads spin while they wait
            NO_FAKE_STAT="1",  # or numba would take its cache to be stale
        )
        self.disk = Disk(self.site.data)

    def set_clock(self, seconds):
        self.offset.with_suffix(".new").write_text(f"{seconds:+}", encoding="ascii")
        self.offset.with_suffix(".new").replace(self.offset)

    def clock(self):
        return parsedate_to_datetime(requests.get(f"{self.site.url}/healthz").headers["Date"]).timestamp()

    def close(self):
        super().close()
        self.disk.close()


@pytest.fixture(scope="class")
def laptop_in_use(tmp_path_factory):
    with closing(Laptop(tmp_path_factory.mktemp("laptop"))) as field:
        field.open()
        yield field


@pytest.fixture(scope="class")
def server_in_use(tmp_path_factory, postgres):
    with closing(Redis()) as redis:
        services = {"DATABASE_URL": postgres.migrated_database(), "REDIS_URL": redis.url}
        with closing(Field(tmp_path_factory.mktemp("server"), **services)) as field:
            field.postgres, field.redis = postgres, redis
            field.open()
            yield field


def suffer(field, request, fault, *details):
    try:
        fault(field, random.Random(f"{SEED} {request.node.name}"), *details)
    finally:
        field.release()
        field.revive()
    field.wait_for_verdicts()
    field.check()
    field.clear()


class TestLaptop:
    @each_of(EITHER + ON_A_LAPTOP, QUICK_ON_A_LAPTOP)
    def test_nothing_is_lost(self, laptop_in_use, request, db, fault):
        suffer(laptop_in_use, request, *fault)

    def test_work_goes_on_after_a_restore_on_postgresql(self, laptop_in_use, db, tmp_path, postgres, redis):
        moves.restore_elsewhere(
            laptop_in_use, tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url
        )


class TestServer:
    @each_of(EITHER + ON_A_SERVER, QUICK_ON_A_SERVER)
    def test_nothing_is_lost(self, server_in_use, request, db, fault):
        suffer(server_in_use, request, *fault)

    @pytest.mark.long
    def test_work_goes_on_after_a_restore_on_sqlite(self, server_in_use, db, tmp_path):
        moves.restore_elsewhere(server_in_use, tmp_path)
