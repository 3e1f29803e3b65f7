from expansion_positions import owner, played, table
from helpers import legal

ONLY_CARD_2 = (None, 2, None, None), (None,) * 4, (None,) * 4


def test_the_step_comes_before_the_refill_and_removes_only_a_lone_stronghold():
    game = played(table("strongholds", owner("UUU"), towers=[(1, 1, 1), (3, 1, 2)]), "buy 2")
    assert legal(game, "remove") == ["remove 1"]
    assert legal(game, "place") == [f"place {card}" for card in (4, 41, 42, 43, 44, 71, 72, 73, 74)]
    assert played(game, "remove 1").state.strongholds == ((3, 1, 2),)


def test_the_step_is_skipped_only_if_it_has_no_option():
    me = owner("KKK", reserved=[9])
    assert played(table("strongholds", owner("UUU"), market=ONLY_CARD_2), "buy 2").to_move == 1
    game = table("strongholds", me, market=ONLY_CARD_2, towers=[(2, 1, 2)])
    assert played(game, "buy 9").to_move == 1
    game = table("strongholds", me, market=ONLY_CARD_2, towers=[(2, 0, 3)])
    assert played(game, "buy 9").to_move == 1
    game = table("strongholds", me, market=ONLY_CARD_2, towers=[(2, 1, 1)])
    assert legal(played(game, "buy 9")) == ["remove 2"]


def test_three_on_one_card_must_be_broken_up_after_another_purchase():
    game = played(table("strongholds", owner("UUU"), towers=[(71, 0, 3)]), "buy 2")
    assert {move.kind for move in game.legal_moves()} == {"move"}
    assert "move 71 71" not in legal(game)


def test_reserving_sends_the_owners_strongholds_home_and_brings_no_step():
    game = played(table("strongholds", towers=[(1, 0, 2)]), "reserve 1")
    assert (game.state.strongholds, game.to_move) == ((), 1)


def test_closed_cards_do_not_prevent_a_pass():
    game = table(
        "strongholds",
        owner("UUU"),
        market=ONLY_CARD_2,
        decks=((),) * 3,
        bank="",
        towers=[(2, 1, 1)],
    )
    assert legal(game) == ["pass"]


def test_a_conquest_may_spend_gems_just_taken_and_comes_before_the_return():
    game = played(table("strongholds", owner("WWWWUUGGGG"), towers=[(2, 0, 3)]), "take URK")
    assert legal(game) == ["buy 2", "decline"]
    assert played(game.copy(), "decline").state.step == "return"
    assert played(game, "buy 2", "place 1").to_move == 1


def test_there_is_no_conquest_step_for_a_card_that_cannot_be_paid():
    assert played(table("strongholds", towers=[(2, 0, 3)]), "take WUG").to_move == 1


def test_a_conquest_may_follow_the_third_stronghold_after_the_refill_but_only_once():
    game = table("strongholds posts", owner("UUURR", posts=[1]), towers=[(1, 0, 2)])
    played(game, "buy 2", "place 1", "gem K")
    assert (game.state.step, game.state.market[0]) == ("conquest", (1, 5, 3, 4))
    assert played(game, "buy 1", "place 5", "gem R").to_move == 1


def test_a_free_card_may_be_under_the_players_own_stronghold_but_no_other():
    me = owner("UUUUUUGGGR", reserved=[116])
    game = played(table("strongholds orient", me, towers=[(41, 1, 1), (101, 0, 2)]), "buy 116")
    assert legal(game) == ["free 101", "free 102", "free 42", "free 43", "free 44"]
    assert played(game, "free 101").state.strongholds == ((41, 1, 1),)
    assert played(game, "remove 41").to_move == 1
