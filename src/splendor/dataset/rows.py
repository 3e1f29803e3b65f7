"""A game's decisions, as the learning environments would show them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.observation import mask_of, observation_of
from splendor.rules.game import Game


class Rows(NamedTuple):
    """One game. A return of several tokens or an unusual payment has a row for each action."""

    source: str
    players: int
    turn: Array
    seat: Array
    observation: Array
    mask: Array
    action: Array
    move: list[str]
    visits: Array | None
    result: Array | None
    """The seat's share of the win, unless the game is unfinished."""


def rows_of(
    game: Game, source: str, visits: Sequence[Array] | None = None, taken: Sequence[int] = ()
) -> Rows:
    """With `visits` come the actions `taken`, since a search returns tokens in its own order."""
    turns, observations, masks, actions, moves = [], [], [], list[int](), []
    packed, players = None, len(game.names)
    for before, move, after in game.steps():
        packed = convert.pack(before) if packed is None else packed
        text = str(move)
        usual = convert.actions_of(move, before, packed)
        for action in taken[len(actions) : len(actions) + len(usual)] or usual:
            observations.append(observation_of(packed, before.mover))
            masks.append(mask_of(packed))
            turns.append(before.turn)
            actions.append(action)
            moves.append(text)
            convert.play(packed, action)
        # The engine leaves a gap where a noble was, and does not know a real table's draws.
        if after.nobles != before.nobles or game.starts_from_position:
            packed = None
    turn = np.array(turns, np.int32)
    seat = (turn % players).astype(np.int8)
    shares = np.zeros(players, np.float32)
    shares[list(game.winners)] = 1 / max(1, len(game.winners))
    is_decided = game.over and not (game.termination and game.termination.seat is None)
    return Rows(
        source,
        players,
        turn + 1,
        seat,
        np.array(observations, np.int8),
        np.array(masks, bool).reshape(-1, ACTIONS),
        np.array(actions, np.int8),
        moves,
        None if visits is None else np.array(visits, np.int32),
        shares[seat] if is_decided else None,
    )
