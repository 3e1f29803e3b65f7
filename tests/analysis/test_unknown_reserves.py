from helpers import player, position

from splendor.analysis import analyse
from splendor.rules.variant import Rules


def two_turns_left():
    """Only a level 3 card in the hand can win. Ann can pay for many of them, but not for 72."""
    ann = player(bonuses="WUGR" * 7, reserved=[72, 5, 6], points=12)
    market = (1, 2, 3, 4), (None,) * 4, (None,) * 4
    return position(ann, rules=Rules("hard", "points"), bank="WW", nobles=(), market=market)


def test_an_unseen_reserve_is_worth_what_it_might_be():
    view = two_turns_left().view(0)
    assert analyse(view, simulations=4000)[0].chances[0] < 0.05
    assert 0.2 < analyse(view, simulations=4000, unknown={72})[0].chances[0] < 0.8


def test_buying_the_placeholder_is_never_advised():
    view = two_turns_left().view(0)
    view = view._replace(players=(view.players[0]._replace(bonuses=(7,) * 5),))
    assert str(analyse(view, simulations=400)[0].move) == "buy 72"
    for line in analyse(view, simulations=400, unknown={72}):
        assert "buy 72" not in map(str, line.moves)
