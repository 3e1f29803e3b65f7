"""Plays the games of a match or a tournament, on this computer's cores or on a cluster."""

from collections.abc import Generator, Iterable

from splendor.arena import cluster, pool
from splendor.arena.referee import Job, Launch, Outcome, StartCheck, play, start_failures
from splendor.bots.specs import Spec


class Workers:
    def __init__(self, count: int, ray: str | None, launch: Launch) -> None:
        """Joins the cluster at the address `ray`, if there is one. Local workers start on use."""
        self._count, self._on_cluster, self._launch = count, bool(ray), launch
        self._pool: pool.Pool | None = None
        if ray:
            cluster.connect(ray, launch.show_stderr)

    def start_failures(self, bots: dict[int, Spec]) -> dict[int, str]:
        """Starts the bots on every machine, and returns the reason for each one that fails."""
        check = StartCheck(bots, self._launch)
        if not self._on_cluster:
            [failures] = self._local().run_all(start_failures, [check])
            return failures
        return {
            bot: f"on {node}: {cause}; each node needs the bot at the same path"
            for node, failures in cluster.on_every_node(start_failures, check).items()
            for bot, cause in failures.items()
        }

    def play(self, jobs: Iterable[Job]) -> Generator[tuple[Outcome, str], None, None]:
        """Yields each game's outcome and record in order. Closing it ends the games under way."""
        jobs = (job._replace(launch=self._launch) for job in jobs)
        if self._on_cluster:
            yield from cluster.run_all(play, jobs)
        else:
            try:
                yield from self._local().run_all(play, jobs)
            finally:
                self.close()

    def close(self) -> None:
        if self._pool:
            running, self._pool = self._pool, None
            running.close()

    def _local(self) -> pool.Pool:
        self._pool = self._pool or pool.Pool(self._count)
        return self._pool
