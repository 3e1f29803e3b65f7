"""Compares the proof search with brute force. SPLENDOR_AGREEMENT multiplies the positions."""

import os
from itertools import count, islice
from random import Random

import pytest
from brute_force import winning_first_moves
from helpers import player, position

from splendor import NOBLES, Game
from splendor.analysis.forced_wins import forced_win, forced_win_with
from splendor.analysis.puzzles.collection import shipped
from splendor.engine.proof.prover import Prover
from splendor.rules.pieces import CARDS_BY_LEVEL, tokens_of
from splendor.rules.position import Player
from splendor.rules.variant import GOALS, TAKES, Rules

TIMES = int(os.environ.get("SPLENDOR_AGREEMENT", "1"))
PLENTY = 10**6


def small_ending(players, seed):
    """Returns a random position near the end, with so few pieces that brute force is quick."""
    rng = Random(seed)
    rules = Rules(takes=TAKES[rng.random() < 0.2], extra_nobles=players > 1)
    if players == 1:
        rules = Rules("hard", rng.choice(GOALS), takes=rules.takes)
    piles = [rng.sample(cards, len(cards)) for cards in CARDS_BY_LEVEL]
    full, mover = rng.randrange(3), rng.randrange(players)
    market, decks = [], []
    for row, pile in enumerate(piles):
        shown = 4 if row == full else rng.randrange(2)
        market.append(tuple(pile.pop() if slot < shown else None for slot in range(4)))
        decks.append(tuple(pile.pop() for _ in range(rng.randrange(4) * (row == full))))
    seats = []
    for seat in range(players):
        hand = [rng.choice(piles).pop() for _ in range(rng.choice((1, 2, 3, 3)))]
        bonuses = rng.choices((6, 7, 7) if rules.needs_bonuses else (1, 2, 2, 3, 4), k=5)
        seats.append(
            Player(
                tokens=tokens_of(rng.choices(range(6), k=rng.choice((0, 2, 4, 6, 9, 10)))),
                bonuses=tuple(bonuses),
                reserved=tuple(hand),
                blind=tuple(place == 0 and rng.random() < 0.3 for place in range(len(hand))),
                points=rng.randint(7, 14) if seat == mover else rng.randint(3, 14),
            )
        )
    # All other cards count as bought, so they are not unseen. Every seat has the same surplus.
    sold = tuple(card for pile in piles for card in pile)
    seats = [seat._replace(cards=sold + sold[: sum(seat.bonuses)]) for seat in seats]
    return Game(players + (players == 1), seed=0).state._replace(
        rules=rules,
        players=tuple(seats),
        turn=20 * players + mover,
        bank=tokens_of(rng.choices(range(6), k=rng.randrange(6))),
        market=tuple(market),
        decks=tuple(decks),
        nobles=tuple(rng.sample(sorted(NOBLES)[:10], rng.randrange(4))),
    )


def endings(players, first_seed):
    """Yields small endings, some of them in the middle of a turn."""
    for seed in count(first_seed):
        state = small_ending(players, seed)
        then = state.play(Random(seed).choice(state.legal_moves()))
        yield then if then.turn == state.turn and seed % 2 else state


def proven(root, turns):
    moves = root.legal_moves()
    prover = Prover(root, PLENTY)
    found = set(prover.winning_moves(turns, moves))
    assert prover.nodes_left > 0
    return [move for move in moves if move in found]


@pytest.mark.parametrize(
    ("players", "turns", "positions"),
    [(1, 1, 10), (1, 2, 12), (1, 3, 3), (2, 1, 30), (2, 2, 12), (3, 1, 12), (3, 2, 2), (4, 1, 8)],
)
def test_with_known_decks_it_agrees_with_brute_force(players, turns, positions):
    wins = 0
    for state in islice(endings(players, 0), positions * TIMES):
        expected = winning_first_moves(state, turns, any_draw=False)
        assert proven(state, turns) == expected, state
        wins += bool(expected)
    assert wins


@pytest.mark.parametrize(
    ("players", "turns", "wins"),
    [(1, 3, 3), (2, 1, 12), (2, 2, 6), (3, 1, 6), (3, 2, 1), (4, 1, 3)],
)
def test_a_proof_holds_whatever_is_hidden(players, turns, wins):
    views = (state.view(state.mover) for state in endings(players, 10_000))
    won = (view for view in views if proven(view, turns) and not proven(view, turns - 1))
    for number, view in enumerate(islice(won, wins * TIMES)):
        rng = Random(number)
        moves = [rng.choice(proven(view, turns))]
        for guess in {view.sample(rng) for _ in range(2)}:
            assert winning_first_moves(guess, turns, among=moves) == moves, guess


def wins_in(game):
    win = forced_win(game.view(game.to_move))
    return win and (win.turns, *map(str, win.moves))


def test_a_blind_reserve_could_be_any_unseen_card():
    me = player("RRRRR", reserved=[45], bonuses="KKK", points=13)
    rival = player("WWWWWW", reserved=[70], points=13)  # Card 46 would give the rival 16 points.
    assert wins_in(position(me, rival)) == (1, "buy 45")
    assert wins_in(position(me, rival._replace(blind=(True,)))) is None


@pytest.mark.parametrize(("rivals_cards", "wins"), [("WW", True), ("W", False), ("", False)])
def test_a_tie_on_points_needs_fewer_cards(rivals_cards, wins):
    rival = player(bonuses=rivals_cards, points=15)
    game = position(rival, player("RRRRR", points=13), turn=1)
    assert wins_in(game) == ((1, "buy 43") if wins else None)


def test_a_rival_cannot_buy_the_same_unseen_card_twice():
    assert wins_in(shipped()["a267b003"].game()) == (2, "buy 68")


def test_the_shortest_win_is_found_and_a_slower_move_takes_longer():
    view = position(player("RRRRR", points=13), rules=Rules("easy", "points")).view(0)
    assert forced_win(view).turns == 1
    assert forced_win_with(view, view.legal_moves()[0]).turns == 2


def test_too_little_effort_proves_nothing():
    game = next(p for p in shipped().values() if p.turns == 3 and not p.solo).game()
    view = game.view(game.to_move)
    assert forced_win(view).turns == 3
    assert forced_win(view, effort=50) is None
    assert Prover(view, 50).wins(3) is None
    assert forced_win(Game(seed=0).view(0)) is None
