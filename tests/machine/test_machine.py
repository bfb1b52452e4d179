import os
import subprocess
import sys
import time

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.machine.machine import Fieldwork
from tests.machine.world import TAKEN

SECONDS = float(os.environ.get("FIELDLEX_MACHINE_SECONDS", 0))
# Hypothesis switches rules off at random, so one seed takes only some of them.
SEED = int(os.environ.get("FIELDLEX_MACHINE_SEED", 44))
SETTINGS = settings(
    max_examples=1,
    stateful_step_count=80 if SECONDS else 45,
    phases=[Phase.generate],  # shrinking would take hours
    report_multiple_bugs=False,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.django_db(transaction=True)
def test_nothing_is_lost_leaked_or_miscounted(monkeypatch):
    monkeypatch.setattr("lexicon_app.runs.workers.attempts.BEAT", 600)
    monkeypatch.setattr("lexicon_app.storage.turns.ROWS", 20)  # so that a small project takes several turns
    number, end = SEED, time.monotonic() + SECONDS
    while number == SEED or time.monotonic() < end:
        print(f"FIELDLEX_MACHINE_SEED={number}, after {TAKEN.total()} steps")
        run_state_machine_as_test(seed(number)(lambda: Fieldwork()), settings=SETTINGS)
        number += 10
    print(f"{TAKEN.total()} steps: {dict(TAKEN.most_common())}")


@pytest.mark.skipif("FIELDLEX_TEST_DATABASE" in os.environ, reason="the test above ran on PostgreSQL")
def test_nor_on_postgresql(postgres):
    """In another process, since Django chooses its database at the start."""
    database = {"FIELDLEX_TEST_DATABASE": postgres.new_database(), "FIELDLEX_MACHINE_SEED": str(SEED + 5)}
    test = f"{__file__}::{test_nothing_is_lost_leaked_or_miscounted.__name__}"
    assert not subprocess.run(
        [sys.executable, "-m", "pytest", "-qs", test], env=os.environ | database
    ).returncode
