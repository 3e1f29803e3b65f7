"""Positions and games for tests."""

import json
import math
import os
import random
from pathlib import Path

import pytest

from splendor import CARDS, Game, load
from splendor.rules.deal import shuffle_deal
from splendor.rules.pieces import LETTERS, tokens_of
from splendor.rules.position import Player
from splendor.rules.variant import GOALS, SOLO_LEVELS, TAKES, Rules

SAMPLES = Path(__file__).parent / "samples"
ROOT = Path(__file__).parent.parent

MODES = [
    *((Rules(takes=t, target=n), p) for p in (2, 3, 4) for t, n in zip(TAKES, (15, 21))),
    *((Rules(level, goal), 1) for level in SOLO_LEVELS for goal in GOALS),
    (Rules("easy", "both", target=3, takes="up-to-three"), 1),
    (Rules("easy", "points", target=4), 1),
]


def tokens(letters):
    return tokens_of(LETTERS.index(letter) for letter in letters)


def player(held="", bonuses="", reserved=(), points=0, cards=0):
    return Player(
        tokens=tokens(held),
        bonuses=tokens(bonuses)[:5],
        reserved=tuple(reserved),
        blind=(False,) * len(reserved),
        points=points,
        cards=tuple(CARDS)[:cards],
    )


def position(*players, rules=None, bank=None, **fields):
    """Returns a game in a made-up position. The market is 1-4, 41-44 and 71-74."""
    rules = rules or Rules()
    players = (*players, *[player()] * ((1 if rules.solo else 2) - len(players)))
    deal = shuffle_deal(len(players), 0)
    deal = deal._replace(decks=tuple(tuple(sorted(deck)) for deck in deal.decks))
    game = Game.from_deal(rules, ["Ann", "Ben", "Cy", "Di"][: len(players)], deal)
    if bank is not None:
        fields["bank"] = tokens(bank)
    game._states[0] = game.state._replace(players=players, **fields)
    game._enter(game._states[0])
    return game


def legal(game, prefix=""):
    return sorted(str(move) for move in game.legal_moves() if str(move).startswith(prefix))


def random_game(mode, seed):
    """Yields one game at each of its steps. Purchases are favoured, so that it ends soon."""
    rules, players = mode
    rng = random.Random(seed)
    game = Game.from_deal(rules, "ABCD"[:players], shuffle_deal(players, seed, rules))
    yield game
    while (moves := game.legal_moves()) and game.state.turn < 400:
        buys = [move for move in moves if str(move).startswith("buy")]
        game.play(rng.choice(buys if buys and rng.random() < 0.6 else moves))
        yield game


def cases():
    path = os.environ.get("SPLENDOR_CASES")
    if not path:
        return [pytest.param(None, marks=pytest.mark.skip("SPLENDOR_CASES names no file of games"))]
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def saved(home):
    """Returns the one game that the terminal has saved in this home folder."""
    [path] = (home / "games").glob("*")
    return load(path)


def assert_subset(expected, actual):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_subset(value, actual[key])
    elif isinstance(expected, list):
        for pair in zip(expected, actual, strict=True):
            assert_subset(*pair)
    elif isinstance(expected, float):  # Versions of SQLite write JSON with 15 or 17 digits.
        assert math.isclose(actual, expected, rel_tol=1e-14)
    else:
        assert actual == expected


def review_step(state, move, ids=False):
    """Returns the review of a game that has only this move."""
    from splendor.analysis.reviews.steps import review_steps

    game = Game.from_position(state, ["Ann", "Ben", "Cy", "Di"][: len(state.players)])
    game.play(move)
    return next(review_steps(game, ids=ids))


def reviewing_with(monkeypatch, review_move):
    """Puts a stand-in for the search in the reviewer's place."""

    def review_steps(game, first):
        return (review_move(before, move) for before, move, _ in game.steps(first))

    monkeypatch.setattr("splendor.analysis.reviews.steps.review_steps", review_steps)


def with_on_top(state, card):
    """Returns the same position, with this face-down card on top of its deck."""
    decks = (sorted(deck, key=lambda other: other != card) for deck in state.decks)
    return state._replace(decks=tuple(map(tuple, decks)))
