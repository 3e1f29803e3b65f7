"""Records that start from a position."""

import random
from contextlib import suppress

import pytest
from helpers import ROOT

import splendor
from splendor import CARDS, Game, RecordError
from splendor.bots import make_bot
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.setup import UNKNOWN, Setup, points_on_cards
from splendor.rules.pieces import GEMS

SAMPLE = (ROOT / "tests/samples/position.splendor").read_text(encoding="utf-8")
START = SAMPLE.partition("\n\n")[0] + "\n"


def test_a_position_round_trips():
    game, again = splendor.loads(SAMPLE), splendor.loads(SAMPLE)
    assert splendor.dumps(game) == SAMPLE
    assert game.state == again.state
    assert game.state.market[0] == (12, 27, 28, 23)
    assert game.view(None).players[0].reserved == (52, -3, -1)
    assert game.known_view(0).players[0].reserved == (52, -3, -1)
    assert game.known.players[0].cards == (UNKNOWN,) * 9


def test_a_bot_is_shown_stand_ins_and_one_that_it_buys_becomes_real():
    game = splendor.loads(START.replace("reserved blind 61", "reserved deck1 deck1"))
    rng = random.Random(1)
    _, second = hand = game.view(1).player.reserved
    while splendor.parse_move(f"buy {second}") not in game.legal_moves():
        assert game.view(1).players[1].reserved[:2] == hand
        game.play(rng.choice([m for m in game.legal_moves() if m.named_card not in hand]))
    assert f"buy {second}" not in map(str, game.known_view(1).legal_moves())
    game.play(f"buy {second}")
    assert f"reserved deck1 blind {second}" in splendor.dumps(game)
    assert splendor.loads(splendor.dumps(game)).state == game.state


def test_unknown_cards_count_in_the_tie_break():
    tied = START.replace("has 8 points", "has 15 points").replace("has 6 points", "has 14 points")
    game = splendor.loads(tied.replace("row 1 shows 2", "row 1 shows 8").replace("RRRKK", "GGGRK"))
    game.play("buy 8")
    assert [player.points for player in game.state.players] == [15, 15]
    assert [len(player.cards) for player in game.state.players] == [9, 9]
    assert game.winners == (0, 1)


def test_a_card_that_stood_in_for_a_bought_one_can_be_drawn():
    card = min(splendor.loads(START).state.players[0].cards)
    game = splendor.loads(f"{START}28. buy 2, draw {card}")
    assert game.state.market[0][0] == card and card not in game.state.players[0].cards


def test_a_game_played_on_is_saved_with_its_draws():
    game, bot = splendor.loads(SAMPLE), make_bot("novice", seed=1)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    again = splendor.loads(splendor.dumps(game))
    assert splendor.dumps(again) == splendor.dumps(game)
    assert again.state == game.state


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_what_happens_in_games_is_possible(players):
    game = Game(players, seed=3) if players > 1 else Game.solo("easy", "cards", seed=3)
    rng = random.Random(players)
    while not game.over:
        state, moves = game.state, game.legal_moves()
        if state.step == "action":
            seen = tuple(player._replace(cards=()) for player in game.view(None).players)
            setup = Setup(state.rules, state.turn, state.bank, state.market, state.nobles, seen)
            for player in PositionGame(setup, game.names).state.players:
                cards = [CARDS[card] for card in player.cards]
                assert sum(card.points for card in cards) == points_on_cards(player)
                assert tuple(sum(c.bonus == gem for c in cards) for gem in GEMS) == player.bonuses
        game.play(rng.choice([move for move in moves if "buy" in str(move)] or moves))


