"""Splendor as PettingZoo and Gymnasium environments. They need the extra `rl`."""

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, NoReturn

from splendor.extras import MissingExtra, require_extra

require_extra("rl", "gymnasium")

import gymnasium  # noqa: E402

from splendor.envs.batch import SplendorVectorEnv  # noqa: E402
from splendor.envs.move_builder import PolicyBot, action_text, actions_for  # noqa: E402

if TYPE_CHECKING or find_spec("pettingzoo"):
    from splendor.envs.aec import SplendorAEC as env
else:

    def env(*_: object, **__: object) -> NoReturn:
        if sys.version_info < (3, 15):
            require_extra("rl", "pettingzoo")
        raise MissingExtra("this needs PettingZoo, which installs only on Python 3.14 or older")


__all__ = ["PolicyBot", "SplendorVectorEnv", "action_text", "actions_for", "env"]

gymnasium.register("Splendor-v0", "splendor.envs.single:VersusEnv")
gymnasium.register(
    "SplendorSolo-v0",
    "splendor.envs.single:SoloEnv",
    vector_entry_point="splendor.envs.batch:solo_vector_env",
)
