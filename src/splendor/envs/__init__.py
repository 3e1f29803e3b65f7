"""Splendor as PettingZoo and Gymnasium environments. They need the extra `rl`."""

from splendor.extras import require_extra

require_extra("rl", "gymnasium", "pettingzoo")

import gymnasium  # noqa: E402

from splendor.envs.aec import SplendorAEC as env  # noqa: E402
from splendor.envs.batch import SplendorVectorEnv  # noqa: E402
from splendor.envs.move_builder import PolicyBot, action_text, actions_for  # noqa: E402

__all__ = ["PolicyBot", "SplendorVectorEnv", "action_text", "actions_for", "env"]

gymnasium.register("Splendor-v0", "splendor.envs.single:VersusEnv")
gymnasium.register(
    "SplendorSolo-v0",
    "splendor.envs.single:SoloEnv",
    vector_entry_point="splendor.envs.batch:solo_vector_env",
)
