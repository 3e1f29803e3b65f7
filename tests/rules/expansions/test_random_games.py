"""What holds throughout seeded random games, with every combination of expansions."""

import json
import random
from collections import Counter
from itertools import chain, combinations

import pytest
from expansion_positions import ALL

from splendor import ALL_CARDS, Game, IllegalMove, View, dumps, loads, parse_move
from splendor.records.parser import parse_strict
from splendor.rules.facts import Bought
from splendor.rules.variant import EXPANSIONS

COMBINATIONS = [" ".join(each) for count in range(5) for each in combinations(EXPANSIONS, count)]


def random_game(expansions, players, seed):
    """Yields one game at each step. It favours purchases, and blind reserves with post 4."""
    rng = random.Random(seed)
    game = Game(players, seed=seed, expansions=expansions, extra_nobles=bool(seed % 2))
    yield game
    while moves := game.legal_moves():
        looks = 4 in game.state.player.posts and rng.random() < 0.4
        liked = [move for move in moves if move.kind == ("reserve_blind" if looks else "buy")]
        own = {each.card for each in game.state.strongholds if each.seat == game.to_move}
        liked = liked or [move for move in moves if move.kind == "place" and move.card in own]
        liked = liked or [move for move in moves if move.kind == "take"]
        game.play(rng.choice(liked if liked and rng.random() < 0.85 else moves))
        yield game


def check_pieces(state, boxed):
    piles = [state.bank, *(player.tokens for player in state.players)]
    assert tuple(map(sum, zip(*piles))) == state.rules.bank(len(state.players))
    assert min(chain(*piles)) >= 0
    held = [player.cards + player.reserved for player in state.players]
    cards = filter(None, chain(*state.market, *state.decks, *held, state.offered, boxed))
    assert sorted(cards) == [card for deck in state.rules.decks for card in deck.cards]
    towers = Counter()
    for card, seat, count in state.strongholds:
        assert count > 0 and card in chain(*state.market)
        towers[seat] += count
    assert max(towers.values(), default=0) <= 3
    assert len({each.card for each in state.strongholds}) == len(state.strongholds)
    for seat, player in enumerate(state.players):
        points = sum(ALL_CARDS[card].points for card in player.cards) + 3 * len(player.nobles)
        assert player.points == points + len(player.posts) * (5 in player.posts)
        is_in_mid_turn = seat == state.to_move and state.step != "action"
        assert len(player.reserved) <= 3 and (sum(player.tokens) <= 10 or is_in_mid_turn)


def check_view(game, seat, boxed, rng):
    state, view = game.state, game.view(seat)
    data = json.loads(json.dumps(view.to_json()))
    assert View.from_json(data) == view
    hidden = {*chain(*state.decks), *(state.offered if seat != state.mover else ())}
    for other in (player for place, player in enumerate(state.players) if place != seat):
        hidden.update(card for card, is_blind in zip(other.reserved, other.blind) if is_blind)
    assert set(chain(*view.unseen())) == hidden
    guess = view.sample(rng)
    check_pieces(guess, boxed)
    assert guess.view(seat).to_json() == data  # So the view tells nothing of the hidden cards.
    if seat == game.to_move:
        assert view.legal_moves() == guess.legal_moves() == game.legal_moves()


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("expansions", COMBINATIONS)
def test_pieces_are_conserved_views_hide_and_records_round_trip(expansions, players):
    seed = 10 * COMBINATIONS.index(expansions) + players
    rng, boxed = random.Random(seed), []
    for game in random_game(expansions, players, seed):
        facts = game.facts() if game.step_count else ()
        boxed += [card for fact in facts if isinstance(fact, Bought) for card in fact.discarded]
        check_pieces(game.state, boxed)
        if game.state.step == "keep":
            for seat in (None, *range(players)):
                check_view(game, seat, boxed, rng)
        elif game.step_count % 9 == 0:
            check_view(game, rng.choice([None, *range(players)]), boxed, rng)
        assert game.state.turn < 1000
    assert game.over
    text = dumps(game)
    again = (loads if players == 2 else parse_strict)(text)
    assert (again.state, again.history, dumps(again)) == (game.state, game.history, text)


def near_moves(game, rng):
    """Returns moves of every kind, mostly with cards that the mover can see."""
    state = game.state
    near = [*filter(None, chain(*state.market)), *state.player.reserved, rng.randint(1, 120)]
    one, other = rng.choices(near + [each.card for each in state.strongholds] * 3, k=2)
    given = " ".join(map(str, rng.choices([*state.player.cards, 96], k=rng.randint(1, 3))))
    letters = "".join(rng.choices("WUGRKY", k=rng.randint(1, 3)))
    return [
        *(f"{verb} {one}" for verb in ("buy", "reserve", "free", "place", "remove", "keep")),
        *(f"buy {one} pay {letters}", f"buy {one} discard {given}", f"move {one} {other}"),
        *(f"buy {other} pay {letters} discard {given}", f"reserve orient{rng.randint(1, 3)}"),
        *(f"{verb} {letters[0]}" for verb in ("copy", "gem", "box")),
        *(f"take {letters}", f"return {letters}", f"post {rng.randint(1, 5)}", "noble 1"),
        *("pass", "decline"),
    ]


def test_every_legal_move_reads_back_and_any_other_is_refused_with_its_rule():
    rng, steps = random.Random(1), set()
    for game in chain(random_game(ALL, 2, 1), random_game("posts orient strongholds", 3, 2)):
        state, moves = game.state, game.legal_moves()
        if state.step in steps and game.step_count % 4:
            continue
        steps.add(state.step)
        assert [parse_move(str(move)) for move in moves] == moves
        assert [parse_move(str(move), state).canonical(state) for move in moves] == moves
        for text in near_moves(game, rng):
            try:
                state.play(text)
            except IllegalMove as error:
                assert str(error) and error.message.code != "rules.not_now", (text, state.step)
    assert steps >= {"keep", "copy", "free", "stronghold", "gem", "conquest"}
