"""Wins solo games by looking at the decks, and deals games that are proven winnable."""

import math
from collections.abc import Callable
from operator import index
from typing import Any

from splendor.rules.game import Game
from splendor.rules.variant import Rules
from splendor.solo.challenge import Challenge

SECONDS = 10


def solve(game: Game, *, seconds: float = SECONDS, shortest: bool = False) -> Game | None:
    """Returns a copy of a solo game continued to a win, or None if no win is found in time."""
    return solved(game, seconds, shortest)[0]


def solved(
    game: Game, seconds: float, shortest: bool, progress: Callable[[int], object] = id
) -> tuple[Game | None, bool]:
    """Returns what `solve` returns, and whether it is proven that there is no win."""
    if not 0 < seconds < math.inf:
        raise ValueError(f"the time limit must be above 0 seconds, not {seconds}")
    if not game.rules.solo:
        raise ValueError(f"this is a game for {len(game.names)}; only solo games can be solved")
    if game.starts_from_position:
        raise ValueError("this game starts from a position, so the solver has no decks to look at")
    from splendor.solo import solver

    game = game.copy()
    if game.termination:
        game.undo()  # A resigned game may still have had a win in it.
    line, impossible = solver.solve(game.state, seconds, shortest=shortest, progress=progress)
    for move in line or ():
        game.play(move)
        game.assisted.add("solver")
    return None if line is None else game, impossible


def winnable_game(
    level: str = "easy",
    goal: str = "points",
    *,
    seed: int | None = None,
    name: str = "Solo",
    **house_rules: Any,
) -> Game:
    """Returns a solo game with no moves yet, whose deal is proven winnable."""
    rules = Rules.from_keywords(solo=level, goal=goal, **house_rules)
    return winnable_challenge(rules, seed).new_game(name)


def winnable_challenge(rules: Rules, seed: int | None) -> Challenge:
    from splendor.solo.deals import winnable_deal

    return Challenge(rules, *winnable_deal(rules, None if seed is None else index(seed)))
