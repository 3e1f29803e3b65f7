import pytest

from splendor import IllegalMove
from splendor.rules.notation import parse_move

SPELLINGS = {
    "take WUG": ["TAKE guw", " take\tw u\xa0g ", "takeWUG", "take 3 WUG", "take W, U and G."],
    "take URK": ["take ruby, blue, Onyx", "take a red, a black and a sapphire"],
    "take RR": ["take 2 rubies", "take two red", "take red red", "take 2R", "take 2 RR"],
    "reserve 47": ["Reserve card 47", "reserve \uff14\uff17", "\u200breserve 47"],
    "reserve deck2": ["reserve Deck 2"],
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
        ("grab WUG", "is no move"),
        ("take WBG", "B could be blue or black"),
        ("take pink", "'pink' is no token"),
        ("take", "write 'take WUG' or 'take RR'"),
        ("take red 2", "a count goes before its gem"),
        ("return 3 WU", "'WU' is 2 tokens, not 3"),
        ("buy 91", "cards go from 1 to 90"),
        ("buy 0", "cards go from 1 to 90"),
        ("buy 47 pay", "'buy 47 pay WWY'"),
        ("reserve deck4", "decks go from 1 to 3"),
        ("noble 11", "nobles go from 1 to 10"),
        ("box WU", "one token is boxed each turn, not 2"),
        ("pass 1", "'pass' alone"),
        ("take WUG, box W", "holds 2 moves"),
        pytest.param("buy " + "9" * 5000, "at most 500 characters", id="long"),
    ],
)
def test_unreadable_moves(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_move(text)
