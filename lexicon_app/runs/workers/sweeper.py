"""Finding runs whose worker or message was lost."""

from django.db.models import QuerySet

from lexicon_app.models import Run
from lexicon_app.runs.workers.queue import notify

MOST_ATTEMPTS = 3
SILENT_SWEEPS = 20
RESEND_SWEEPS = 5


class Sweeper:
    """Counts its own sweeps and not the time, so a sleeping laptop or a jumping clock troubles no run."""

    def __init__(self) -> None:
        self.sweeps = 0
        self.last_change: dict[tuple[int, int, int], int] = {}

    def sweep(self) -> None:
        self.sweeps += 1
        beats = Run.objects.filter(status=Run.Status.RUNNING).values_list("id", "attempt", "heartbeat")
        self.last_change = {beat: self.last_change.get(beat, self.sweeps) for beat in beats}
        for (run, attempt, heartbeat), changed in self.last_change.items():
            if self.sweeps - changed >= SILENT_SWEEPS:
                requeue(Run.objects.filter(pk=run, attempt=attempt, heartbeat=heartbeat))
        if self.sweeps % RESEND_SWEEPS == 0:
            # Claiming is conditional, so a message too many does no harm.
            for run in (
                Run.objects.filter(status=Run.Status.QUEUED).order_by("id").values_list("id", flat=True)[:16]
            ):
                notify(run, expires=2 * RESEND_SWEEPS)


def requeue(runs: QuerySet[Run]) -> None:
    runs.filter(status=Run.Status.RUNNING, attempt__gte=MOST_ATTEMPTS).update(
        status=Run.Status.FAILED,
        error=f"The worker was cut off {MOST_ATTEMPTS} times. Memory or disk space may have run out.",
    )
    put_back(runs)


def put_back(runs: QuerySet[Run]) -> None:
    runs.filter(status=Run.Status.RUNNING).update(
        status=Run.Status.QUEUED, stage="", progress=0, seconds_left=None
    )
