import pytest

from splendor.analysis.reviews.decision import oversights


def turns(*own):
    """Each is one of Ann's turns in a game for two: a move, with the better move after a slash."""
    decisions = []
    for number, text in enumerate(own):
        move, _, best = text.partition(" / ")
        facts = {"move": move, "best": best or move, "mark": "mistake" if best else "best"}
        decisions.append(facts | {"turn": 2 * number + 1, "seat": 0, "chances": [0.5, 0.5]})
    return decisions


@pytest.mark.parametrize(
    ("own", "groups"),
    [
        (["take WW / reserve 84"] * 22, [list(range(22))]),
        (["take WW / reserve 84", "buy 3", "take RR / buy 84 pay WWY"], [[0, 2]]),
        (["take WW / reserve 84", "take WW / reserve 85", "buy 3 / reserve 84"], [[0, 2], [1]]),
        (["take WW / reserve 84", "reserve 84", "buy 3 / buy 84", "buy 4 / buy 84"], [[0], [2, 3]]),
        (["buy 3 / take WUG", "buy 4 / take WUG", "buy 5", "buy 6 / take WUG"], [[0, 1], [3]]),
        (["buy 3 / reserve deck3", "buy 4", "buy 5 / reserve deck3"], [[0], [2]]),
    ],
)
def test_faults_that_miss_the_same_thing_are_one_oversight(own, groups):
    assert oversights(turns(*own), range(len(own))) == groups


def test_each_seat_has_its_own_oversights():
    ann, ben = turns("take WW / reserve 84", "take RR / reserve 84")
    assert oversights([ann, ben | {"seat": 1}], range(2)) == [[0], [1]]
