"""Offers Splendor as PettingZoo and Gymnasium environments. They need the extra `rl`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, NoReturn

from splendor.extras import MissingExtra, require_extra

require_extra("rl", "gymnasium")

import gymnasium  # noqa: E402

from splendor.envs.actions import PolicyBot, action_text, actions_for  # noqa: E402
from splendor.envs.batch import SplendorVectorEnv  # noqa: E402

if TYPE_CHECKING or find_spec("pettingzoo"):
    from splendor.envs.pettingzoo_env import SplendorAEC as env
else:

    def env(*_: object, **__: object) -> NoReturn:
        require_extra("rl", "pettingzoo")
        raise MissingExtra("PettingZoo was installed after this program started; start it again")


__all__ = ["PolicyBot", "SplendorVectorEnv", "action_text", "actions_for", "env"]

gymnasium.register("Splendor-v0", "splendor.envs.gymnasium_envs:VersusEnv")
gymnasium.register("SplendorExpansions-v0", "splendor.envs.gymnasium_envs:ExpansionsEnv")
gymnasium.register(
    "SplendorSolo-v0",
    "splendor.envs.gymnasium_envs:SoloEnv",
    vector_entry_point="splendor.envs.batch:solo_vector_env",
)
