"""Counts the processor cores."""

import os


def usable_cores() -> int:
    """Returns how many cores this process may use, which a container or `taskset` can limit."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
