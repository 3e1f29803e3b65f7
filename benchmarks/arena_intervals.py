"""Simulates matches and tournaments of known strengths, to check the arena's estimates."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import typer
from numpy.typing import NDArray

from splendor.arena.estimates import elo_of, estimate, score_of
from splendor.arena.sprt import BOUND, Sprt, estimates_after, verdict
from splendor.arena.tournament.ratings import Games, fit
from splendor.arena.tournament.seating import games_by_deal, opponents

TESTS = [
    # The bounds, the true Elo values, the players, and the most deals.
    (Sprt(0, 20), (0, 20), 2, 10_000),
    (Sprt(0, 50), (0, 25, 50, 100), 2, 10_000),
    (Sprt(0, 50), (50,), 2, 100),
    (Sprt(0, 200), (0, 200), 2, 10_000),
    (Sprt(0, 100), (100,), 3, 10_000),
]
FIVE, THIRTY = np.array([-200, -50, 0, 75, 175]), np.linspace(-400, 400, 30)
TOURNAMENTS = [(FIVE, 2), (FIVE, 3), (THIRTY, 2), (THIRTY, 4)]
"""Each has the true ratings, and the number of players in a game."""
DEALS = 5, 10, 50
KINDS = "independent games", "a deal suits a seat", "a deal suits a bot"


def play_test(
    rng: np.random.Generator, test: Sprt, elo: float, players: int, most: int
) -> list[list[float]]:
    """Returns each bot's score on each deal, until the test has a verdict."""
    share, counts = score_of(elo, players), Counter[float]()
    chances = [share, *[(1 - share) / (players - 1)] * (players - 1)]
    deals, safe_until = rng.multinomial(players, chances, most) / players, 0.0
    for played, score in enumerate(deals[:, 0].tolist(), 1):
        counts[score] += 1
        if played >= safe_until:
            ratio, slope = test.ratio_and_slope(counts, players)
            if verdict(ratio):
                break
            # The ratio is costly, and is skipped while it is too far from a bound to reach one.
            safe_until = played + (BOUND - abs(ratio)) / max(slope, 0.1) * (played > 50)
    return list(deals[:played].T.tolist())


def sequential_rows(rng: np.random.Generator, runs: int) -> Iterator[str]:
    yield "Test  Players  Most deals  Elo | plain bias, coverage | corrected | last bot's coverage"
    for test, elos, players, most in TESTS:
        for elo in elos:
            truth = score_of(elo, players)
            matches = [play_test(rng, test, elo, players, most) for _ in range(runs)]
            plain = np.array([estimate(scores[0]) for scores in matches])
            found = np.array([estimates_after(test, scores) for scores in matches])
            row = f"{test.elo0:g},{test.elo1:g} {players} {most:6} {elo:+4}"
            for score, low, high in (plain.T, found[:, 0].T):
                bias = elo_of(score.mean(), players) - elo
                row += f" | {bias:+5.1f} {np.mean((low <= truth) & (truth <= high)):.1%}"
            rival, (_, low, high) = (1 - truth) / (players - 1), found[:, -1].T
            yield f"{row} | {np.mean((low <= rival) & (rival <= high)):.1%}"


def tournament_coverage(
    rng: np.random.Generator, elos: NDArray[Any], players: int, deals: int, kind: str, runs: int
) -> float:
    """Returns how often a rating's interval holds the truth."""
    plan = islice(games_by_deal(range(len(elos)), players, False, ()), deals)
    numbers, bots = map(np.array, zip(*(game for deal in plan for game in deal)))
    held = []
    for _ in range(runs):
        # A game goes to the greatest of some Gumbel draws, which gives exactly Elo's chances.
        if kind == "a deal suits a bot":
            luck = rng.gumbel(size=(deals, len(elos)))[numbers[:, None], bots]
        elif kind == "a deal suits a seat":
            luck = rng.gumbel(size=(len(bots) // players, players)).repeat(players, 0)
        else:
            luck = rng.gumbel(size=bots.shape)
        shares = np.eye(players)[(luck + elos[bots] * np.log(10) / 400).argmax(1)]
        found, margins = fit(Games(bots, shares, numbers), opponents(len(elos), False))
        held.append(abs(found - elos) <= margins)
    return float(np.mean(held))


def tournament_rows(rng: np.random.Generator, runs: int) -> Iterator[str]:
    for elos, players in TOURNAMENTS:
        repeats = runs * len(FIVE) // len(elos)  # Each figure rests on about as many ratings.
        for kind in KINDS:
            shares = (tournament_coverage(rng, elos, players, n, kind, repeats) for n in DEALS)
            figures = " ".join(f"{n}: {share:.1%}" for n, share in zip(DEALS, shares))
            yield f"Coverage by deals, {len(elos)} bots, {players} players, {kind}: {figures}"


def main(runs: int = 500, seed: int = 2) -> None:
    for row in tournament_rows(np.random.default_rng(seed), runs):
        print(row, flush=True)
    rng = np.random.default_rng(seed)
    for row in sequential_rows(rng, runs):
        print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
