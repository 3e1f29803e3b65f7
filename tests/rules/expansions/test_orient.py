from expansion_positions import owner, played, table
from helpers import legal, tokens


def test_a_slot_is_refilled_only_from_its_own_deck():
    game = table("orient", decks=((5,), (), (), (), (103,), ()))
    played(game, "reserve 91", "reserve 101")
    assert game.state.market[3:5] == ((None, 92), (103, 102))


def test_a_copy_can_be_reserved_but_not_bought_without_a_bonus():
    game = table("orient", owner("WWWRR", cards=[96]))
    assert ("reserve 91" in legal(game), legal(game, "buy 91")) == (True, [])


def test_a_copy_of_a_double_gives_one_bonus():
    game = played(table("orient", owner("WWWRR", cards=[103])), "buy 91")
    assert legal(game) == ["copy G"]
    me = played(game, "copy G").state.players[0]
    assert (me.bonuses, me.card_counts) == ((0, 0, 3, 0, 0), (0, 0, 2, 0, 0))


def test_a_double_is_one_card_for_a_noble_and_a_post():
    game = table("orient posts", owner(gems="GGGGRR", cards=[104, 105]), nobles=(3,))
    me = played(game, "take WUG").state.players[0]
    assert (me.bonuses[3], me.nobles) == (4, ())
    game = table("orient posts", owner(gems="K", cards=[105]))
    assert played(game, "take WUG").state.players[0].posts == ()


def test_one_purchase_can_bring_three_cards_and_no_new_card_shows_until_the_end():
    market = (1, 2, 3, 4), (41, 42, 43, 44), (71, 72, 73, 74), (91, 92), (106, 102), (116, 112)
    decks = (5,), (45,), (75,), (93,), (103,), (113,)
    me = owner("UUUUUUGGGR", posts=[1])
    game = table("orient posts strongholds", me, market=market, decks=decks)
    played(game, "buy 116", "free 106", "copy W", "free 91", "copy W", "place 1")
    assert game.state.decks == decks
    state = played(game, "gem R").state
    assert state.market[3:] == ((93, 92), (103, 102), (113, 112))
    assert (state.players[0].cards, state.to_move) == ((116, 106, 91), 1)


def test_a_card_from_the_hand_has_its_effect_and_the_free_card_is_replaced():
    game = played(table("orient", owner("UUUUUUGGGR", reserved=[116])), "buy 116", "free 42")
    assert game.state.market[1] == (41, 45, 43, 44)


def test_a_free_card_is_skipped_if_none_can_be_taken():
    market = (
        (1, 2, 3, 4),
        (41, None, None, None),
        (71, 72, 73, 74),
        (91, 92),
        (None, None),
        (111, 112),
    )
    me = owner("UUUUUUGGGR", reserved=[116])
    game = table("orient strongholds", me, market=market, towers=[(41, 1, 2)])
    assert played(game, "buy 116").state.step == "stronghold"


def test_a_gold_card_pays_two_gold_takes_no_token_and_leaves_the_game():
    game = table("orient", owner("U", cards=[97, 96]))
    assert legal(game, "buy 2") == [
        "buy 2",
        "buy 2 discard 96 97",
        "buy 2 discard 97",
    ]
    bank, state = game.state.bank, played(game, "buy 2").state
    assert (state.players[0].cards, sum(state.bank) - sum(bank)) == ((97, 2), 1)
    assert game.view(1).boxed == (96,)


def test_a_gold_of_a_card_may_go_unused_only_if_no_token_is_paid():
    assert legal(table("orient", owner("U", "UU", [96])), "buy 2") == ["buy 2", "buy 2 discard 96"]
    assert legal(table("orient", owner("", "UUU", [96])), "buy 2") == ["buy 2"]


def test_post_3_doubles_both_gold_of_a_card():
    game = table("orient posts", owner("", "RR", [96], posts=[3]))
    assert (legal(game, "buy 43"), legal(game, "buy 3 ")) == (["buy 43"], [])
    assert legal(table("orient posts", owner("R", "", [96], posts=[3])), "buy 43") == ["buy 43"]


def test_a_discard_price_takes_copies_first():
    def prices(gems, copies):
        return legal(table("orient", owner(gems=gems, copies=copies)), "buy 111")

    assert prices("U", {}) == []
    assert prices("UU", {93: "U"}) == ["buy 111", "buy 111 discard 10 93"]
    assert prices("UU", {93: "U", 106: "U"}) == ["buy 111"]
    assert len(prices("U", {93: "U", 94: "U", 106: "U"})) == 3


def test_neither_reserves_nor_gold_nor_a_double_make_up_a_discard_price():
    me = owner("YYYYY", cards=[105, 96], reserved=[33])
    assert legal(table("orient", me), "buy 112") == []


def test_boxed_cards_take_their_points_and_bonuses_and_posts_stay():
    me = owner("Y", cards=[105, 40], posts=[4])
    me = played(table("orient posts", me), "buy 112").state.players[0]
    assert (me.cards, me.bonuses, me.points) == ((112,), (0, 0, 1, 0, 0), 3)
    assert (me.posts, me.tokens) == ((4,), tokens("Y"))


def test_an_unspent_gold_card_counts_in_a_tie():
    game = table("orient", owner(cards=[96], points=15), owner(points=15))
    assert played(game, "take WUG", "take WUG").winners == (1,)
