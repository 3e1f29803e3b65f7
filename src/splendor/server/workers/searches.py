"""Searches that go one look deeper each time they are asked, and so stop when nobody asks."""

import asyncio
from collections.abc import Callable, Iterator

from cachetools import LRUCache

from splendor.analysis.explanations import explain
from splendor.rules.state import View
from splendor.server.errors import NotReady, WorkFailed, sentence
from splendor.server.schemas.analysis import Best
from splendor.server.views.position import move_json
from splendor.server.workers.bot_moves import BotPool
from splendor.server.workers.bounded_pool import BoundedPool, soon

_FAILED = "The analysis failed."
_MOST_REMEMBERED = 256
_SHALLOW_LOOKS = 2
"""The first looks are short and have their own thread, so that no long one holds them up."""


class _Search:
    def __init__(self, view: View) -> None:
        self.answers: list[Best] = []
        self.job: asyncio.Future[None] | None = None
        self._looks = _looks(view)

    def deepen(self) -> None:
        look = next(self._looks, None)
        self.answers.append(look or {**self.answers[-1], "final": True})


class Searches:
    def __init__(self, bot_pool: BotPool, bots_are_due: Callable[[], bool]) -> None:
        self._bot_pool, self._bots_are_due = bot_pool, bots_are_due
        self._shallow, self._deep = BoundedPool("shallow", _FAILED), BoundedPool("deep", _FAILED)
        self._known: LRUCache[View, _Search] = LRUCache(_MOST_REMEMBERED)

    def close(self) -> None:
        for pool in (self._shallow, self._deep):
            pool.close()

    async def best(self, view: View, beyond: int) -> Best:
        """The deepest answer so far, or if that is not `beyond` the caller's, the next."""
        await self._bot_pool.require_engine()
        search = self._known.setdefault(view, _Search(view))
        last = search.answers[-1] if search.answers else None
        if last and (last["final"] or last["simulations"] > beyond):
            return last
        if not search.job or search.job.done():
            search.job = self._pool_for(search).start(search.deepen)
        try:
            await soon(search.job, "Thinking.")
        except WorkFailed:
            self._known.pop(view, None)
            raise
        return search.answers[-1]

    def _pool_for(self, search: _Search) -> BoundedPool:
        if len(search.answers) < _SHALLOW_LOOKS:
            return self._shallow
        # No queue: by its turn, the page has often moved on.
        if self._deep.is_busy or self._bots_are_due():
            raise NotReady("Waiting for a free moment.")
        return self._deep


def _looks(view: View) -> Iterator[Best]:
    from splendor.analysis.best_moves import deepening

    for simulations, lines in deepening(view):
        told = [(line, explain(view, line.move)) for line in lines]
        yield {
            "simulations": simulations,
            "final": False,
            "moves": [
                {
                    "move": move_json(view, line.move),
                    "chances": [round(chance, 4) for chance in line.chances],
                    "deed": advice.deed,
                    "reason": sentence(advice.reason),
                }
                for line, advice in told
            ],
        }
