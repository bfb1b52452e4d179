"""How a caller steers a model: its seed, its threads, progress and cancellation."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")

PREPARING = "Preparing"  # reported before kernels load, since a first run has to compile them


def _ignore(stage: str, fraction: float) -> None:
    """Report to nobody."""


@dataclass(frozen=True)
class Control:
    """Models call `report(stage, fraction done)` between sweeps, from any thread. It cancels by raising."""

    seed: int = 0
    threads: int = 1
    report: Callable[[str, float], None] = _ignore

    def generator(self, *stream: int) -> np.random.Generator:
        """A random stream named by its numbers, so that results do not depend on the threads."""
        return np.random.default_rng([self.seed, *stream])

    def part(self, start: float, end: float) -> "Control":
        """For a step that takes this stretch of the whole."""
        return replace(self, report=lambda stage, done: self.report(stage, start + done * (end - start)))

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        if self.threads == 1:
            return [work(item) for item in items]
        pool = ThreadPoolExecutor(self.threads)
        try:
            return list(pool.map(work, items))
        finally:
            # After a failure or Ctrl-C, the other threads stop at their next report.
            pool.shutdown(wait=False, cancel_futures=True)
