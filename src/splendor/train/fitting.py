"""Fits a network to training examples with PyTorch."""

from typing import Any

import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch import Tensor
from torch.optim.swa_utils import AveragedModel

from splendor.engine.compile.jit import Array
from splendor.train.examples import NOT_SEARCHED, features_of, picked
from splendor.train.model import Model

BATCH = 512
POLICY_WEIGHT, VALUE_WEIGHT = 0.3, 8.0
AVERAGED_STEPS = 300
"""Games are played with a running average of the weights, which is steadier than the latest."""


class Learner:
    def __init__(self, weights: Any, seed: int) -> None:
        torch.manual_seed(seed)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._model = Model(weights).to(self._device)
        self._average: Any = AveragedModel(self._model, avg_fn=_averaged)
        self._optimiser = SOAP(self._model.parameters(), weight_decay=0.02)

    def weights(self) -> Any:
        return self._average.module.weights()

    def fit(
        self, examples: Array, seen: int, rate: float, rng: np.random.Generator
    ) -> tuple[float, float]:
        """Fits to `seen` examples drawn at random, and returns the mean policy and value losses."""
        self._optimiser.param_groups[0]["lr"] = rate
        players = np.array(examples["position"]["players"])
        pools = {count: np.flatnonzero(players == count) for count in np.unique(players)}
        losses = []
        for count in rng.choice(players, max(1, seen // BATCH)):  # Each has one player count.
            policy, value = self.losses(picked(examples, rng.choice(pools[count], BATCH)))
            self._optimiser.zero_grad()
            torch.autograd.backward(POLICY_WEIGHT * policy + VALUE_WEIGHT * value)
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 2.0, foreach=True)
            self._optimiser.step()
            self._average.update_parameters(self._model)
            losses.append((policy.item(), value.item()))
        policy_loss, value_loss = np.mean(losses, 0)
        return float(policy_loss), float(value_loss)

    def losses(self, examples: Array) -> tuple[Tensor, Tensor]:
        """Returns the KL divergences of the policy and of the values from their targets."""
        positions = examples["position"]
        strengths, logits = self._model(
            {k: self._tensor(v) for k, v in features_of(positions).items()}
        )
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

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self._device, torch.float32)


def _averaged(average: Tensor, latest: Tensor, steps: Tensor | int) -> Tensor:
    """Updates the running average, faster at first so that a short run leaves its start behind."""
    return average.lerp(latest, 1 / min(AVERAGED_STEPS, 1 + int(steps) / 4))


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    """Returns the summed KL divergence. A target with luck removed may lie outside 0 to 1."""
    entropy = torch.special.entr(target.clamp(0, 1)).sum()
    return -(target * logits.log_softmax(1)).sum() - torch.as_tensor(entropy)
