"""Measures the batched environment's steps a second, without the time to choose actions."""

import time

import numpy as np

from splendor.envs import SplendorVectorEnv

GAMES, STEPS = 4096, 300


def steps_per_second(players: int) -> float:
    env = SplendorVectorEnv(GAMES, players, level="hard" if players == 1 else None)
    _, info = env.reset(seed=0)
    rng, seconds = np.random.default_rng(0), 0.0
    for step in range(STEPS + 1):
        mask = info["action_mask"]
        actions = (rng.random(mask.shape, np.float32) + mask).argmax(1)
        started = time.process_time()
        *_, info = env.step(actions)
        seconds += (time.process_time() - started) * (step > 0)  # The first may compile.
    return GAMES * STEPS / seconds


if __name__ == "__main__":
    for players in (1, 2, 3, 4):
        print(f"{players} playing: {steps_per_second(players):,.0f} steps a second")
