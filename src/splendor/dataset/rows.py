"""Turns records and self-play games into rows, as the learning environments would show them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from splendor.analysis.best_moves import start_search
from splendor.analysis.chances import calibrated
from splendor.bots.ladder import NET, warm_up, weights_in
from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.layouts import layout_for
from splendor.engine.game.observation import mask_of, observation_of
from splendor.engine.search.configs import config_for, default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.records.reading import load
from splendor.rules.errors import RecordError
from splendor.rules.expansions.posts import Keep
from splendor.rules.game import BotSeat, Game
from splendor.rules.handovers import bot_named, player_of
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
    player: list[str]
    bot: list[str | None]
    value: Array | None


class Valuation(NamedTuple):
    """Says how the engine values each decision."""

    simulations: int
    weights: str | None


def rows_of(
    game: Game,
    source: str,
    visits: Sequence[Array] | None = None,
    taken: Sequence[int] = (),
    valuation: Valuation | None = None,
) -> Rows:
    """Returns the rows of a game.

    For self-play, `visits` holds the search's visits and `taken` its actions, which the moves alone
    do not give, because a search returns tokens in an order of its own.
    """
    turns, observations, masks, actions, moves = [], [], [], list[int](), []
    packed, players = None, len(game.names)
    steps = list[int]()
    for step, (before, move, after) in enumerate(game.steps()):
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
            steps.append(step)
            convert.play(packed, action)
        # Pack again if the engine left a gap among the nobles, or cannot know the cards drawn.
        if after.nobles != before.nobles or game.starts_from_position:
            packed = None
    turn = np.array(turns, np.int32)
    seat = (turn % players).astype(np.int8)
    shares = np.zeros(players, np.float32)
    shares[list(game.winners)] = 1 / max(1, len(game.winners))
    is_decided = game.over and not (game.termination and game.termination.seat is None)
    deciders = [_decider(game, mover, step) for mover, step in zip(seat.tolist(), steps)]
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
        [player for player, _ in deciders],
        [bot for _, bot in deciders],
        _values(game, steps, valuation) if valuation else None,
    )


def _decider(game: Game, seat: int, step: int) -> tuple[str, str | None]:
    """Returns the name of whoever played a step, and which bot that is, or None for a person."""
    name, is_bot = player_of(game, seat, step)
    if not is_bot:
        return name, None
    has_left = any(change.seat == seat and change.step > step for change in game.handovers)
    return name, bot_named(name) if has_left else game.bots[seat].name


def _values(game: Game, steps: list[int], valuation: Valuation) -> Array:
    """Returns the mover's chance before each of these steps, from what the mover could see."""
    warm_up(rules=game.rules)
    weights = None if valuation.weights is None else weights_in(valuation.weights)
    movers, values = [before.mover for before, _, _ in game.steps()], {}
    for step in dict.fromkeys(steps):
        packed = convert.pack_view(game.known_view(movers[step], step))
        search = start_search(packed, valuation.simulations, seed=0, weights=weights)
        search.simulate(valuation.simulations)
        found = search.chances()[: len(game.names)]
        values[step] = calibrated(found, packed, valuation.simulations, weights)[movers[step]]
    return np.array([values[step] for step in steps], np.float32)


VARIED_ROUNDS = 4
"""In these first rounds of self-play, moves are drawn in proportion to their visits."""


class SelfPlay(NamedTuple):
    """A job to play one game, which gives the same rows in any process."""

    rules: Rules
    players: int
    simulations: int
    weights: str | None
    seed: int
    valuation: Valuation | None = None


class Recorded(NamedTuple):
    """A job to read one record."""

    path: str
    valuation: Valuation | None = None


def record_paths(sources: Iterable[Path]) -> Iterator[str]:
    """Yields the paths of records. A folder stands for all the records in and under it."""
    for source in sources:
        found = sorted(map(str, source.rglob("*.splendor"))) if source.is_dir() else [str(source)]
        if not found:
            raise ValueError(f"there is no .splendor record in {source}")
        yield from found


def recorded_rows(job: Recorded) -> Rows:
    path = job.path
    try:
        return rows_of(load(path), path, valuation=job.valuation)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except RecordError as error:
        raise ValueError(f"{path}: {error}") from None


def played_rows(job: SelfPlay) -> Rows:
    warm_up(rules=job.rules)
    layout = layout_for(job.rules)
    players, rng, visits, taken = job.players, Random(job.seed), [], []
    bot = "master" if job.weights is None else NET + job.weights.removeprefix(NET)
    game = Game.from_rules(job.rules, [f"{bot}@{job.simulations}"] * players, job.seed)
    game.bots = dict.fromkeys(range(players), BotSeat(bot))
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
    return rows_of(game, f"seed {job.seed}", visits, taken, job.valuation)
