import pytest

from splendor import CARDS, Game, IllegalMove
from splendor.rules.faces import face_text
from splendor.rules.notation import parse_move

SPELLINGS = {
    "take KK": [
        "take 2 brown",
        "take K2",
        "take black 2",
        "take onyx: 2",
        "take \u26ab\ufe0f\u26ab",
    ],
    "take WGR": [
        "take W1 G1 R1",
        "take w1g1r1",
        "take white 1 green 1 red 1",
        "take \u26aa\U0001f7e2\U0001f534",
    ],
    "return GRR": [
        "return R2 G",
        "return red 2, green",
        "return 2R1G",
        "return green 2 red",
        "return \U0001f534x2 \U0001f7e9",
    ],
    "buy 50 pay WWY": [
        "buy 50 pay W2 Y1",
        "buy 50 pay WWY (+2)",
        "buy 50 (2 points) with 2 white, gold",
    ],
    "buy 50": [
        "buy 50 (2 points)",
        "buy 50 +2",
        "buy 50 (+2 pts)",
        "buy 50 [7]",
        "buy 50 = 7",
        "buy 50, 2 VP",
        "buy 50 for 2 points",
        "buy 50 and gets 2 points",
    ],
    "buy 28": [
        "buy tier 1 red (W2 R2)",
        "buy red card (white 2, red 2)",
        "buy \U0001f534 (2\u26aa 2\U0001f534)",
    ],
    "reserve deck3": [
        "reserve tier 3",
        "reserve from the 3rd tier",
        "reserve T3 deck",
        "reserve top of tier III",
    ],
    "take WUG": ["TAKE guw", " take\tw u\xa0g ", "takeWUG", "take 3 WUG", "take W, U and G."],
    "take UGR": ["Took: red, green & blue!", "take 3 gems R/G/U", "grabs three, red green blue"],
    "reserve 28": ["reserved red (2 white, 2 red) and took a gold", "reserve #28 + gold"],
    "buy 43": ["purchase reserved 43", "bought the white card costing 5 rubies from my hand"],
    "buy 86 pay GGY": ["buy the 5-point red card with green x2, gold"],
    "noble 1": ["takes the noble with 4 white, 4 blue", "noble WU"],
    "take URK": [
        "take ruby, blue, Onyx",
        "take a red, a black and a sapphire",
        "take 1 onyx 1 R U x1",
    ],
    "take RR": ["take 2 rubies", "take two red", "take red red", "take 2R", "take 2 RR"],
    "reserve 47": ["Reserve card 47", "reserve \uff14\uff17", "\u200breserve 47"],
    "reserve deck2": [
        "reserve Deck 2 + 1 gold",
        "reserve top of level 2",
        "reserves tier two face down",
    ],
    "reserve deck1": ["reserve Deck 1", "reserve deck 1 + gold"],
    "buy 47": ["BUY47"],
    "buy 47 pay WWY": ["buy 47, pay gold + 2 diamonds", "buy 47 pay ywW"],
    "pass": ["Pass"],
    "return KY": ["return yellow, black"],
    "noble 3": ["Noble  3"],
    "box G": ["box emerald", "box 1 green token"],
}


@pytest.mark.parametrize(("canonical", "others"), SPELLINGS.items())
def test_spellings(canonical, others):
    assert {str(parse_move(text)) for text in [canonical, *others]} == {canonical}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "a move starts with take, reserve"),
        ("steal WUG", "is no move"),
        ("take WBG", "B could be blue or black"),
        ("take pink", "'pink' is no token"),
        ("take", "write it as in 'take WUG' or 'take RR'"),
        ("take 1 red 2", "a count goes before its gem"),
        ("buy the blue (3)", "a count goes before its gem"),
        ("reserve G2", "a count goes before its gem"),
        ("buy 47 pay W2U", "give every letter its count"),
        ("take \U0001f48e\U0001f48e", "is no token"),
        ("return 3 WU", "'WU' is 2 tokens, not 3"),
        ("buy 121", "cards go from 1 to 90"),
        ("buy 0", "cards go from 1 to 90"),
        ("buy 47 pay", "'buy 47 pay WWY'"),
        ("reserve deck4", "decks go from 1 to 3"),
        ("noble 13", "nobles go from 1 to 12"),
        ("noble 4 white 4 green", "no noble needs 4 white, 4 green"),
        ("take 3 gems red, green", "2 tokens are named, not 3"),
        ("take WU -R", "'-' is no token"),
        ("buy red card (9 white)", "no card in the game has that face"),
        ("buy red card, 4 points", r"fits 2 cards: 84, the red card \(7 green, 4 points\); 85"),
        ("draw 12", "'draw' is no move"),
        ("box WU", "'box' takes one token, not 2"),
        ("pass 1", "as in 'pass'"),
        ("take WUG, box W", "holds 2 moves"),
        pytest.param("buy " + "9" * 5000, "at most 500 characters", id="long"),
    ],
)
def test_unreadable_moves(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_move(text)


def test_every_card_is_known_by_the_face_that_messages_give():
    assert [parse_move(f"buy {face_text(card)}").card for card in CARDS] == [*CARDS]


def test_a_face_is_sought_among_the_cards_that_the_mover_sees():
    game = Game(seed=7)
    game.play("reserve deck2")  # Card 53, a green one.
    with pytest.raises(IllegalMove, match=r"fits 2 cards: 44, the white card .*; 46, ") as error:
        game.play("reserve level 2 white")
    assert "53" not in str(error.value)
    with pytest.raises(IllegalMove, match="no card that can be meant here"):
        game.play("buy level 2 green")
    assert str(game.play("reserve level 2 black")) == "reserve 67"
