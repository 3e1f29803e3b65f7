import asyncio
import time
from functools import partial
from threading import Event

import pytest

from splendor.messages import Message
from splendor.server.infra.errors import Invalid, WorkFailed
from splendor.server.infra.workers import Stop
from splendor.site.browser.jobs import WorkerEngine, run_job


class Thread:
    """Stands in for the engine's worker. Like that, it gets only bytes and one flag."""

    async def run(self, job):
        self.stopped = Event()
        return await asyncio.to_thread(run_job, job, self.stopped.is_set)

    def stop(self):
        self.stopped.set()


def search(stop):
    while not stop():
        time.sleep(0.001)
    return "stopped"


def refuse():
    raise Invalid(Message("players.name_too_long", most=3))


def pool():
    return WorkerEngine(Thread()).pool("test", Message("server.crashed"))


def test_a_search_stops_when_it_is_no_longer_wanted():
    async def run():
        wanted = ["Ann"]
        job = pool().start(partial(search, Stop(lambda: not wanted)))
        assert not (await asyncio.wait([job], timeout=0.15))[0]
        wanted.clear()
        return await job

    assert asyncio.run(run()) == "stopped"


def test_a_search_gives_way_to_the_next_job():
    async def run():
        jobs = pool()
        return await asyncio.gather(
            jobs.start(partial(search, Stop(bool))), jobs.start(partial(sum, [1, 2]))
        )

    assert asyncio.run(run()) == ["stopped", 3]


def test_a_refusal_keeps_its_words_and_a_crash_stops_no_later_job():
    async def run():
        jobs = pool()
        with pytest.raises(Invalid, match="3 characters"):
            await jobs.start(refuse)
        with pytest.raises(WorkFailed):
            await jobs.start(partial(divmod, 1, 0))
        return await jobs.start(partial(divmod, 7, 2))

    assert asyncio.run(run()) == (3, 1)
