"""Returns, nobles, the end of the game and solo play."""

from random import Random

import pytest
from helpers import legal, player, position, tokens

from splendor import View
from splendor.display.log import verdict
from splendor.rules.variant import Rules

HAND = (88, 89, 90)
ONE_WHITE_SHORT = "W" * 6 + "UGRK" * 7


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def solo(me, goal="points", **fields):
    return position(me, rules=Rules("hard", goal), **{"nobles": (), **fields})


def test_ten_tokens_may_be_kept():
    assert played(position(player("WWWWUUU")), "take GRK").to_move == 1


def test_the_whole_excess_is_returned_in_one_move_and_may_be_just_taken():
    game = played(position(player("WWWWWUUUUU"), bank="RRRR"), "take RR")
    assert legal(game) == [f"return {pair}" for pair in ("RR", "UR", "UU", "WR", "WU", "WW")]
    game.play("return WR")
    assert (game.state.players[0].tokens, game.state.bank) == (tokens("WWWWUUUUUR"), tokens("WRRR"))


def test_gold_counts_toward_the_limit_and_may_be_returned():
    game = played(position(player("WWWWWWYYYY")), "reserve 1")
    assert legal(game) == ["return W", "return Y"]


@pytest.mark.parametrize("move", ["take WUG", "reserve 1", "buy 2"])
def test_a_lone_noble_comes_by_itself_after_any_action(move):
    game = played(position(player("", "WWWWUUUU"), nobles=(1, 2)), move)
    me = game.state.players[0]
    assert (me.nobles, me.points, game.state.nobles, game.to_move) == ((1,), 3, (2,), 1)
    assert min(me.bonuses[:2]) == 4


def test_a_noble_comes_after_a_pass():
    game = played(position(player("", "WWWWKKKK", HAND), nobles=(5,), bank=""), "pass")
    assert game.state.players[0].nobles == (5,)


def test_tokens_do_not_attract_nobles():
    game = played(position(player("U", "WWWWUUU"), nobles=(1,)), "take WUG")
    assert game.state.nobles == (1,)


def test_one_noble_visits_a_turn_and_the_player_chooses():
    game = played(position(player("", "WWWWUUUUGGG"), nobles=(1, 3, 6)), "take WUG")
    assert legal(game) == ["noble 1", "noble 6"]
    assert played(game, "noble 6").state.players[0].nobles == (6,)
    assert played(game, "take WUG", "take WUG").state.players[0].nobles == (6, 1)


def test_the_steps_come_in_order():
    game = solo(player("RRRRKKKKYY", "WWWWUUUUGGG"), nobles=(1, 6))
    moves = ["take WUG", "return RRR", "noble 1", "box W"]
    assert [played(game, move).state.step for move in moves] == ["return", "noble", "box", "action"]
    assert game.state.turn == 1


def test_a_queue_other_than_the_usual_one_survives_a_view_and_is_followed():
    start = solo(player("WWWWWUUUUUY"), bank="K", step="box", pending=("return",)).view(0)
    state = View.from_json(start.to_json()).sample(Random(0)).play("box K")
    assert (state.step, state.turn) == ("return", 0)


def test_the_last_round_is_finished_and_can_change_the_winner():
    game = position(player(points=15), player(), player("RRRRR", points=14))
    assert not played(game, "take WUG", "take WUG").over
    assert played(game, "buy 43").winners == (2,)
    assert (game.over, game.to_move, game.legal_moves()) == (True, None, [])


def test_the_last_seat_ends_the_game_at_once():
    game = played(position(player(), player("RRRRR", points=13), turn=1), "buy 43")
    assert (game.winners, game.state.turn) == ((1,), 2)


