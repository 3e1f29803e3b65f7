"""The action of a turn. In every position the market is 1-4, 41-44 and 71-74."""

import pytest
from helpers import legal, player, position, tokens

from splendor import CARDS, NOBLES, Game
from splendor.rules.variant import Rules

NO_DECKS = ((), (), ())
HAND = (88, 89, 90)


def test_the_box_holds_ninety_cards_and_ten_nobles():
    levels = [card.level for card in CARDS.values()]
    assert [levels.count(level) for level in (1, 2, 3)] == [40, 30, 20]
    assert sum(card.points for card in CARDS.values()) == 140
    assert [noble.points for noble in NOBLES.values()] == [3] * 12


@pytest.mark.parametrize(
    ("players", "gems", "nobles"),
    [
        (2, 4, 3),
        (3, 5, 4),
        (4, 7, 5),
        ("easy", 6, 2),
        ("medium", 5, 2),
        ("hard", 4, 2),
        ("insane", 3, 2),
    ],
)
def test_set_up(players, gems, nobles):
    game = Game.solo(players) if isinstance(players, str) else Game(players)
    view = game.view(None)
    assert view.bank == (gems,) * 5 + (5,)
    assert len(view.nobles) == nobles
    assert [len(row) for row in view.market] == [4, 4, 4]
    assert view.decks == (36, 26, 16)
    assert game.to_move == 0


@pytest.mark.parametrize(
    ("bank", "takes"),
    [
        ("WUGR", ["UGR", "WGR", "WUG", "WUR"]),
        ("WUGYYYY", ["WUG"]),
        ("WWWU", ["WU"]),
        ("WWWWU", ["WU", "WW"]),
        ("KKKK", ["K", "KK"]),
        ("YYYYY", []),
    ],
)
def test_takes(bank, takes):
    assert legal(position(bank=bank), "take") == [f"take {gems}" for gems in takes]


def test_up_to_three_allows_fewer_gems():
    game = position(bank="WUG", rules=Rules(takes="up-to-three"))
    assert [move[5:] for move in legal(game, "take")] == ["G", "U", "UG", "W", "WG", "WU", "WUG"]


def test_taking_moves_gems_from_the_bank():
    state = position(player("W"), bank="WWUGK").state.play("take WUG")
    assert (state.players[0].tokens, state.bank) == (tokens("WWUG"), tokens("WK"))
    assert state.to_move == 1


def test_a_reserve_brings_a_gold_but_no_bonus_or_points_and_its_slot_is_refilled():
    state = position().state.play("reserve 42")
    assert state.players[0] == player("Y", reserved=[42])
    assert state.market[1] == (41, 45, 43, 44)


def test_reserving_needs_no_gold_in_the_bank():
    assert position(bank="WUG").state.play("reserve 1").players[0] == player(reserved=[1])


def test_a_blind_reserve_takes_the_top_card():
    state = position().state.play("reserve deck3")
    assert (state.players[0].reserved, state.players[0].blind) == ((75,), (True,))
    assert (state.market[2], state.decks[2][0]) == ((71, 72, 73, 74), 76)


def test_a_full_hand_cannot_reserve():
    assert legal(position(player(reserved=HAND)), "reserve") == []


@pytest.mark.parametrize("move", ["reserve 2", "buy 2"])
def test_with_its_deck_empty_a_slot_stays_empty(move):
    game = position(player("UUU"), decks=NO_DECKS)
    game.play(move)
    assert game.state.market[0] == (1, None, 3, 4)
    assert legal(game, "reserve deck") == []


@pytest.mark.parametrize(
    ("held", "bonuses", "payments"),  # Card 1 costs RRK.
    [
        ("RR", "", []),
        ("RRK", "", [""]),
        ("RRY", "", [""]),
        ("RRKY", "", ["", " pay RKY", " pay RRY"]),
        ("RKYY", "", ["", " pay KYY", " pay RYY"]),
        ("RKYYYY", "", ["", " pay KYY", " pay RYY", " pay YYY"]),
        ("K", "RRR", [""]),
        ("", "RRR", []),
        ("RYY", "RRK", [""]),
    ],
)
def test_every_payment_is_listed_once(held, bonuses, payments):
    assert legal(position(player(held, bonuses)), "buy 1") == [f"buy 1{pay}" for pay in payments]


@pytest.mark.parametrize(
    ("move", "paid", "kept"), [("buy 1", "RRK", "Y"), ("buy 1 pay RKY", "RKY", "R")]
)
def test_payment_goes_to_the_bank(move, paid, kept):
    state = position(player("RRKY"), bank="").state.play(move)
    assert (state.bank, state.players[0].tokens) == (tokens(paid), tokens(kept))
    assert state.market[0] == (5, 2, 3, 4)


def test_the_usual_payment_spelt_out_is_the_plain_move():
    assert str(position(player("RRKY")).play("buy 1 pay KRR")) == "buy 1"


def test_buying_from_the_hand_scores_and_leaves_the_table_alone():
    before = position(player("GGGG", reserved=[90, 8])).state
    state = before.play("buy 8")
    assert state.players[0] == player("", "W", [90], points=1)._replace(cards=(8,))
    assert (state.market, state.decks) == (before.market, before.decks)


def test_a_pass_is_legal_only_when_nothing_else_is():
    assert legal(position(player(reserved=HAND), bank="Y")) == ["pass"]
    assert legal(position(player(reserved=HAND), bank="W")) == ["take W"]
    assert legal(position(player("UUU", reserved=HAND), bank="")) == ["buy 2"]
