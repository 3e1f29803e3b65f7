from expansion_positions import owner, played, table
from helpers import legal, tokens


def test_a_lone_post_comes_by_itself_and_works_from_the_next_turn():
    game = played(table("posts", owner("UUU", "WRRR", posts=[2])), "buy 2")
    assert (game.state.players[0].posts, game.to_move) == ((1, 2), 1)


def test_one_post_comes_a_turn_after_the_noble_and_shuts_nobody_out():
    game = table("posts", owner(gems="WWWWKKKK"), owner(gems="WW"), nobles=(5,))
    assert legal(played(game, "take WUG")) == ["post 2", "post 4"]
    assert game.state.player.nobles == (5,)
    played(game, "post 2", "take WUG")
    assert [player.posts for player in game.state.players] == [(2,), (2,)]
    assert played(game, "take WUG").state.players[0].posts == (2, 4)


def test_a_pass_brings_a_post():
    game = table("posts", owner(gems="GGGGG", reserved=[80, 81, 82]), bank="")
    assert played(game, "pass").state.players[0].posts == (5,)


def test_post_5_scores_every_post_also_a_later_one():
    game = played(table("posts", owner(gems="GGGGGKKK", posts=[2])), "take WUG", "post 5")
    assert game.state.players[0].points == 2
    assert played(game, "take WUG", "take WUG").state.players[0].points == 3


def test_post_1_may_take_a_gem_just_paid_and_the_refill_waits():
    game = played(table("posts", owner("UUU", posts=[1]), bank="Y"), "buy 2")
    assert (legal(game), game.state.market[0]) == (["gem U"], (1, None, 3, 4))
    assert played(game, "gem U").state.market[0] == (1, 5, 3, 4)


def test_the_gem_of_post_1_is_skipped_if_the_bank_has_only_gold():
    assert played(table("posts", owner("YYY", posts=[1]), bank=""), "buy 2").to_move == 1


def test_post_2_gives_another_gem_before_the_return():
    game = played(table("posts", owner("WWWWUUUU", posts=[2]), bank="RRRRKY"), "take RR")
    assert legal(game) == ["gem K"]
    assert played(game, "gem K").state.step == "return"


def test_post_2_gives_nothing_for_three_gems_or_if_no_other_gem_is_left():
    assert played(table("posts", owner(posts=[2])), "take WUG").to_move == 1
    assert played(table("posts", owner(posts=[2]), bank="RRRRY"), "take RR").to_move == 1


def test_under_post_3_the_usual_payment_has_the_fewest_gold_and_then_the_fewest_gems():
    game = table("posts", owner("UUY", posts=[3]))
    assert legal(game, "buy 2") == ["buy 2", "buy 2 pay UUY"]
    assert played(game, "buy 2").state.players[0].tokens == tokens("U")


def test_under_post_3_a_gold_is_not_split_between_two_gems():
    assert "buy 1" not in legal(table("posts", owner("RY", posts=[3])))
    assert "buy 1" in legal(table("posts", owner("YY", posts=[3])))


def test_post_4_shows_two_cards_to_the_mover_alone_and_puts_one_under_the_deck():
    game = played(table("posts orient", owner(posts=[4])), "reserve orient2")
    assert legal(game) == ["keep 103", "keep 104"]
    assert game.view(1).offered == game.view(None).offered == (-5, -5)
    state = played(game, "keep 104").state
    assert (state.players[0].reserved, state.players[0].tokens) == ((104,), tokens("Y"))
    assert (state.decks[4][0], state.decks[4][-1]) == (105, 103)
    assert game.view(1).players[0].reserved == (-5,)
    assert [str(game.history_seen_by(seat)[-1]) for seat in (0, 1)] == ["keep 104", "keep -5"]


def test_under_post_4_the_last_card_of_a_deck_is_simply_taken():
    game = played(table("posts", owner(posts=[4]), decks=((5,), (), ())), "reserve deck1")
    assert (game.state.players[0].reserved, game.to_move) == ((5,), 1)
