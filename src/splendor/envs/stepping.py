"""The compiled loops of the batched environment."""

from typing import Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, entry, kernel
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.observation import mark_legal, observe
from splendor.engine.game.pieces import DECK_START, DECKS, NOTHING
from splendor.engine.game.position import OVER, Position
from splendor.engine.game.rng import Rng, next_word
from splendor.engine.game.turn import play
from splendor.envs.episode import final_reward
from splendor.rules.pieces import CARDS_BY_LEVEL, NOBLES
from splendor.rules.variant import FACE_UP, ROUND_CAP

_DECK_SIZES = np.array([len(cards) for cards in CARDS_BY_LEVEL])
_NOBLES = len(NOBLES)
_reward = kernel(final_reward)


class Batch(NamedTuple):
    positions: Any
    rng: Array
    """A row for each game."""
    fresh: Any
    """One position as set up, which each new deal starts from."""
    order: Array
    """Scratch space for shuffling."""


class Results(NamedTuple):
    """A row for each game."""

    observations: Array
    masks: Array
    seats: Array
    rewards: Array
    """Of every seat."""
    terminated: Array
    truncated: Array


@entry
def first_illegal(batch: Batch, actions: Array, masks: Array) -> int:
    """The first game whose action is not legal, or -1. A finished game's action is ignored."""
    for game in range(len(actions)):
        if batch.positions[game].step != OVER and not _allows(masks, game, actions[game]):
            return game
    return -1


@entry
def step_all(batch: Batch, games: Array, actions: Array, masks: Array, results: Results) -> None:
    """A finished game is dealt anew. An action that `masks` does not allow is a forfeit."""
    for game in games:
        position = batch.positions[game]
        players = batch.fresh[0].players
        if position.step == OVER:
            _deal(batch, game)
        elif _allows(masks, game, actions[game]):
            play(position, actions[game])
            _close_up_nobles(position)
        else:
            position.step, position.winners = OVER, (1 << players) - 1 - (1 << position.mover)
        results.terminated[game] = position.step == OVER
        results.truncated[game] = position.step != OVER and position.turn >= ROUND_CAP * players
        for seat in range(players if position.step == OVER else 0):
            won = position.winners >> seat & 1 == 1
            results.rewards[game, seat] = _reward(won, count_bits(position.winners), players)
        results.seats[game] = position.mover
        observe(position, position.mover + 0, results.observations[game])
        mark_legal(position, results.masks[game])
        if results.truncated[game]:  # Only now: a learner bootstraps from that observation.
            position.step = OVER


@kernel
def _allows(masks: Array, game: int, action: int) -> bool:
    return 0 <= action < ACTIONS and masks[game, action] != 0


@kernel
def _close_up_nobles(position: Position) -> None:
    """The engine leaves a gap where a view's list has none."""
    for slot in range(position.players):
        if position.nobles[slot] == NOTHING:
            position.nobles[slot], position.nobles[slot + 1] = position.nobles[slot + 1], NOTHING


@kernel
def _deal(batch: Batch, game: int) -> None:
    """Draw for draw as `rules/deal.py`, so that a seed gives the deal of `Game(seed=seed)`."""
    batch.positions[game] = batch.fresh[0]
    position, order, rng = batch.positions[game], batch.order, batch.rng[game]
    for deck in range(DECKS):
        size = _DECK_SIZES[deck]
        _shuffle(order, DECK_START[deck] + 1, size, rng)
        for place in range(FACE_UP):
            position.market[deck * FACE_UP + place] = order[place]
        for place in range(FACE_UP, size):
            position.decks[DECK_START[deck] + size - 1 - place] = order[place]
    _shuffle(order, 1, _NOBLES, rng)
    for slot in range(position.players + 1):
        position.nobles[slot] = order[slot]


@kernel
def _shuffle(order: Array, first: int, size: int, rng: Rng) -> None:
    for place in range(size):
        order[place] = first + place
    for place in range(size - 1, 0, -1):
        other = np.uint64(next_word(rng)) % np.uint64(place + 1)
        order[place], order[other] = order[other], order[place]
