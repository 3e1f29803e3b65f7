"""Games with expansions that start from a position."""

import random

import pytest
from helpers import SAMPLES

from splendor import Game, IllegalMove, RecordError, dumps, loads, parse_move
from splendor.records import tree
from splendor.records.from_position import following
from splendor.records.from_position.draws import NO_CARD, steps_with_draws
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.history import check_history
from splendor.records.from_position.setup import Setup
from splendor.records.from_position.shuffled import ShuffledGame
from splendor.records.parser import parse_strict
from splendor.rules.pieces import CARDS
from splendor.rules.variant import EXPANSIONS
from splendor.server.practice.play_on import reshuffled

SAMPLE = (SAMPLES / "position-expansions.splendor").read_text(encoding="utf-8")
START = SAMPLE.partition("\n\n")[0] + "\n"


def played(game, seed, steps=400):
    """Plays on at random. It favours purchases, and blind reserves with trading post 4."""
    rng = random.Random(seed)
    while (moves := game.legal_moves()) and game.step_count < steps:
        looks = 4 in game.state.player.posts and rng.random() < 0.5
        starts = ("reserve deck", "reserve orient") if looks else "buy"
        game.play(rng.choice([move for move in moves if str(move).startswith(starts)] or moves))
    return game


def as_entered(state):
    """Returns what a person would enter: of the bought cards, only the Orient's."""
    setup = Setup.of(state)
    players = (p._replace(cards=tuple(c for c in p.cards if c not in CARDS)) for p in setup.players)
    return setup._replace(players=tuple(players))


@pytest.fixture(scope="module")
def real():
    return played(Game(3, seed=5, expansions=EXPANSIONS), 5)


def test_the_sample_round_trips_with_several_draws_in_one_step():
    game = loads(SAMPLE)
    assert dumps(game) == SAMPLE
    assert (game.state.market[0], game.state.market[4]) == ((2, 12, 28, 23), (107, 103))
    assert game.state.players[1].reserved[-1] == 50 and game.state.decks[1][-1] == 61
    assert [turn.steps[-1].drawn for turn in tree.turns(game)] == [(12, 107), None]
    assert 96 not in following.possible_cards(game, 4)
    assert dumps(loads(SAMPLE.upper().replace("ANN", "Ann").replace("BEN", "Ben"))) == SAMPLE


def test_a_position_at_any_step_is_saved_and_goes_on_alike(real):
    kinds = {}
    for at, (state, _, _) in enumerate(real.steps()):
        kinds[state.step, "conquest" in state.pending, state.pair is None] = at, state
    assert {"copy", "free", "stronghold", "gem", "keep", "return"} <= {step for step, *_ in kinds}
    for at, state in kinds.values():
        game = Game.from_position(state, real.names)
        for move in real.history[at : at + 12]:
            game.play(move)
        tree.add_variation(game, state.turn + 1, state.legal_moves()[-1:])
        again = parse_strict(text := dumps(game))
        assert dumps(again) == dumps(loads(text)) == text
        for (before, move, _), (known, same, _) in zip(game.steps(), again.steps(), strict=True):
            assert (known.view(0), same) == (before.view(0), move)


