"""Fits ratings to games of two to four players, and gives each its confidence interval.

The model is Luce's: each bot at a table wins in proportion to 10 ** (Elo / 400). For two players
that is the Bradley-Terry model.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from splendor.arena.estimates import PSEUDO_DEALS

Floats = NDArray[np.float64]
Integers = NDArray[np.int_]

_ELO = 400 / math.log(10)
_MOST_DRAWS = 4
"""A bot gets at most this many imaginary draws, or a large field would pull all ratings to 0."""
_MOST_STEPS, _TOLERANCE = 1000, 1e-9


class Games(NamedTuple):
    """Holds a row for each game: its bots, their shares of the win, and the number of its deal."""

    bots: Integers
    shares: Floats
    deals: Integers


def fit(games: Games, must_meet: NDArray[np.bool_]) -> tuple[list[float], list[float]]:
    """Returns ratings in Elo with a mean of 0, and their 95% margins.

    Games on one deal are not independent, so the margins come from how the deals differ: they are
    those of the sandwich estimator, with each deal as a cluster.
    """
    from scipy.special import stdtrit

    players = games.bots.shape[1]
    strengths, inverse = _most_likely([games, _draws(must_meet, players)], len(must_meet))
    deals = int(games.deals.max(initial=-1)) + 1
    surprises = np.zeros((deals, len(must_meet)))
    np.add.at(surprises, (games.deals[:, None], games.bots), _surprises(games, strengths))
    influences = (surprises - surprises.sum(0) / max(1, deals)) @ inverse
    # In the imaginary deals, all games of a table have one winner, which multiplies the variance.
    imaginary = PSEUDO_DEALS * players * inverse.diagonal()
    freedom = max(0, deals - 1) + PSEUDO_DEALS
    variances = (deals * (influences**2).sum(0) + imaginary) / freedom
    margins = stdtrit(freedom, 0.975) * np.sqrt(variances)
    return (_ELO * strengths).tolist(), (_ELO * margins).tolist()


def _draws(must_meet: NDArray[np.bool_], players: int) -> Games:
    """Returns an imaginary draw for each pair, which keeps a rating finite after a clean sweep.

    Where a game seats more players, it tells less about each pair, so the draws count for less.
    """
    pairs = np.argwhere(np.triu(must_meet))
    opponents = must_meet.sum(1)[pairs].min(1)
    weights = np.minimum(1, _MOST_DRAWS / opponents) / (players - 1) ** 2
    return Games(pairs, np.outer(weights, [0.5, 0.5]), np.zeros(len(pairs), int))


def _most_likely(kinds: list[Games], bots: int) -> tuple[Floats, Floats]:
    """Returns the likeliest strengths, by Newton's method, and the inverse of their information."""
    strengths = np.zeros(bots)
    for _ in range(_MOST_STEPS):
        slope, links = np.zeros(bots), np.zeros(bots * bots)
        for games in kinds:
            slope += np.bincount(games.bots.ravel(), _surprises(games, strengths).ravel(), bots)
            chances = _chances(games, strengths)
            both = games.shares.sum(1)[:, None, None] * chances[:, :, None] * chances[:, None]
            pairs = games.bots[:, :, None] * bots + games.bots[:, None]
            links += np.bincount(pairs.ravel(), both.ravel(), bots * bots)
        weights = links.reshape(bots, bots) * (1 - np.eye(bots))
        inverse = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-12, hermitian=True)
        step = inverse @ slope
        if (length := np.abs(step).max(initial=0)) < _TOLERANCE:
            break
        strengths += step / max(1, 2 * length)  # A longer step might overshoot.
    return strengths, inverse


def _chances(games: Games, strengths: Floats) -> Floats:
    odds = np.exp(strengths[games.bots])
    chances: Floats = odds / odds.sum(1, keepdims=True)
    return chances


def _surprises(games: Games, strengths: Floats) -> Floats:
    """Returns by how much each seat's share exceeds the share that the strengths predict."""
    surprises: Floats = games.shares - games.shares.sum(1)[:, None] * _chances(games, strengths)
    return surprises


def wins_between(games: Games, bots: int) -> Floats:
    """Returns a matrix in which `[a, b]` is what a won in its games with b."""
    wins = np.zeros((bots, bots))
    np.add.at(wins, (games.bots[:, :, None], games.bots[:, None]), games.shares[:, :, None])
    np.fill_diagonal(wins, 0)
    return wins


def groups(wins: Floats) -> list[int]:
    """Returns a group number for each bot. Of any two groups, one never won against the other."""
    from scipy.sparse.csgraph import connected_components

    return list(map(int, connected_components(wins > 0, connection="strong")[1]))
