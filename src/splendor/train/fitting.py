"""Fitting a network to examples."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from splendor.engine.compile.jit import Array
from splendor.train.examples import NOT_SEARCHED, features_of
from splendor.train.model import Model

BATCH = 256
VALUE_WEIGHT = 4.0
AVERAGED_STEPS = 100
"""Games are played with a running average of the weights, which is steadier than the latest."""


class Learner:
    def __init__(self, weights: Any, seed: int) -> None:
        torch.manual_seed(seed)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._model = Model(weights).to(self._device)
        average = get_ema_multi_avg_fn(1 - 1 / AVERAGED_STEPS)  # type: ignore[no-untyped-call]
        self._average: Any = AveragedModel(self._model, multi_avg_fn=average)
        self._optimiser = torch.optim.AdamW(self._model.parameters(), weight_decay=0.02, fused=True)

    def weights(self) -> Any:
        return self._average.module.weights()

    def fit(
        self, pools: Sequence[Array], seen: int, rate: float, rng: np.random.Generator
    ) -> tuple[float, float]:
        """Each pool has one number of players. Returns the mean policy and value losses."""
        self._optimiser.param_groups[0]["lr"] = rate
        sizes = np.array([len(pool) for pool in pools])
        losses = []
        for drawn in rng.choice(len(pools), max(1, seen // BATCH), p=sizes / sizes.sum()):
            policy, value = self.losses(pools[drawn][rng.integers(sizes[drawn], size=BATCH)])
            self._optimiser.zero_grad()
            torch.autograd.backward(policy + VALUE_WEIGHT * value)
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 2.0, foreach=True)
            self._optimiser.step()
            self._average.update_parameters(self._model)
            losses.append((policy.item(), value.item()))
        policy_loss, value_loss = np.mean(losses, 0)
        return float(policy_loss), float(value_loss)

    def losses(self, examples: Array) -> tuple[Tensor, Tensor]:
        """How far the policy and the values are from their targets, as KL divergences."""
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
        return _divergence(logits, policy.clamp(min=0)), _divergence(strengths, values.clamp(0, 1))

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self._device, torch.float32)


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    return torch.nn.functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")
