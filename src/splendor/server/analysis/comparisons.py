"""The board's comparisons of two lines. Each request plays a few more draws, and no others."""

from collections.abc import Callable
from functools import partial

from cachetools import LRUCache

from splendor.analysis.lines import steps_of
from splendor.analysis.playouts import Estimate, Outcome, contrast, known_part, play_out
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.server.analysis import schemas
from splendor.server.analysis.searches import steps_json
from splendor.server.engine import Engine, search_for
from splendor.server.infra.errors import NotReady, as_invalid

SLICE = 10
"""A request adds at most this many draws to each line."""
_known: LRUCache[tuple[View, tuple[Move, ...]], list[Outcome]] = LRUCache(64)
"""These are each line's outcomes so far. Only the pool's thread uses them."""


class Comparisons:
    def __init__(self, engine: Engine, bots_are_due: Callable[[], bool]) -> None:
        self._engine, self._bots_are_due = engine, bots_are_due
        self.pool = engine.pool("draws", Message("analysis.failed"))

    async def advance(self, view: View, request: schemas.Compare) -> schemas.Comparison:
        await self._engine.require(search_for(view.rules))
        if self._bots_are_due():
            raise NotReady(Message("analysis.waiting"))
        return await self.pool.start(partial(_advance, view, request))


def _advance(view: View, request: schemas.Compare) -> schemas.Comparison:
    with as_invalid():
        lines = [known_part(view, line) for line in (request.first, request.second)]
    played = [_known.setdefault((view, line), []) for line in lines]
    draws = min(request.draws, min(map(len, played)) + SLICE)
    for line, outcomes in zip(lines, played):
        outcomes += [play_out(view, line, draw) for draw in range(len(outcomes), draws)]
    found = contrast(*(outcomes[:draws] for outcomes in played))
    wins, points, cards, turns = (
        schemas.Contrast(first=_json(one), second=_json(other), difference=_json(difference))
        for one, other, difference in found.values()
    )
    first, second = (steps_json(steps_of(view, line)) for line in lines)
    return schemas.Comparison(
        draws=draws, first=first, second=second,
        wins=wins, points=points, cards=cards, turns=turns,
    )  # fmt: skip


def _json(estimate: Estimate) -> schemas.Estimate:
    mean, low, high = (round(number, 4) for number in estimate)
    return {"mean": mean, "low": low, "high": high}
