"""Turns records and self-play games into rows, as the learning environments would show them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from splendor.bots.ladder import warm_up, weights_in
from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.layouts import layout_for
from splendor.engine.game.observation import mask_of, observation_of
from splendor.engine.search.configs import config_for, default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.records.reading import load
from splendor.rules.errors import RecordError
from splendor.rules.expansions.posts import Keep
from splendor.rules.game import Game
from splendor.rules.variant import ROUND_CAP, Rules


class Rows(NamedTuple):
    """The columns for one game, with a row for each action."""

    source: str
    players: int
    expansions: tuple[str, ...]
    turn: Array
    seat: Array
    observation: Array
    mask: Array
    action: Array
    move: list[str]
    visits: Array | None
    result: Array | None
    """This is the seat's share of the win, or None if the game is unfinished."""


def rows_of(
    game: Game, source: str, visits: Sequence[Array] | None = None, taken: Sequence[int] = ()
) -> Rows:
    """Returns the rows of a game.

    For self-play, `visits` holds the search's visits and `taken` its actions, which the moves alone
    do not give, because a search returns tokens in an order of its own.
    """
    turns, observations, masks, actions, moves = [], [], [], list[int](), []
    packed, players = None, len(game.names)
    for before, move, after in game.steps():
        if isinstance(move, Keep) and move.card < 0:  # The record does not say which was kept.
            continue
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
        # Pack again if the engine left a gap among the nobles, or cannot know the cards drawn.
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
        game.rules.expansions,
        turn + 1,
        seat,
        np.array(observations, np.int8),
        np.array(masks, bool).reshape(-1, layout_for(game.rules).actions.ACTIONS),
        np.array(actions, np.int16),
        moves,
        None if visits is None else np.array(visits, np.int32),
        shares[seat] if is_decided else None,
    )


VARIED_ROUNDS = 4
"""In these first rounds of self-play, moves are drawn in proportion to their visits."""


class SelfPlay(NamedTuple):
    """A job to play one game, which gives the same rows in any process."""

    rules: Rules
    players: int
    simulations: int
    weights: str | None
    seed: int


def record_paths(sources: Iterable[Path]) -> Iterator[str]:
    """Yields the paths of records. A folder stands for all the records in and under it."""
    for source in sources:
        found = sorted(map(str, source.rglob("*.splendor"))) if source.is_dir() else [str(source)]
        if not found:
            raise ValueError(f"there is no .splendor record in {source}")
        yield from found


def recorded_rows(path: str) -> Rows:
    try:
        return rows_of(load(path), path)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except RecordError as error:
        raise ValueError(f"{path}: {error}") from None


def played_rows(job: SelfPlay) -> Rows:
    warm_up(rules=job.rules)
    layout = layout_for(job.rules)
    players, rng, visits, taken = job.players, Random(job.seed), [], []
    game = Game.from_rules(job.rules, ["master"] * players, job.seed)
    config = default_config(players, layout)
    if job.weights is not None:
        config = config_for(players, weights_in(job.weights))
    search = SearchRun(convert.pack(game.state), Budget(job.simulations), config, job.seed)
    while not game.over and game.state.turn < ROUND_CAP * players:
        start = convert.pack(game.state)  # The search reshuffles the hidden cards itself.
        packed, done = start.copy(), list[int]()
        while not done or convert.is_midway(start, packed):
            search.restart(packed)
            search.simulate(job.simulations)
            actions, counts, _ = zip(*search.ranked_actions())
            visits.append(np.zeros(layout.actions.ACTIONS, np.int32))
            visits[-1][list(actions)] = counts
            is_varied = game.state.turn < VARIED_ROUNDS * players
            done.append(rng.choices(actions, counts)[0] if is_varied else actions[0])
            convert.play(packed, done[-1])
        game.play(convert.move_of(done, game.state, start))
        taken += done
    return rows_of(game, f"seed {job.seed}", visits, taken)
