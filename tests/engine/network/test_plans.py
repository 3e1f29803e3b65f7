import numpy as np
from helpers import player, position

from splendor.engine.game import convert
from splendor.engine.game.position import POSITION
from splendor.engine.network.definition import Shape
from splendor.engine.network.features import HORIZON
from splendor.train.examples import features_of


def turns_to_win(me):
    packed = np.array([convert.pack(position(me, nobles=()).state)], POSITION)
    return list(features_of(packed, Shape())["reach"][0, 0, 0, HORIZON:]).index(1) + 1


def test_plans_count_the_turns_to_a_win_by_one_card_or_two():
    """Card 43 costs five rubies and scores two; card 41 scores one."""
    assert turns_to_win(player("RRRRR", points=13)) == 1
    assert turns_to_win(player("RRRY", points=13)) == 2
    assert turns_to_win(player("RRRRR", "GGGRRKK", points=12)) == 2
