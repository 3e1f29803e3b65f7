"""Runs jobs on an existing Ray cluster."""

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
"""This many jobs are queued for each of the cluster's cores."""
_RETRIES = 5
"""A job whose worker or node was lost is tried again up to this many times."""
_CONNECT_SECONDS = 10
_NEEDS = (
    "(Both ends need the same versions of Python and Ray. For a cluster that has a token, set "
    "RAY_AUTH_MODE=token and RAY_AUTH_TOKEN.)"
)


def connect(address: str, show_output: bool = False) -> None:
    """Joins the Ray cluster at an address, or raises `ValueError`."""
    require_extra("ray", "ray")
    if address.startswith("ray://"):
        require_extra("ray", "grpc")
    if address != "auto":
        _check_reachable(address)
    import ray

    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=show_output)
    except Exception as error:  # Ray's client and its authentication have errors of their own.
        cause = str(error).strip().rpartition("Error: ")[2]
        raise ValueError(f"cannot join the Ray cluster at {address}: {cause}\n{_NEEDS}") from None


def _check_reachable(address: str) -> None:
    """Raises `ValueError` if nothing answers at the address. Ray would keep trying for minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError("an address is HOST:PORT, ray://HOST:PORT or auto")
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except (OSError, ValueError) as error:
        raise ValueError(f"no Ray cluster answers at {address}: {error}") from None


def run_all(work: Callable[[J], R], jobs: Iterable[J]) -> Generator[R, None, None]:
    """Yields the result of each job, in order. Closing the generator cancels the remaining jobs."""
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
        raise BrokenExecutor(f"The cluster failed a job: {_last_line(error)}") from None
    finally:
        for reference in pending:
            ray.cancel(reference)


def on_every_node(work: Callable[[J], R], job: J) -> dict[str, R]:
    """Runs one job on every node that has a CPU, and returns the results by the node's name."""
    import ray
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy as OnNode

    remote: Any = ray.remote(_call)
    nodes: Any = ray.nodes
    try:
        pending = {
            f"{node['NodeManagerHostname']} ({node['NodeID'][:8]})": remote.options(
                scheduling_strategy=OnNode(node["NodeID"], soft=True)
            ).remote(work, job)
            for node in nodes()
            if node["Alive"] and node["Resources"].get("CPU")
        }
        return {name: ray.get(reference) for name, reference in pending.items()}
    except ray.exceptions.RayError as error:
        raise ValueError(f"the cluster failed a job: {_last_line(error)}") from None


def _last_line(error: Exception) -> str:
    return str(error).strip().splitlines()[-1]


def _call(work: Callable[[J], R], job: J) -> R:
    return work(job)
