"""Simulates matches and tournaments of known strengths, to check the arena's estimates."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import typer

from splendor.arena.estimates import elo_of, estimate, score_of
from splendor.arena.results import fit
from splendor.arena.sprt import BOUND, Sprt, estimates_after, verdict

TESTS = [
    # The bounds, the true Elo values, the players, and the most deals.
    (Sprt(0, 20), (0, 20), 2, 10_000),
    (Sprt(0, 50), (0, 25, 50, 100), 2, 10_000),
    (Sprt(0, 50), (50,), 2, 100),
    (Sprt(0, 200), (0, 200), 2, 10_000),
    (Sprt(0, 100), (100,), 3, 10_000),
]
ELOS = np.array([-200, -50, 0, 75, 175])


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


def tournament_coverage(rng: np.random.Generator, deals: int, kind: str, runs: int) -> float:
    """Returns how often a rating's interval holds the truth."""
    bots, held = len(ELOS), []
    for _ in range(runs):
        # A game goes to the greater of two Gumbel draws, which gives exactly Elo's chances.
        luck = rng.gumbel(size=(deals, 2, bots, bots))
        if kind == "a deal suits a bot":
            luck[:] = luck[:, :1, :, :1]
        elif kind == "a deal suits a seat":
            luck[:, 1] = luck[:, 0].transpose(0, 2, 1)
        form = luck + ELOS[:, None] * np.log(10) / 400
        wins = (form > form.transpose(0, 1, 3, 2)).sum(1).astype(float)
        found, margins = fit(wins.sum(0) + (1 - np.eye(bots)) / 2, wins.sum(2))
        held.append(abs(found - ELOS) <= margins)
    return float(np.mean(held))


def main(runs: int = 500, seed: int = 2) -> None:
    rng = np.random.default_rng(seed)
    for kind in ("independent games", "a deal suits a seat", "a deal suits a bot"):
        shares = (f"{n}: {tournament_coverage(rng, n, kind, runs):.1%}" for n in (5, 10, 50, 200))
        print(f"Coverage by deals, {kind}:", *shares, flush=True)
    for row in sequential_rows(rng, runs):
        print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
