"""Fits a network to training examples with PyTorch."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch import Tensor
from torch.optim.swa_utils import AveragedModel

from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import BASE, Layout
from splendor.engine.network.definition import LATEST_FEATURES, Shape
from splendor.engine.network.weights import Network
from splendor.train.examples import NOT_SEARCHED, features_of, picked
from splendor.train.model import Model, grown

BATCH = 512
POLICY_WEIGHT, VALUE_WEIGHT = 0.3, 8.0
AVERAGED_STEPS = 300
"""Games are played with a running average of the weights, which is steadier than the latest."""
WARM_UP_STEPS = 10
"""The optimiser's state is not saved, so after each start the rate rises over this many steps."""
CEILING_BATCHES = 6
"""The ceilings for quantising come from this many batches for each number of players."""
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""Such a processor fits much faster with 16-bit activations. Any other would be slower."""


class Learner:
    def __init__(self, start: Network | None, seed: int, layout: Layout = BASE) -> None:
        """Starts from these weights, with any layers added that the current network has."""
        torch.manual_seed(seed)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        shape = Shape() if layout is BASE else Shape(LATEST_FEATURES)
        self._shape = start.shape.at_least(shape) if start else shape
        self._model = Model(grown(start, self._shape), layout).to(self._device)
        self._average: Any = AveragedModel(self._model, multi_avg_fn=_update_average)
        self._optimiser = SOAP(self._model.parameters(), weight_decay=0.02)
        self._steps, self._samples = 0, list[Array]()

    def weights(self) -> Network:
        """Returns the fitted network, with the ceilings that it reaches in the latest examples."""
        average: Model = self._average.module
        ceilings = average.ceilings(map(self._features, self._samples)) if self._samples else {}
        return replace(average.network(), ceilings=ceilings)

    def fit(
        self,
        examples: Array,
        steps: int,
        rate: float,
        rng: np.random.Generator,
        stop: Callable[[], bool] = bool,
    ) -> tuple[float, float]:
        """Fits to batches drawn at random, and returns the mean policy and value losses."""
        torch.set_num_threads(1)  # The batches are small, and on a busy machine threads only spin.
        players = np.array(examples["position"]["players"])
        pools = {count: np.flatnonzero(players == count) for count in np.unique(players)}
        losses = []
        for count in rng.choice(players, steps):  # A batch has one number of players.
            self._steps += 1
            self._optimiser.param_groups[0]["lr"] = rate * min(1, self._steps / WARM_UP_STEPS)
            policy, value = self.losses(picked(examples, rng.choice(pools[count], BATCH)))
            self._optimiser.zero_grad()
            torch.autograd.backward(POLICY_WEIGHT * policy + VALUE_WEIGHT * value)
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 2.0, foreach=True)
            self._optimiser.step()
            self._average.update_parameters(self._model)
            losses.append((policy.item(), value.item()))
            if stop():
                break
        self._samples = [
            picked(examples, rng.choice(pool, BATCH))
            for pool in pools.values()
            for _ in range(CEILING_BATCHES)
        ]
        policy_loss, value_loss = np.mean(losses, 0)
        return float(policy_loss), float(value_loss)

    def losses(self, examples: Array) -> tuple[Tensor, Tensor]:
        """Returns the KL divergences of the policy and of the values from their targets."""
        positions = examples["position"]
        with torch.autocast("cpu", enabled=self._device == "cpu" and _HAS_BFLOAT16):
            strengths, logits = map(Tensor.float, self._model(self._features(examples)))
        players = strengths.shape[1]
        seats = (positions["mover"][:, None] + np.arange(players)) % players
        values = self._tensor(np.take_along_axis(examples["values"], seats, 1))
        if players == 1:
            strengths = torch.cat([strengths, torch.zeros_like(strengths)], 1)
            values = torch.cat([values, 1 - values], 1)
        policy = self._tensor(examples["policy"])
        logits = logits.masked_fill(policy == NOT_SEARCHED, -1e4)
        searched = (policy.amax(1) > 0).sum().clamp(min=1)
        return (
            _divergence(logits, policy.clamp(min=0)) / searched,
            _divergence(strengths, values) / len(values),
        )

    def _features(self, examples: Array) -> dict[str, Tensor]:
        features = features_of(examples["position"], self._shape)
        return {name: self._tensor(inputs) for name, inputs in features.items()}

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self._device, torch.float32)


def _update_average(averages: Any, latest: Any, steps: Tensor | int) -> None:
    """Updates the running average, faster at first so that a short run leaves its start behind."""
    share = 1 / min(AVERAGED_STEPS, 1 + int(steps) / 4)
    for average, weights in zip(averages, latest):
        average.lerp_(weights, share)


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    """Returns the summed KL divergence. A target with luck removed may lie outside 0 to 1."""
    entropy = torch.special.entr(target.clamp(0, 1)).sum()
    return -(target * logits.log_softmax(1)).sum() - torch.as_tensor(entropy)
