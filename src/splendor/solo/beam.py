"""A beam search through a solo game, which keeps only the most promising positions of each step.

It never reads the clock and breaks ties by order, so it gives the same answer on any machine.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.layouts import BASE
from splendor.engine.game.position import OVER, POSITION
from splendor.engine.search.beam_kernels import Workspace, evaluate_all, expand_all
from splendor.rules.moves import Move
from splendor.rules.state import State

MOST_CHILDREN = 250_000
"""A step makes at most this many positions, which limits the memory to about 200 MB."""
_CHUNK = 512
"""This many positions are expanded between two calls of `stop`."""
_ROW = np.dtype((np.void, POSITION.itemsize))  # NumPy copies these far faster than records.


class BeamResult(NamedTuple):
    actions: list[int] | None = None
    """The engine's actions that win, or None if no win was found."""
    exhaustive: bool = False
    """Whether every line was followed to its end."""


def beam(
    workspace: Workspace,
    start: Any,
    width: int,
    least_prior: float,
    stop: Callable[[], bool] = bool,
    evaluator: Callable[[Workspace, Any, Array], None] = evaluate_all,
) -> BeamResult:
    """Searches for a win, and keeps the best `width` positions of each step.

    Actions that the network rates below `least_prior` are not tried. If that is 0, the search
    is exhaustive, and gives up as soon as a step has more than `width` positions.
    """
    positions = np.frombuffer(start.tobytes(), _ROW).copy()
    trail: list[Array] = []
    while len(positions):
        grown = _grow(workspace, positions, least_prior, stop)
        if grown is None:
            return BeamResult()
        positions, links = grown
        won = np.flatnonzero(positions.view(POSITION)["step"] == OVER)
        if len(won):
            return BeamResult(_retrace([*trail, links], int(won[0])))
        if len(positions) > width:
            if not least_prior:
                return BeamResult()
            values = np.zeros(len(positions))
            evaluator(workspace, positions.view(POSITION), values)
            best = np.argsort(-values, kind="stable")[:width]
            positions, links = positions[best], links[best]
        trail.append(links[:, :2].astype(np.int32))
    return BeamResult(exhaustive=not least_prior)


def _grow(
    workspace: Workspace, parents: Array, least_prior: float, stop: Callable[[], bool]
) -> tuple[Array, Array] | None:
    """Returns the distinct next positions and their links, or None if the search must stop.

    A link holds the index of the parent, the action, and a hash of the new position.
    """
    room = min(len(parents) * BASE.most_choices, MOST_CHILDREN + _CHUNK * BASE.most_choices)
    children, links = np.empty(room, _ROW), np.empty((room, 3), np.int64)
    written = 0
    for first in range(0, len(parents), _CHUNK):
        if stop() or (written > MOST_CHILDREN and not least_prior):
            return None
        if written > MOST_CHILDREN:
            break  # The parents that are left are the least promising.
        chunk = parents[first : first + _CHUNK].view(POSITION)
        added = expand_all(
            workspace, chunk, least_prior, children[written:].view(POSITION), links[written:]
        )
        links[written : written + added, 0] += first
        written += added
    _, distinct = np.unique(links[:written, 2], return_index=True)
    return children[distinct], links[distinct]


def _retrace(trail: list[Array], place: int) -> list[int]:
    actions = []
    for links in reversed(trail):
        place, action = links[place, :2].tolist()
        actions.append(action)
    return actions[::-1]


def replayed(state: State, actions: list[int]) -> tuple[tuple[Move, ...], State]:
    """Plays the engine's actions by the rules, and returns the moves and the last state."""
    line, packed = [], convert.pack(state)
    before, done = packed.copy(), []
    for action in actions:
        convert.play(packed, action)
        done.append(action)
        if convert.is_midway(before, packed):
            continue
        line.append(convert.move_of(done, state, before))
        state = state.play(line[-1])
        before, done = packed.copy(), []
    return tuple(line), state
