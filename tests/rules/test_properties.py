"""What holds throughout seeded random games, in every mode."""

import json
import random
from itertools import chain

import pytest
from helpers import MODES, random_game

from splendor import CARDS, NOBLES, IllegalMove, View, dumps, loads
from splendor.rules import facts
from splendor.rules.moves import Box
from splendor.rules.notation import parse_move
from splendor.rules.pieces import minus, plus


def mode_name(mode):
    rules, players = mode
    return f"{rules.solo or players}-{rules.goal}-{rules.target}-{rules.takes}"


pytestmark = pytest.mark.parametrize("mode", MODES, ids=mode_name)


def every(gap, games):
    """Yields the game at some of its steps, and always at its end."""
    return (game for game in games if game.step_count % gap == 0 or game.over)


def random_move(rng):
    letters = "".join(rng.choices("WUGRKY", k=rng.randint(1, 3)))
    card = rng.randint(1, 90)
    return rng.choice(
        [
            *(f"take {letters}", f"return {letters}", f"box {letters[0]}", "pass"),
            *(f"reserve {card}", f"buy {card}", f"buy {card} pay {letters}"),
            *(f"reserve deck{rng.randint(1, 3)}", f"noble {rng.randint(1, 10)}"),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_pieces_are_conserved_and_only_the_end_has_no_moves(mode, seed):
    rules, players = mode
    for game in random_game(mode, seed):
        state = game.state
        boxed = [move.colour for move in game.history if isinstance(move, Box)]
        piles = [state.bank, *(player.tokens for player in state.players)]
        totals = [sum(pile) + boxed.count(colour) for colour, pile in enumerate(zip(*piles))]
        assert totals == [rules.gems_per_colour(players)] * 5 + [5]
        assert min(chain(*piles)) >= 0
        owned = [player.cards + player.reserved for player in state.players]
        assert sorted(filter(None, chain(*state.market, *state.decks, *owned))) == list(CARDS)
        nobles = chain(state.nobles, *(player.nobles for player in state.players))
        assert sorted(nobles) == sorted(game.deal.nobles)
        for player in state.players:
            scored = [*map(CARDS.get, player.cards), *map(NOBLES.get, player.nobles)]
            assert player.points == sum(piece.points for piece in scored)
            assert len(player.reserved) == len(player.blind) <= 3
            assert sum(player.tokens) <= 10 or state.step == "return"
        assert bool(game.legal_moves()) != game.over
    assert game.over


def test_the_facts_of_a_move_account_for_all_that_it_changed(mode):
    *_, game = random_game(mode, 2)
    for step, (before, _, after) in enumerate(game.steps()):
        me, decks = before.player, [*before.decks]
        tokens, cards, hand, nobles = me.tokens, [*me.cards], [*me.reserved], [*me.nobles]
        for fact in game.facts(step):
            match fact:
                case facts.Took(taken):
                    tokens = plus(tokens, taken)
                case facts.Returned(given):
                    tokens = minus(tokens, given)
                case facts.Bought(card, paid):
                    tokens, hand = minus(tokens, paid), [held for held in hand if held != card]
                    cards.append(card)
                case facts.Reserved(card, got_gold=gold):
                    tokens = plus(tokens, (0, 0, 0, 0, 0, gold))
                    hand.append(card)
                case facts.Drew(deck, card):
                    assert decks[deck - 1][0] == card
                    decks[deck - 1] = decks[deck - 1][1:]
                case facts.NobleCame(noble):
                    nobles.append(noble)
                case facts.Boxed(colour) if not any(before.bank):
                    tokens = minus(tokens, [colour == each for each in range(6)])
        now = after.players[before.mover]
        assert (tokens, decks) == (now.tokens, [*after.decks])
        assert (cards, hand, nobles) == ([*now.cards], [*now.reserved], [*now.nobles])


def test_every_listed_move_reads_back_and_plays(mode):
    for game in every(3, random_game(mode, 3)):
        state, moves = game.state, game.legal_moves()
        assert [parse_move(str(move)) for move in moves] == moves == state.legal_moves()
        assert len({state.play(move) for move in moves} - {state}) == len(moves)


def test_a_refused_move_changes_nothing(mode):
    rng = random.Random(4)
    for game in every(3, random_game(mode, 4)):
        before = game.state, game.history, game.legal_moves()
        for text in [random_move(rng) for _ in range(8)]:
            try:
                move = game.play(text)
            except IllegalMove:
                assert parse_move(text) not in before[2]
            else:
                assert move in before[2]
                assert game.state == before[0].play(text)
                game.undo()
            assert (game.state, game.history, game.legal_moves()) == before


def test_records_round_trip_at_any_step(mode):
    for game in every(17, random_game(mode, 5)):
        again = loads(dumps(game))
        assert (again.state, again.history) == (game.state, game.history)


def test_a_view_ignores_unseen_cards(mode):
    rng = random.Random(6)
    for game in every(3, random_game(mode, 6)):
        seat = rng.choice([None, *range(mode[1])])
        view = game.view(seat)
        assert View.from_json(json.loads(json.dumps(view.to_json()))) == view
        guess = view.sample(rng)
        assert guess.view(seat) == view
        hands = [player.cards + player.reserved for player in guess.players]
        assert sorted(filter(None, chain(*guess.market, *guess.decks, *hands))) == list(CARDS)
        if seat == game.to_move:
            assert view.legal_moves() == guess.legal_moves() == game.legal_moves()
