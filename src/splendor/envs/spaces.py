"""The spaces that all environments share."""

import numpy as np
from gymnasium import spaces

from splendor.engine.game.observation import MOST, observation_size


def observation_space(players: int) -> spaces.Box:
    return spaces.Box(0, MOST, (observation_size(players),), np.int8)
