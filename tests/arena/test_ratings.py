import math
from itertools import islice

import numpy as np
import pytest

from splendor.arena.tournament.ratings import Games, fit
from splendor.arena.tournament.seating import games_by_deal, opponents


def schedule(bots, players, deals):
    """Returns the bots of each game, and its deal."""
    plan = islice(games_by_deal(range(bots), players, False, ()), deals)
    numbers, seats = map(np.array, zip(*(game for deal in plan for game in deal)))
    return seats, numbers


@pytest.mark.parametrize(
    ("bots", "players", "deals", "games_alike"),
    [(5, 2, 50, False), (5, 2, 50, True), (5, 3, 50, True), (30, 4, 25, False)],
)
def test_the_intervals_hold_known_ratings(bots, players, deals, games_alike):
    rng, elos, held = np.random.default_rng(1), np.linspace(-250, 250, bots), []
    seats, numbers = schedule(bots, players, deals)
    for _ in range(500 // bots):
        luck = rng.gumbel(size=seats.shape)
        if games_alike:  # A bot's luck holds for all its games on a deal.
            luck = rng.gumbel(size=(deals, bots))[numbers[:, None], seats]
        shares = np.eye(players)[(luck + elos[seats] * math.log(10) / 400).argmax(1)]
        found, margins = fit(Games(seats, shares, numbers), opponents(bots, False))
        held.append(abs(found - elos) < margins)
    assert 0.92 < np.mean(held) < 0.985


def test_deals_that_are_all_split_leave_little_doubt():
    seats, numbers = schedule(2, 2, 100)
    split, whole = np.tile([1.0, 0.0], (200, 1)), (seats == numbers[:, None] % 2).astype(float)
    narrow, wide = (
        fit(Games(seats, s, numbers), opponents(2, False))[1][0] for s in (split, whole)
    )
    assert 0 < narrow < 6 and 33 < wide < 36


def test_the_fit_bears_a_long_chain_of_sweeps():
    pairs = np.argwhere(np.triu(opponents(64, False)))
    games = Games(pairs, np.tile([10_000.0, 0.0], (len(pairs), 1)), np.zeros(len(pairs), int))
    found, margins = fit(games, opponents(64, False))
    assert found == sorted(found, reverse=True) and np.isfinite([found, margins]).all()
