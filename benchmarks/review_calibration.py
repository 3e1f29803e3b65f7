"""Measures whether the chances that the product shows come true, and whether depth shifts them.

Fast bots play fresh games. Every seventh position gets the analysis board's first pass, which gives
each seat a chance. Two things cut the noise of the results and keep their mean: the luck of the
later draws is taken out, and a position with a rare chance is played out again with other decks.
Games are added until every tenth of the chances is known well enough, with each game as one
cluster. Forced wins are not looked for, since their chance of 100% needs no check.

A full run of all the sizes of table redraws the plot in the docs. With `--expansions`, each
expansion alone and all four together are measured apart, and `--fit` fits them as one.
"""

import argparse
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from matplotlib.figure import Figure

from splendor import Game, State
from splendor.analysis import best_moves
from splendor.analysis.best_moves import PASSES, Analyser
from splendor.analysis.position import SIMULATIONS
from splendor.arena.estimates import Z_95
from splendor.bots import make_bot
from splendor.engine import network
from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import BASE, EXPANDED, Layout, layout_for
from splendor.engine.network.weights import load_weights, shipped, weights_to_bytes
from splendor.engine.search.configs import default_network
from splendor.files import write_atomically
from splendor.rules.turn import after
from splendor.rules.variant import EXPANSIONS
from splendor.train.luck import judge_of_luck, luck_of

SIZES, MOST_GAMES = [1, 2, 3, 4], 5_000
MODES = [*([name] for name in EXPANSIONS), EXPANSIONS]
FIT_SEED, REPORT_SEED = 600_000, 700_000
BATCH = 50
"""The intervals are checked after this many games."""
LEAST_GAMES = 30
"""An interval is trusted only if this many games have a chance in its tenth."""
WIDEST, FURTHEST, MOST_SHIFT = 0.04, 0.04, 0.02
"""The targets limit half a tenth's interval, its distance from true, and the shift by depth."""
LINES = 4
STRIDE = 7
"""Every so many steps a position is analysed. The choice must not depend on how the game ends."""
REPLAYS, RARE_FROM, RARE_UP_TO = 4, {1: 0.1, 2: 0.7, 3: 0.55, 4: 0.5}, 0.9
"""A position is played out this many more times if its highest chance is in the rare range."""
SOLO_LUCK = 1.6
"""One unit of the solo search's value is worth about this many wins."""
PLOT = Path(__file__).parents[1] / "docs/images/calibration.svg"

SAMPLE = np.dtype([(name, float) for name in ("game", "chance", "won", "result", "lead", "round")])
"""A sample is about one seat in one position. `result` is the share of wins, without luck."""


class Setting(NamedTuple):
    players: int
    playing: int
    """The bots search this many simulations for a move."""
    simulations: int
    is_raw: bool
    """If this is true, the search's values stand in place of the calibrated chances."""
    modes: Sequence[Sequence[str]]
    """Each game has one of these sets of expansions."""


class Tenth(NamedTuple):
    said: float
    off: float
    """This is the share of games won, without luck, less the chance that was said."""
    margin: float
    games: int

    @property
    def is_known(self) -> bool:
        return self.games >= LEAST_GAMES and self.margin <= WIDEST


class Playout(NamedTuple):
    states: list[State]
    won: Array
    """This is each seat's share of the win."""
    results: Array
    """For each of the states, this is `won` less the luck that came later."""


def dealt(setting: Setting, seed: int) -> State:
    if setting.players > 1:
        expansions = setting.modes[seed % len(setting.modes)]
        return Game(setting.players, seed=seed, expansions=expansions).state
    level = Random(seed).choice(("medium", "hard", "hard", "hard"))
    return Game.solo(level, seed=seed).state


def play_out(state: State, seed: int, simulations: int) -> Playout:
    players, bot = len(state.players), make_bot("master", seed=seed, simulations=simulations)
    layout, states, lucks = layout_for(state.rules), list[State](), []
    judge = judge_of_luck(default_network(players, layout), layout)
    while not state.over and (state.turn < 100 * players or not states):
        states.append(state)
        move = bot.choose(state.view(state.mover))
        lucks.append(luck_of(judge, state, move))
        state = after(state, move)
    won = np.array([seat in state.winners for seat in range(players)]) / max(1, len(state.winners))
    to_come = np.cumsum(lucks[::-1], 0)[::-1, :players] * (1 if players > 1 else SOLO_LUCK)
    return Playout(states, won, won - to_come)


def chances_in(state: State, simulations: int, is_raw: bool) -> list[float]:
    analyser = Analyser(state.view(state.mover))
    raw = patch.object(best_moves, "calibrated", lambda values, *_, **__: values)
    with raw if is_raw else nullcontext():
        return analyser.best_lines(simulations, LINES, with_continuation=False)[0].chances


