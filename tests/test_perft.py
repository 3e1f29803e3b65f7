"""The counts of `perft.toml`, through the rules and through the engine."""

import tomllib
from functools import reduce

import pytest
from helpers import ROOT, player, position
from whole_moves import whole_moves

from splendor.engine.game import convert
from splendor.rules.deal import Deal, set_up
from splendor.rules.pieces import LETTERS, minus, plus
from splendor.rules.position import Stronghold, face_up
from splendor.rules.variant import Rules

CASES = tomllib.loads((ROOT / "tests/perft.toml").read_text(encoding="utf-8"))


def start(counts, rules=(), players=(), bank=None, **piles):
    fields = {
        name: tuple(ids) if name == "nobles" else tuple(tuple(c or None for c in r) for r in ids)
        for name, ids in piles.items()
    }
    seats = (player(**seat) for seat in players)
    return position(*seats, rules=Rules(**dict(rules)), bank=bank, **fields).state


def expanded_start(counts, expansions, players, strongholds=(), **fields):
    rules = Rules(expansions=expansions)
    deal = Deal(tuple(deck.cards for deck in rules.decks), fields.get("nobles", ()))
    state = set_up(rules, len(players), deal._replace(cities=tuple(fields.get("cities", ()))))
    seats = tuple(owner(**seat) for seat in players)
    taken = {card for seat in seats for card in seat.cards + seat.reserved}
    assert taken.isdisjoint(face_up(state))
    return state._replace(
        players=seats,
        bank=reduce(minus, (seat.tokens for seat in seats), state.bank),
        decks=tuple(tuple(card for card in deck if card not in taken) for deck in state.decks),
        nobles=tuple(state.nobles),
        strongholds=tuple(Stronghold(*each) for each in strongholds),
    )


def owner(cards=(), copies=(), posts=(), **others):
    copied = tuple((card, LETTERS.index(gem)) for card, gem in copies)
    seat = player(**others)._replace(cards=tuple(cards), copies=copied, posts=tuple(posts))
    return seat._replace(bonuses=reduce(plus, map(seat.bonuses_of, cards), seat.bonuses))


def start_of(name):
    return (expanded_start if "expansions" in CASES[name] else start)(**CASES[name])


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
    assert perft(start_of(name), rules_children, len(counts)) == counts


@pytest.mark.parametrize("name", CASES)
def test_the_engine(name):
    counts = CASES[name]["counts"]
    assert perft(convert.pack(start_of(name)), engine_children, len(counts)) == counts