@pytest.mark.parametrize(
    ("points", "cards", "winners", "told"),
    [
        ([16, 15, 3], [12, 10, 4], (0,), "The win goes to Ann, with 16 points."),
        ([15, 15, 3], [12, 10, 4], (1,), "goes to Ben, who bought fewer cards: 10 against 12."),
        ([15, 15, 15], [10, 11, 10], (0, 2), "Ann and Cy share the win"),
    ],
)
def test_most_points_then_fewest_cards_then_a_shared_win(points, cards, winners, told):
    players = [player(points=p, cards=c) for p, c in zip(points, cards)]
    game = played(position(*players, turn=2), "take WUG")
    assert game.winners == winners
    assert told in str(verdict(game))


def test_a_round_of_passes_ends_the_game_in_mid_round():
    stuck = player(reserved=HAND, points=2), player(reserved=(85, 86, 87), points=1)
    game = played(position(*stuck, bank="", turn=1), "pass")
    assert (game.over, game.state.passes) == (False, 1)
    assert played(game, "pass").winners == (0,)
    assert str(verdict(game)).startswith("Nobody could move.")


@pytest.mark.parametrize("move", ["take WUG", "reserve 1", "reserve deck1", "buy 2"])
def test_any_action_breaks_a_run_of_passes(move):
    assert played(position(player("UUU"), passes=1), move).state.passes == 0


@pytest.mark.parametrize(("points", "over"), [(20, False), (21, True)])
def test_another_target(points, over):
    game = position(player(points=points), rules=Rules(target=21), turn=1)
    assert played(game, "take WUG").over is over


def test_the_boxed_token_comes_from_the_bank_and_may_be_gold():
    game = played(solo(player(), bank="WUGKY"), "take WUG")
    assert legal(game) == ["box K", "box Y"]
    assert played(game, "box Y").state.bank == tokens("K")


def test_with_the_bank_empty_the_player_boxes_one_of_their_own():
    game = played(solo(player("Y"), bank="W"), "take W")
    assert legal(game) == ["box W", "box Y"]
    assert played(game, "box W").state.players[0].tokens == tokens("Y")


def test_a_forced_pass_boxes_a_token_and_solo_play_goes_on():
    game = played(solo(player("WW", reserved=HAND), bank=""), "pass")
    assert legal(game) == ["box W"]
    assert not played(game, "box W").over


@pytest.mark.parametrize("goal", ["points", "both"])
def test_boxing_the_last_token_short_of_the_target_loses(goal):
    game = played(solo(player(points=14), goal, bank="W"), "take W", "box W")
    assert (game.over, game.winners) == (True, ())
    assert str(verdict(game)) == "Lost: the last token was boxed at 14 of 15 points."


def test_a_noble_wins_on_the_last_token_and_nothing_is_boxed():
    game = played(solo(player("", "WWWWUUUU", points=12), bank="W", nobles=(1,)), "take W")
    assert (game.winners, game.state.turn, game.state.players[0].tokens) == ((0,), 1, tokens("W"))


@pytest.mark.parametrize(
    ("goal", "points", "bonuses", "won"),
    [
        ("points", 15, "UUU", True),
        ("points", 14, ONE_WHITE_SHORT, False),
        ("cards", 0, ONE_WHITE_SHORT, True),
        ("cards", 15, ONE_WHITE_SHORT[:-1], False),
        ("both", 14, ONE_WHITE_SHORT, False),
        ("both", 15, "UUU", False),
        ("both", 15, ONE_WHITE_SHORT, True),
    ],
)
def test_solo_goals(goal, points, bonuses, won):
    game = played(solo(player("", bonuses, points=points), goal), "buy 2")
    assert (game.over, game.winners) == (won, (0,) if won else ())


@pytest.mark.parametrize(("goal", "points"), [("cards", 0), ("both", 15)])
def test_play_goes_on_without_tokens_until_no_action_is_left(goal, points):
    game = solo(player("", "UUU", HAND[:2], points), goal, bank="W")
    played(game, "take W", "box W", "buy 2")
    assert (game.state.step, game.state.turn) == ("action", 2)
    played(game, "reserve 71")
    assert (game.over, game.winners) == (True, ())
    assert str(verdict(game)) == "Lost: no action is left, 31 cards short of 7 of every gem."