def samples(setting: Setting, seed: int) -> Array:
    players, rng, found = setting.players, Random(seed), []
    game = play_out(dealt(setting, seed), seed, setting.playing)
    for state, result in islice(zip(game.states, game.results), seed % STRIDE, None, STRIDE):
        chances, results = chances_in(state, setting.simulations, setting.is_raw), [result]
        for _ in range(REPLAYS if RARE_FROM[players] <= max(chances) < RARE_UP_TO else 0):
            other = state.view(state.mover).sample(rng)
            results.append(play_out(other, rng.getrandbits(32), setting.playing).results[0])
        for seat, row in enumerate(zip(chances, game.won, np.mean(results, 0))):
            points = [player.points for player in state.players]
            lead = points.pop(seat) - max(points, default=0)
            found.append((seed, *row, lead, state.turn // players))
    return np.array(found, SAMPLE)


def depths(setting: Setting, seed: int) -> Array:
    """Returns one row: the mover's chance in one position, at the first pass and at a deep one."""
    game = play_out(dealt(setting, seed), seed, setting.playing)
    state = Random(seed).choice(game.states)
    sizes = PASSES[0], setting.simulations
    return np.array([[chances_in(state, size, setting.is_raw)[state.mover] for size in sizes]])


def shift(pairs: Array) -> tuple[float, float]:
    """Returns the mean change from the first pass to the deep one, and half its interval."""
    changes = pairs[:, 1] - pairs[:, 0]
    return changes.mean(), Z_95 * changes.std() / np.sqrt(max(1, len(changes) - 1))


def tenths(found: Array) -> list[Tenth]:
    """Returns each tenth of the chances that occurs, with an interval clustered by game."""
    numbers, result = np.minimum(found["chance"] * 10, 9).astype(int), []
    for part in (found[numbers == number] for number in np.unique(numbers)):
        errors = part["result"] - part["chance"]
        sums = np.bincount(np.unique(part["game"], return_inverse=True)[1], errors - errors.mean())
        spread = np.sqrt((sums**2).sum() * len(sums) / max(1, len(sums) - 1)) / len(part)
        result.append(Tenth(part["chance"].mean(), errors.mean(), Z_95 * spread, len(sums)))
    return result


def collect(
    work: Callable[[int], Array], seeds: range, jobs: int, is_enough: Callable[[Array], bool]
) -> Array:
    """Does the work for batches of seeds, until the rows found are enough."""
    found: list[Array] = []
    with Pool(jobs) as pool:
        for first in range(0, len(seeds), BATCH):
            found += pool.map(work, seeds[first : first + BATCH], chunksize=1)
            if is_enough(np.concatenate(found)):
                break
    return np.concatenate(found)


def baseline(lead: Array, rounds: Array, won: Array) -> Array:
    """Predicts from lead and round alone, by a logistic fit to the positions being scored."""
    inputs = np.stack([np.ones(len(lead)), lead, rounds / 25, lead * rounds / 25], 1)
    weights = np.zeros(4)
    for _ in range(20):
        chance: Array = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(
            inputs.T * (chance * (1 - chance)) @ inputs, inputs.T @ (won - chance)
        )
    return chance


def fit_power(found: Array, players: int, layout: Layout) -> None:
    """Stores the power of the search's values whose shares have the best Brier score."""
    values = np.maximum(found["chance"], 0).reshape(-1, players)
    results = found["result"].reshape(-1, players)

    def brier(power: float) -> float:
        shares = values**power
        return float(((shares / shares.sum(1, keepdims=True) - results) ** 2).mean())

    powers = list(load_weights(file_of(players, layout)).calibration.powers)
    powers[players - 2] = round(min(np.arange(0.5, 2, 0.01).tolist(), key=brier), 2)
    store(players, layout, powers=tuple(powers))


def fit_solo(found: Array, pairs: Array, deep: int) -> None:
    """Stores how often each value of the solo search ends in a win, and what depth adds to that."""
    parts = np.array_split(np.sort(found, order="chance"), 14)
    values = np.array([part["chance"].mean() for part in parts])
    wins = np.array([part["result"].mean() for part in parts])
    wins = np.sort(wins.clip(0, 1))  # Noise must not make the curve fall.
    first, last = np.interp(pairs, values, wins).T

    def gap(power: float) -> float:
        shown = last / (last + (1 - last) * (deep / PASSES[0]) ** power)
        return float(abs(shown.mean() - first.mean()))

    length_power = round(min(np.arange(-0.2, 0.3, 0.005).tolist(), key=gap), 3)
    store(
        1, BASE, solo_values=(0, *values, 1), solo_chances=(0, *wins, 1), length_power=length_power
    )


def file_of(players: int, layout: Layout) -> Path:
    files = Path(network.__file__).parent.glob("*.npz")
    return next(file for file in files if shipped(file.stem) is default_network(players, layout))


def store(players: int, layout: Layout, **fitted: Any) -> None:
    """Writes these parts of the calibration into the shipped weights for this many players."""
    old = load_weights(file := file_of(players, layout))
    new = replace(old, calibration=old.calibration._replace(**fitted))
    write_atomically(file, weights_to_bytes(new))
    print(f"  {file.name}: {new.calibration}")


def report(found: Array, title: str, axes: Any) -> None:
    print("  said  won less said   games")
    for tenth in (parts := tenths(found)):
        is_off = abs(tenth.off) - tenth.margin > FURTHEST
        verdict = ("off" if is_off else "met") if tenth.is_known else "too few games"
        off = f"{100 * tenth.off:+5.1f} ± {100 * tenth.margin:4.1f}"
        print(f"  {tenth.said:4.0%}   {off}  {tenth.games:6}  {verdict}")
    won = found["won"]
    guesses = found["chance"], baseline(found["lead"], found["round"], won)
    briers = (np.mean((guess - won) ** 2) for guess in guesses)
    print("  Brier {:.3f}; on lead and round alone {:.3f}".format(*briers), flush=True)
    said, offs, margins, _ = 100 * np.array(parts).T
    band = 100 * FURTHEST
    axes.fill_between([0, 100], [-band, 100 - band], [band, 100 + band], color="0.9")
    axes.errorbar(said, said + offs, margins, fmt="o-", markersize=3)
    axes.set(title=title, xlabel="Predicted chance, %", xlim=(0, 100), ylim=(0, 100), aspect=1)


def report_depth(pairs: Array, deep: int) -> None:
    (first, last), (change, margin) = pairs.mean(0), shift(pairs)
    print(
        f"  the mover in {len(pairs)} positions: {first:.1%} at first, {last:.1%} at {deep:,}"
        f" simulations, {100 * change:+.1f} ± {100 * margin:.1f} points"
        f"  {'met' if abs(change) <= MOST_SHIFT else 'off'}",
        flush=True,
    )


def measure(
    players: int, modes: Sequence[Sequence[str]], wanted: argparse.Namespace, axes: Any
) -> None:
    setting = Setting(players, wanted.playing, wanted.simulations, wanted.fit, modes)
    first = FIT_SEED if wanted.fit else REPORT_SEED
    found = collect(
        partial(samples, setting),
        range(first, first + wanted.games),
        wanted.jobs,
        lambda found: all(tenth.is_known for tenth in tenths(found)),
    )
    title = f"{players} players" if players > 1 else "solo"
    title = ", ".join([title, *("+".join(mode) for mode in modes if mode)])
    print(f"{title}: {len(np.unique(found['game']))} games")
    if wanted.fit and players > 1:
        fit_power(found, players, EXPANDED if any(modes) else BASE)
        return
    pairs = collect(
        partial(depths, setting._replace(simulations=wanted.deep)),
        range(first, first + wanted.games),
        wanted.jobs,
        lambda pairs: shift(pairs)[1] <= MOST_SHIFT / 2,
    )
    if wanted.fit:
        fit_solo(found, pairs, wanted.deep)
    else:
        report(found, title, axes)
        report_depth(pairs, wanted.deep)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="store a calibration, from other games")
    parser.add_argument("--players", nargs="+", type=int, choices=SIZES, default=SIZES)
    parser.add_argument("--expansions", action="store_true", help="for games with expansions")
    parser.add_argument("--games", type=int, default=MOST_GAMES, help="stop at this many at most")
    parser.add_argument("--playing", type=int, default=100, help="simulations of the bots")
    parser.add_argument("--simulations", type=int, default=PASSES[0], help="of each analysis")
    parser.add_argument("--deep", type=int, default=SIMULATIONS, help="simulations of a deep one")
    parser.add_argument("--jobs", type=int, default=1, help="processes; the result is the same")
    wanted = parser.parse_args()
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    for players, axes in zip(wanted.players, figure.subplots(1, len(SIZES))):
        if not wanted.expansions:
            measure(players, [()], wanted, axes)
        elif players > 1:
            for modes in [MODES] if wanted.fit else ([mode] for mode in MODES):
                measure(players, modes, wanted, axes)
    if (
        not (wanted.fit or wanted.expansions)
        and wanted.players == SIZES
        and wanted.games >= MOST_GAMES
    ):
        figure.supylabel("Games won, %", size="medium")
        figure.savefig(PLOT, metadata={"Date": None, "Creator": None})
