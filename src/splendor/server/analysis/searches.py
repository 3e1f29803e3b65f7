"""Searches that go one look deeper each time they are asked, and so stop when nobody asks."""

import asyncio
from collections.abc import Callable, Set
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from splendor.analysis import Line, analyse
from splendor.analysis.explanations import advise
from splendor.analysis.explanations.voice import Voice
from splendor.rules.state import View
from splendor.server.analysis.schemas import Best
from splendor.server.boards import move_json
from splendor.server.engine import Engine
from splendor.server.infra.errors import NotReady, WorkFailed, sentence
from splendor.server.infra.workers import BoundedPool, soon
from splendor.server.players.identity import Visitor

_FAILED = "The analysis failed."
_MOST_REMEMBERED = 256
_LINES = 4
_SHALLOW_LOOKS = 2
"""The first looks are short and have their own thread, so that no long one holds them up."""


class _Position(NamedTuple):
    view: View
    unknown: frozenset[int]
    """The placeholders in the mover's hand."""


class _Answer(NamedTuple):
    simulations: int
    lines: list[Line]
    is_final: bool = False


class _Search:
    def __init__(self, position: _Position) -> None:
        self._view, self._unknown = position
        self.answers: list[_Answer] = []
        self.job: asyncio.Future[None] | None = None
        self.wanted_by: set[Visitor] = set()
        """Those who asked for the look under way. It stops when none is left."""

    def deepen(self) -> None:
        from splendor.analysis.best_moves import DEPTHS

        if len(self.answers) == len(DEPTHS):
            self.answers.append(self.answers[-1]._replace(is_final=True))
            return
        simulations = DEPTHS[len(self.answers)]
        with suppress(CancelledError):
            lines = analyse(
                self._view,
                simulations=simulations,
                lines=_LINES,
                stop=lambda: not self.wanted_by,
                unknown=self._unknown,
            )
            self.answers.append(_Answer(simulations, lines))


class Searches:
    def __init__(self, engine: Engine, bots_are_due: Callable[[], bool]) -> None:
        self._engine, self._bots_are_due = engine, bots_are_due
        self._shallow, self._deep = BoundedPool("shallow", _FAILED), BoundedPool("deep", _FAILED)
        self._known: LRUCache[_Position, _Search] = LRUCache(_MOST_REMEMBERED)
        self._under_way: dict[asyncio.Future[None], _Search] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._under_way)

    def close(self) -> None:
        for search in self._under_way.values():
            search.wanted_by.clear()
        for pool in (self._shallow, self._deep):
            pool.close()

    async def best(
        self,
        view: View,
        beyond: int,
        visitor: Visitor,
        voice: Voice | None = None,
        unknown: Set[int] = frozenset(),
    ) -> Best:
        """The deepest answer so far, or if that is not `beyond` the caller's, the next."""
        await self._engine.require("search")
        position = _Position(view, frozenset(view.players[view.mover].reserved) & unknown)
        # Going deeper is not moving on, or two tabs would stop each other's looks for ever.
        has_moved_on = not beyond or position not in self._known
        search = self._known.setdefault(position, _Search(position))
        if has_moved_on:
            for left in set(self._under_way.values()) - {search}:
                left.wanted_by.discard(visitor)
        last = search.answers[-1] if search.answers else None
        if last and (last.is_final or last.simulations > beyond):
            return _worded(position, last, voice)
        try:
            await soon(self._next_look(search, visitor), "Thinking.")
        except WorkFailed:
            self._known.pop(position, None)
            raise
        if not search.answers or search.answers[-1] is last:
            raise NotReady("You asked about another position meanwhile.")
        return _worded(position, search.answers[-1], voice)

    def _next_look(self, search: _Search, visitor: Visitor) -> asyncio.Future[None]:
        if not search.job or search.job.done():
            search.wanted_by = {visitor}
            search.job = self._pool_for(search).start(search.deepen)
            self._under_way[search.job] = search
            search.job.add_done_callback(self._under_way.pop)
        search.wanted_by.add(visitor)
        return search.job

    def _pool_for(self, search: _Search) -> BoundedPool:
        if len(search.answers) < _SHALLOW_LOOKS:
            return self._shallow
        # No queue: by its turn, the page has often moved on.
        if self._deep.is_busy or self._bots_are_due():
            raise NotReady("Waiting for a free moment.")
        return self._deep


def _worded(position: _Position, answer: _Answer, voice: Voice | None) -> Best:
    """Games with other players share a position's search, so it is put into words for each."""
    view, unknown = position
    advised = advise(view, answer.lines, voice=voice, unknown=unknown)
    return {
        "simulations": answer.simulations,
        "final": answer.is_final,
        "moves": [
            {
                "move": move_json(view, advice.move),
                "chances": [round(chance, 4) for chance in line.chances],
                "deed": advice.deed,
                "reason": sentence(advice.reason),
            }
            for advice, line in zip(advised, answer.lines)
        ],
    }
