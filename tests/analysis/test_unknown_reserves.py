from helpers import player, position

from splendor import parse_move
from splendor.analysis import analyse
from splendor.analysis.explanations.explainer import Explainer
from splendor.analysis.reviews.grading import grade
from splendor.rules.variant import Rules


def two_turns_left(card, bonuses="WUGR" * 7):
    """Only a level 3 card in the hand can win. Ann can pay for many of them, but not for 72."""
    ann = player(bonuses=bonuses, reserved=[72, 5, 6], points=12)
    market = (1, 2, 3, 4), (None,) * 4, (None,) * 4
    view = position(ann, rules=Rules("hard", "points"), bank="WW", nobles=(), market=market).view(0)
    return view._replace(players=(view.player._replace(reserved=(card, 5, 6)),))


def test_an_unseen_reserve_is_worth_what_it_might_be():
    assert analyse(two_turns_left(72), simulations=4000)[0].chances[0] < 0.05
    assert 0.2 < analyse(two_turns_left(-3), simulations=4000)[0].chances[0] < 0.8


def test_buying_a_guess_is_never_advised():
    named, unknown = (two_turns_left(card, "WUGRK" * 7) for card in (72, -3))
    assert str(analyse(named, simulations=400)[0].move) == "buy 72"
    for line in analyse(unknown, simulations=400):
        assert all((move.named_card or 0) <= 6 for move in line.moves)
    assert grade(named, parse_move("buy 1")).best.move == parse_move("buy 72")
    assert grade(unknown, parse_move("buy 1")).best.move in unknown.legal_moves()


def test_a_pass_is_explained_although_any_guess_could_be_bought():
    view = two_turns_left(-3, "WUGRK" * 7)
    me = view.player._replace(reserved=(-3, -3, -3))
    view = view._replace(players=(me,), bank=(0, 0, 0, 0, 0, 2), market=((None,) * 4,) * 3)
    [line] = analyse(view, simulations=100)
    assert "only" in str(Explainer(view).explain(line).reason) and str(line.move) == "pass"