def test_a_game_is_followed_from_its_middle_without_its_base_cards(real):
    starts = [at for at, (state, _, _) in enumerate(real.steps()) if state.step == "action"]
    first = starts[len(starts) // 2]
    start = next(real.steps(first))[0]
    game, whole = PositionGame(as_entered(start), real.names), Game.from_position(start, "ABC")
    for move in real.history[first:]:
        whole.play(move)
    for move, drawn in steps_with_draws(whole):
        game.play_drawing(move, drawn or NO_CARD)
    for end in (game.state, loads(dumps(game)).state):
        assert (end.market, end.winners) == (real.state.market, real.winners)
        for player, same in zip(end.players, real.state.players):
            assert player._replace(cards=same.cards) == same


def test_no_position_of_a_real_game_is_refused(real):
    for state in [state for state, _, _ in real.steps() if state.step == "action"][::3]:
        check_history(PositionGame(as_entered(state), real.names).setup, real.names)


@pytest.mark.parametrize("seed", range(2))
def test_a_game_played_on_keeps_every_card_and_opens_again(seed):
    game = played(ShuffledGame(loads(SAMPLE), seed), seed)
    again = loads(dumps(game))
    assert dumps(again) == dumps(game) and again.winners == game.winners
    for before, move, _ in again.steps():
        assert move in before.legal_moves()
    state = again.state
    held = [card for player in state.players for card in player.cards + player.reserved]
    cards = [card for cards in (*state.market, *state.decks, held) for card in cards if card]
    assert len(cards) == len(set(cards))


def test_the_cards_of_post_four_may_stay_unseen_and_be_named_later():
    game = loads(SAMPLE.replace(", draw 61 50, keep 50", ""))
    assert [str(move) for move in game.known_view(1).legal_moves()] == ["keep -2"]
    game.play_drawing(parse_move("keep -2"), None)
    assert dumps(game).endswith("28. reserve deck2, keep -2\n")
    game = loads(dumps(game))
    assert game.known_view(1).players[1].reserved == (-5, -2)
    game.name_reserve(1, 1, 50)
    assert dumps(game).endswith("28. reserve deck2, draw 50, keep 50\n")
    assert loads(dumps(game)).known_view(1).players[1].reserved == (-5, 50)


def test_an_unknown_card_that_is_given_up_becomes_known_and_stays_out_of_the_game():
    white = next(id for id, card in CARDS.items() if card.bonus == 0 and card.points == 1)
    game = loads(f"{START}27. buy 113 discard {white} 101, place 2, draw 114")
    assert f"cards {white} 101 91 as U" in dumps(game) and game.state.players[0].points == 3
    assert white not in following.possible_cards(game, 1) + list(game.state.decks[0])
    assert loads(dumps(game)).known == game.known


def test_a_correction_reaches_strongholds_draws_and_cities():
    game = loads(SAMPLE)
    following.correct_card(game, 49, 51)
    following.correct_card(game, 107, 108)
    following.correct_city(game, 6, 5)
    expected = SAMPLE.replace("49", "51").replace("107", "108").replace("1 6 13", "1 5 13")
    assert dumps(game) == expected
    with pytest.raises(IllegalMove, match="only to another Orient card"):
        following.correct_card(game, 108, 52)


@pytest.mark.parametrize("is_dealt", [True, False])
def test_a_reshuffle_changes_only_what_the_player_has_not_seen(real, is_dealt):
    looks = [at for at, (state, _, _) in enumerate(real.steps()) if state.step == "keep"]
    game = Game.from_position(next(real.steps())[0], real.names)
    game = Game.from_deal(real.rules, real.names, real.deal) if is_dealt else game
    for move in real.history[: looks[-1]]:
        game.play(move)
    game, seat = loads(dumps(game)), game.state.mover
    other = reshuffled(game, seat, random.Random(1))
    other = other if is_dealt else ShuffledGame(other, 1)
    assert other.view(seat) == game.view(seat) and other.state.decks != game.state.decks
    assert loads(dumps(other)).view(seat) == game.view(seat)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (" strongholds\n", "\n", "'strongholds', which is not in play"),
        (" orient ", " ", "'orient', which is not in play"),
        ("Position: orient row 3 shows 113 118\n", "", "states Orient row 3"),
        ("shows 92 97", "shows 92 3", "level 1 Orient row has 2 places"),
        ("shows 92 97", "shows 92 -", "7 cards of it are not accounted for"),
        ("shows 92 97", "shows 92 ?", "states the step of the turn"),
        ("holds 96", "holds 97", "in two places"),
        ("holds 96", "holds 5", "only gold cards can be in the box"),
        ("cards 101", "cards 114 101", "4 points or more"),
        ("has 1 point, tokens UK, bonuses GRKKK", "has 3 points, bonuses GKKK, cards 111", "2 sap"),
        ("91 as U", "91", "its gem must be given"),
        ("101 91", "101 as W 91", "is no copy card"),
        ("91 as U", "91 as G", "give 1 emerald more"),
        ("bonuses WWWUU", "bonuses WWWU", "which is no copy"),
        ("posts 2", "posts 2 4", "trading post 4 without 3 onyx"),
        ("posts 2", "posts 6", "numbered 1 to 5"),
        ("strongholds 49", "strongholds 106", "Ann and Ben cannot have strongholds on the same"),
        ("strongholds 49", "strongholds 50", "not face up"),
        ("strongholds 49", "strongholds 49 49 2 2", "only 3 strongholds"),
        ("has 1 point", "has 17 points", "Ben met Krakow"),
        ("Position: box", "Position: step gem\nPosition: box", "cannot be at the step 'gem'"),
        ("copy W", "copy W, draw 107", "draws no card yet"),
        ("draw 12 107", "draw 12", "must be named"),
        ("draw 12 107", "draw 12 none", "level 2 Orient deck cannot be empty yet"),
        ("draw 12 107", "draw 12 106", "not in the level 2 Orient deck"),
        ("draw 12 107", "draw 12 107 13", "only 2 cards"),
        ("draw 61 50", "draw 61 61", "not in deck 2"),
    ],
)
def test_the_impossible_is_refused(old, new, reason):
    with pytest.raises(RecordError, match=reason):
        parse_strict(SAMPLE.replace("1 6 13", "1 5 13").replace(old, new, 1))
