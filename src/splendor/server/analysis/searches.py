"""The board's searches. Each goes one pass deeper when asked, so it stops when nobody asks."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from splendor.analysis import Line, analyse
from splendor.analysis.explanations import Explainer
from splendor.analysis.explanations.voice import Voice
from splendor.analysis.lines import Step, steps_of
from splendor.analysis.position import evaluate
from splendor.cores import usable_cores
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.server.analysis.lines import explained_move
from splendor.server.analysis.schemas import Best, Candidate, LineStep
from splendor.server.boards import move_json
from splendor.server.engine import Engine, search_for
from splendor.server.infra.errors import NotReady, WorkFailed
from splendor.server.infra.workers import BoundedPool, Stop, soon
from splendor.server.players.identity import Visitor

_FAILED = Message("analysis.failed")
_THINKING = Message("analysis.thinking")
_MOST_REMEMBERED = 256
_LINES = 4
_SHALLOW_PASSES = 2
"""The first passes are short and have their own thread, so that no long one holds them up."""


class _Answer(NamedTuple):
    simulations: int
    lines: list[Line]
    others: dict[Move, Line]
    """These moves are not among the best, and were searched as deeply because someone asked."""
    is_final: bool = False

    def lacks(self, moves: Sequence[Move]) -> list[Move]:
        known = {*self.others, *(line.move for line in self.lines)}
        return [move for move in dict.fromkeys(moves) if move not in known]


class _Search:
    def __init__(self, view: View) -> None:
        self._view = view
        self.answers: list[_Answer] = []
        self.job: asyncio.Future[list[_Answer]] | None = None
        self.wanted_by: set[Visitor] = set()
        """The visitors waiting for the running search. The search stops when this set is empty."""

    def answer_beyond(self, simulations: int) -> _Answer | None:
        last = self.answers[-1] if self.answers else None
        return last if last and (last.is_final or last.simulations > simulations) else None

    def start(
        self, pool: BoundedPool, beyond: int, also: Sequence[Move]
    ) -> asyncio.Future[list[_Answer]]:
        """Runs the next pass unless the last is deep enough, and adds the moves that it lacks."""
        deepens, stop = not self.answer_beyond(beyond), Stop(lambda: not self.wanted_by)
        job = pool.start(partial(_advanced, self._view, self.answers, deepens, also, stop))
        job.add_done_callback(self._keep)
        return job

    def _keep(self, job: asyncio.Future[list[_Answer]]) -> None:
        if not job.cancelled() and not job.exception():
            self.answers = job.result()


def _advanced(
    view: View, answers: list[_Answer], deepens: bool, also: Sequence[Move], stop: Stop
) -> list[_Answer]:
    """Returns the answers with whatever was found before the search was stopped."""
    answers = answers.copy()
    with suppress(CancelledError):
        if deepens:
            answers.append(_next_answer(view, answers, stop))
        for move in answers[-1].lacks(also):
            last = answers[-1]
            line = evaluate(view, move, simulations=last.simulations, lines=_LINES, stop=stop)
            answers[-1] = last._replace(others={**last.others, move: line})
    return answers


def _next_answer(view: View, answers: list[_Answer], stop: Stop) -> _Answer:
    from splendor.analysis.best_moves import PASSES

    if len(answers) == len(PASSES):
        return answers[-1]._replace(is_final=True)
    simulations, is_deep = PASSES[len(answers)], len(answers) >= _SHALLOW_PASSES
    cores = max(1, usable_cores() - 1) if is_deep else 1  # One is left for the tables.
    lines = analyse(view, simulations=simulations, lines=_LINES, stop=stop, cores=cores)
    return _Answer(simulations, lines, {})


class Searches:
    def __init__(self, engine: Engine, bots_are_due: Callable[[], bool]) -> None:
        self._engine, self._bots_are_due = engine, bots_are_due
        self._shallow, self._deep = engine.pool("shallow", _FAILED), engine.pool("deep", _FAILED)
        self._known: LRUCache[View, _Search] = LRUCache(_MOST_REMEMBERED)
        self._under_way: dict[asyncio.Future[list[_Answer]], _Search] = {}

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
        also: Sequence[Move] = (),
    ) -> Best:
        """Returns the deepest pass so far. If the caller has that one already, it runs the next."""
        await self._engine.require(search_for(view.rules))
        # Only a new position stops the visitor's other passes. If a deeper pass did so too, two
        # tabs would keep stopping each other.
        has_moved_on = not beyond or view not in self._known
        search = self._known.setdefault(view, _Search(view))
        if has_moved_on:
            for left in set(self._under_way.values()) - {search}:
                left.wanted_by.discard(visitor)
        last = search.answers[-1] if search.answers else None
        if last and search.answer_beyond(beyond):
            if not last.lacks(also):
                return _worded(view, last, voice, also)
            last = None
        passes = len(search.answers)
        try:
            await soon(self._job(search, visitor, beyond, also), _THINKING)
        except WorkFailed:
            self._known.pop(view, None)
            raise
        if not search.answers or (last and len(search.answers) == passes):
            raise NotReady(Message("analysis.moved_on"))
        if search.answers[-1].lacks(also):  # The job was another request's, or was stopped.
            raise NotReady(_THINKING)
        return _worded(view, search.answers[-1], voice, also)

    def _job(
        self, search: _Search, visitor: Visitor, beyond: int, also: Sequence[Move]
    ) -> asyncio.Future[list[_Answer]]:
        if not search.job or search.job.done():
            pool = self._pool_for(len(search.answers) + (not search.answer_beyond(beyond)))
            search.wanted_by = {visitor}
            search.job = search.start(pool, beyond, also)
            self._under_way[search.job] = search
            search.job.add_done_callback(self._under_way.pop)
        search.wanted_by.add(visitor)
        return search.job

    def _pool_for(self, passes: int) -> BoundedPool:
        if passes <= _SHALLOW_PASSES:
            return self._shallow
        # Deep passes are not queued, because the page has often moved on before one could start.
        if self._deep.is_busy or self._bots_are_due():
            raise NotReady(Message("analysis.waiting"))
        return self._deep


def _worded(view: View, answer: _Answer, voice: Voice | None, also: Sequence[Move]) -> Best:
    """Words a pass for one game. Games with other players' names share the same search."""
    others = [answer.others[move] for move in dict.fromkeys(also) if move in answer.others]
    lines = [*answer.lines, *others]
    # A reason may speak of the next best move, and that can be one of the others.
    ranked, best = sorted(lines, key=lambda line: -line.value), len(answer.lines)
    explanations = {each.move: each for each in Explainer(view, voice).explain_all(ranked)}
    moves: list[Candidate] = [
        {
            **explained_move(view, explanations[line.move]),
            "continuation": steps_json(steps_of(view, line.moves))[1:],
            "chances": [round(c, 4) for c in line.chances],
            "wins_in": line.wins_in,
        }
        for line in lines
    ]
    return Best(
        simulations=answer.simulations,
        final=answer.is_final,
        moves=moves[:best],
        others=moves[best:],
    )


def steps_json(steps: Iterable[Step]) -> list[LineStep]:
    return [{**move_json(step.before, step.move), "seat": step.before.mover} for step in steps]
