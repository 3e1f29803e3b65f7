"""Train sb3-contrib's MaskablePPO against `random`, and play with the result.

pip install ".[rl]" sb3-contrib
python examples/ppo.py                                 # writes ppo.zip
splendor arena examples/ppo.py:Trained random
splendor serve --bot ppo=examples/ppo.py:Trained
"""

import sys

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from splendor.envs import PolicyBot

MODEL = "ppo.zip"
STEPS = 150_000

torch.set_num_threads(1)  # The network is too small to gain from more.


def make_env() -> gymnasium.Env:
    # Without the built-in wrappers, so that MaskablePPO finds `action_masks()`.
    return gymnasium.make("Splendor-v0", opponent="random").unwrapped


def train(steps: int) -> None:
    games = make_vec_env(make_env, n_envs=16, seed=0)
    model = MaskablePPO(
        "MlpPolicy",
        games,
        n_steps=256,
        batch_size=256,
        learning_rate=1e-3,
        n_epochs=4,
        seed=0,
        verbose=1,
    )
    model.learn(steps).save(MODEL)


class Trained(PolicyBot):
    def __init__(self) -> None:
        model = MaskablePPO.load(MODEL, device="cpu")
        super().__init__(
            lambda seen, mask: model.predict(seen, action_masks=mask, deterministic=True)[0]
        )


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else STEPS)
