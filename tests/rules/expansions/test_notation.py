import pytest
from expansion_positions import ALL, owner, played, table

from splendor import ALL_CARDS, Game, IllegalMove, parse_move
from splendor.rules.faces import face_text

STATE = table(ALL, owner("", "UUU", [96, 97])).state
SPELLINGS = {
    "reserve orient2": [
        "Reserve Orient 2",
        "reserve orient deck 2 + gold",
        "reserves top of Orient level II",
        "reserve level 2 orient and take a gold",
    ],
    "reserve orient1": ["reserve orient 1 + gold"],
    "reserve deck1": ["reserve level 1"],
    "reserve 96": ["reserve gold card (3 red)", "reserve the level 1 gold card costing 3 rubies"],
    "reserve 101": ["reserve the double white", "reserve level 2 orient white"],
    "reserve 2": ["reserve (3 blue)", "reserve white (3 blue)"],
    "buy 91": ["buy copy (3 white, 2 red)", "buy the copy card (W3 R2)"],
    "buy 47": ["conquer 47", "conquest: buy 47", "buy 47 for free"],
    "buy 47 pay WWY discard 96": [
        "BUY 47 DISCARD 96 PAY yww",
        "buy 47, paying 2 white + gold, discarding card #96",
        "buy 47 with 2 diamonds, gold and a gold card",
        "buy 47 pay W2 Y1 and gives up a gold card",
    ],
    "buy 47 discard 96 97": [
        "buy 47 discard 97+96",
        "buy 47 with two gold cards",
        "buy 47 discard 2 gold cards",
        "buy 47 discard gold cards 96 and 97",
        "buy 47 discard 96, 97 (2 points)",
    ],
    "buy 111 discard 9 10": [
        "buy 111, discards 10 and 9",
        "buy black card (2 blue cards) discard blue (3 black), blue card (1 white, 2 black)",
    ],
    "return RR": ["discard 2 red", "discards 2 RR", "discard 2x red", "discard red gem, red gem"],
    "take WUG": ["take gem white, 1 blue gem and a green gem"],
    "keep 47": ["Kept #47", "keep blue (2 blue, 2 green, 3 red)"],
    "keep -2": [],
    "copy R": ["copies ruby", "copyR", "copy as red", "Copy: \U0001f534", "copy a red card"],
    "gem R": ["Gem ruby", "gemR", "takes an extra gem: red", "gem red from post 1"],
    "free 12": ["FREE12", "take 12 for free", "takes free card 12", "take 12 (free)"],
    "free 91": ["free copy card (3 white, 2 red)"],
    "place 47": ["places a stronghold on 47", "stronghold on #47", "puts tower on card 47"],
    "place 2": ["place on white (3 blue)"],
    "move 47 52": ["move 47 to 52", "moves her stronghold from 47 to 52", "move 47->52"],
    "move 1 2": ["move white (2 red, 1 black) to white (3 blue)"],
    "remove 47": ["removes Ben's stronghold from 47", "Remove 47"],
    "decline": ["Declines the conquest", "no conquest"],
    "post 3": ["takes trading post 3", "Post3", "post (3 blue, 1 black)"],
}


@pytest.mark.parametrize(("canonical", "others"), SPELLINGS.items())
def test_spellings(canonical, others):
    assert str(parse_move(canonical)) == canonical
    for text in canonical, *others:
        assert str(parse_move(text, STATE)) == canonical, text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("steal 4", "a move starts with take, .* or decline"),
        ("buy 121", "with the Orient to 120"),
        ("reserve orient 4", "decks go from 1 to 3"),
        ("post 6", "posts go from 1 to 5"),
        ("post 4 red", "no trading post needs 4 red"),
        ("move 47", "as in 'move 47 52'"),
        ("copy", "as in 'copy R'"),
        ("gem B", "blue or black"),
        ("buy 111 discard 2 blue cards", "'buy 113 discard 2 7'"),
        ("buy level 1 copy", r"fits 2 cards: 91, the copy card \(3 white, 2 red\); 92"),
        ("buy 91 copy R", "holds 2 moves"),
    ],
)
def test_unreadable_moves(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_move(text, STATE)


@pytest.mark.parametrize("position", [None, STATE], ids=["alone", "in a game"])
def test_every_card_is_known_by_the_face_that_messages_give(position):
    named = [parse_move(f"reserve {face_text(card)}", position).card for card in ALL_CARDS]
    assert named == [*ALL_CARDS]


@pytest.mark.parametrize("position", [None, Game.solo(seed=1).state], ids=["alone", "solo"])
def test_the_words_of_the_base_game_keep_their_meaning(position):
    texts = "remove green", "discard 2 red", "take gem red", "buy 47 for free", "buy (3 red)"
    moves = [str(parse_move(text, position)) for text in texts]
    assert moves == ["box G", "return RR", "take R", "buy 47", "buy 17"]


def test_take_names_the_gem_of_a_post_and_a_free_card_when_they_are_due():
    game = played(table(ALL, owner("UUUUUUGGGR", reserved=[116], posts=[1])), "buy 116")
    played(game, "take 42", "place 1", "take a ruby")
    assert [*map(str, game.history[1:])] == ["free 42", "place 1", "gem R"]


def test_a_spelled_out_default_is_the_plain_purchase():
    game = table(ALL, owner("U", cards=[96, 97]))
    assert str(game.play("buy 2 discard 96 pay U")) == "buy 2"
