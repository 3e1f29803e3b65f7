"""Running the jobs of `pool` on a Ray cluster that already exists."""

import logging
import socket
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlsplit

from splendor.extras import require_extra

J = TypeVar("J")
R = TypeVar("R")

_JOBS_AHEAD = 16
"""For each of the cluster's cores."""
_RETRIES = 5
"""Of a job whose worker or node was lost. It is a pure function, so the result is the same."""
_CONNECT_SECONDS = 10


def connect(address: str) -> None:
    """Raises `ValueError` if no cluster answers there."""
    require_extra("ray", "ray")
    if address != "auto":
        _check_reachable(address)
    import ray

    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, RuntimeError) as error:
        raise ValueError(f"cannot join the Ray cluster at {address}: {error}") from None


def _check_reachable(address: str) -> None:
    """Ray itself would go on trying for minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError("an address is HOST:PORT, ray://HOST:PORT or auto")
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise ValueError(f"no Ray cluster answers at {address}: {error}") from None


def run_all(work: Callable[[J], R], jobs: Iterable[J]) -> Generator[R, None, None]:
    """In the jobs' order. Closing this cancels the rest."""
    import ray

    jobs = iter(jobs)
    remote: Any = ray.remote(max_retries=_RETRIES)(_call)
    resources: Any = ray.cluster_resources
    ahead = _JOBS_AHEAD * max(1, int(resources().get("CPU", 1)))
    pending = deque(remote.remote(work, job) for job in islice(jobs, ahead))
    try:
        while pending:
            yield ray.get(pending[0])
            pending.popleft()
            pending.extend(remote.remote(work, job) for job in islice(jobs, 1))
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise BrokenExecutor(f"The cluster failed a job: {cause}") from None
    finally:
        for reference in pending:
            ray.cancel(reference)


def _call(work: Callable[[J], R], job: J) -> R:
    return work(job)