# From random games. In the first, a level 1 card must be left for the unseen reserve.
UNSEEN_RESERVE = """Format: splendor 1
Player: A
Player: B
Player: C
Position: round 20, player 3 to move
Position: row 1 shows 6 35 28 29
Position: row 2 shows 49 68 62 57
Position: row 3 shows 88 86 87 71
Position: player 1 has 2 points, tokens R, bonuses WWUGGGGRRKK, reserved 75 24 30
Position: player 2 has 0 points, tokens R, bonuses WWWUUUGGRRRKK, reserved deck3
Position: player 3 has 1 point, tokens WWRK, bonuses WWUUUGKKK, reserved deck1 16 72
Nobles: 2 10 8 7
"""
SPENT_DECK = """Format: splendor 1
Player: A
Player: B
Player: C
Player: D
Target: 99
Position: round 27, player 1 to move
Position: row 1 shows - - - -
Position: row 2 shows 46 55 48 52
Position: row 3 shows 75 89 82 85
Position: player 1 has 8 points, tokens WR, bonuses WWUUUGGGGGRRKK, reserved 90 77
Position: player 2 has 5 points, bonuses WWWUUGGGGGRRKKK, reserved 61 88
Position: player 3 has 8 points, tokens WGY, bonuses WUUGRRRRKKKK, reserved 76 80 deck3
Position: player 4 has 8 points, tokens UGGG, bonuses WWWWUUUGRKK, reserved 49 deck3 74
Nobles: 6 10 2 3 9
"""
TWO_SPENT_DECKS = """Format: splendor 1
Player: A
Player: B
Player: C
Player: D
Target: 30
Position: round 33, player 2 to move
Position: row 1 shows - - - -
Position: row 2 shows - - - -
Position: row 3 shows 77 82 80 73
Position: player 1 has 22 points, tokens WW, bonuses WWWWUUUUUGGGGGRRRK, \
reserved deck3 deck3 76, nobles 6
Position: player 2 has 29 points, tokens G, bonuses WWWWWUUUGGGGRRRRKKKKK, \
reserved 83, nobles 7 8 10 3
Position: player 3 has 12 points, tokens WUUUUGRKY, bonuses WWWUGGGRRRRKKK, reserved 88 61 58
Position: player 4 has 15 points, tokens U, bonuses WWUUUUGGRRRKKKKK, reserved 46 85 52
Nobles: none
"""


@pytest.mark.parametrize("record", [UNSEEN_RESERVE, TWO_SPENT_DECKS], ids=["reserve", "spent"])
def test_a_position_with_few_ways_to_have_come_about_opens(record):
    game = splendor.loads(record)
    assert splendor.dumps(game) == record
    players = game.state.players
    points = sum(CARDS[card].points for player in players for card in player.cards)
    assert points == sum(map(points_on_cards, players))
    for player in players:
        assert tuple(sum(CARDS[c].bonus == g for c in player.cards) for g in GEMS) == player.bonuses


def test_decks_run_out_at_the_same_turn_when_a_game_is_read_back():
    game, rng = splendor.loads(SPENT_DECK), random.Random(0)
    while game.state.decks[1]:
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if "buy" in str(move)] or moves))
    again = splendor.loads(splendor.dumps(game))
    assert [*map(len, again.state.decks)] == [*map(len, game.state.decks)]


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("tokens UGR", "tokens UUUGR", 4, "only 4 sapphires, not 5"),
        ("tokens UGR", "tokens GGGGRRRRKKK", 4, "Ben cannot hold 11 tokens"),
        ("blind 61", "blind 52", 4, "is in two places"),
        ("blind 61", "99", 4, "no card 99"),
        ("shows 2 27", "shows 61 27", 4, "row 1 has 4 places"),
        ("shows 2 27", "shows - 27", 4, "only once its deck has run out"),
        ("6 points, tokens UGR, bonuses UUGRRRKK", "6 points, bonuses U", 4, "give at most 5"),
        ("has 6 points", "has 15 points", 4, "already over"),
        ("has 8 points", "has 2 points", 4, "3 points or more"),
        ("WWWWUUUUG", "WWWUUUUG", 4, "without 1 diamond more"),
        ("Nobles: 10 9", "Nobles: 10", 4, "has 3 nobles"),
        ("round 14", "round 0", 4, "round 1 to 200"),
        ("player 2 has", "player 3 has", 9, "no player 3"),
        ("player 2 has", "player 1 has", 9, "player 1 twice"),
        ("row 3 shows", "row 3 has", 7, "'row 1 shows 22 27 28 23'"),
        ("Position: row 3", "# row 3", 4, "states row 3"),
        (", draw 12", "", 12, "must be named"),
        ("draw 12", "draw 27", 12, "card 27 is not in deck 1"),
        ("take WGK", "take WGK, draw 5", 15, "draws no card"),
    ],
)
def test_the_impossible_is_refused(old, new, line, reason):
    with pytest.raises(RecordError, match=f"line {line}: .*{reason}"):
        splendor.loads(SAMPLE.replace(old, new))


def test_damage_is_refused_or_still_round_trips():
    rng = random.Random(0)
    start = splendor.loads(START)
    for _ in range(150):
        words = SAMPLE.split(" ")
        words[rng.randrange(len(words))] = rng.choice([*words, "0", "-", "", "999", "deck3"])
        game = start
        with suppress(RecordError):
            game = splendor.loads(" ".join(words))
        assert splendor.dumps(splendor.loads(splendor.dumps(game))) == splendor.dumps(game)


def test_replay_shows_a_position(printed, tmp_path):
    (tmp_path / "position").write_text(SAMPLE)
    assert "Ann" in printed("replay position")
