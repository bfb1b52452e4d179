import os


def children_seconds() -> float:
    """The CPU time of the programs that this process has run and waited for."""
    times = os.times()
    return times.children_user + times.children_system
