"""The counts of `perft.toml`, through the rules and through the engine."""

import tomllib

import pytest
from helpers import ROOT, player, position
from whole_moves import whole_moves

from splendor.engine.game import convert
from splendor.rules.variant import Rules

CASES = tomllib.loads((ROOT / "tests/perft.toml").read_text(encoding="utf-8"))


def start(counts, rules=(), players=(), bank=None, **piles):
    fields = {
        name: tuple(ids) if name == "nobles" else tuple(tuple(c or None for c in r) for r in ids)
        for name, ids in piles.items()
    }
    seats = (player(**seat) for seat in players)
    return position(*seats, rules=Rules(**dict(rules)), bank=bank, **fields).state


def rules_children(state):
    return [state.play(move) for move in state.legal_moves()]


def engine_children(packed):
    return [after for _, after in whole_moves(packed)]


def perft(root, children, depth):
    level, counts = [root], []
    for _ in range(depth):
        level = [child for parent in level for child in children(parent)]
        counts.append(len(level))
    return counts


@pytest.mark.parametrize("name", CASES)
def test_the_rules(name):
    counts = CASES[name]["counts"]
    assert perft(start(**CASES[name]), rules_children, len(counts)) == counts


@pytest.mark.parametrize("name", CASES)
def test_the_engine(name):
    counts = CASES[name]["counts"]
    assert perft(convert.pack(start(**CASES[name])), engine_children, len(counts)) == counts
