"""The network of `engine/network/forward.py` again, in PyTorch, so that it can be fitted."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn, relu

from splendor.engine.game.actions import ACTIONS
from splendor.engine.network.forward import STRENGTH, TERMS, WEIGHTS
from splendor.engine.network.weights import NAMES, weights_from

# Sums over many cards start small, or they would drown the other inputs of their layer.
_FIRST_SCALE = {"gem_lacked": 0.1, "gem_charged": 0.1, "gem_given": 0.2, "seat_pooled": 0.1}
_FIRST_SCALE |= dict.fromkeys(("card_costs", "card_gives", "seat_out", "card_out", "gem_out"), 0.2)


class Model(nn.Module):
    def __init__(self, weights: Any = None) -> None:
        super().__init__()
        self.w = nn.ParameterDict()
        for name in NAMES:
            shape = WEIGHTS[name].shape
            fresh = torch.randn(shape) * _FIRST_SCALE.get(name, 1) / shape[0] ** 0.5
            self.w[name] = fresh if weights is None else torch.tensor(weights[name])
        sums = np.zeros((TERMS.max() + 1, ACTIONS), np.float32)
        sums[TERMS, np.arange(ACTIONS)[:, None]] = 1
        self.sums = nn.Buffer(torch.from_numpy(sums[:-1]), persistent=False)

    def weights(self) -> Any:
        return weights_from({name: self.w[name].detach().cpu().numpy() for name in NAMES})

    def forward(self, features: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """From features by seat (the mover first) and position: strengths, and actions' logits."""
        w = self.w
        first_cards = relu(features["cards"] @ w["card_in"])
        links = torch.cat([features["lacks"], features["costs"], features["gives"]], -2)
        lacked, charged, given = (links @ first_cards).chunk(3, -2)
        gem_inputs = torch.cat([features["gems"], lacked, charged, given], -1)
        gems = relu(
            gem_inputs @ torch.cat([w["gem_in"], w["gem_lacked"], w["gem_charged"], w["gem_given"]])
        )
        replies = torch.cat([gems @ w["card_costs"], gems @ w["card_gives"]], -2)
        cards = relu(first_cards @ w["card_again"] + links[..., gems.shape[-2] :, :].mT @ replies)
        pooled = torch.cat([cards.sum(-2), cards.amax(-2), gems.sum(-2)], -1)
        summary = relu(features["seat"].squeeze(-2) @ w["seat_in"] + pooled @ w["seat_pooled"])

        rivals = (summary.sum(0) - summary) / max(1, len(summary) - 1)
        outlook = relu(summary @ w["outlook_own"] + rivals @ w["outlook_rivals"])
        seat_out = outlook @ w["seat_out"]

        card_plan = relu(cards[0] @ w["card_plan"] + (outlook[0] @ w["card_outlook"])[:, None])
        gem_plan = relu(gems[0] @ w["gem_plan"] + (outlook[0] @ w["gem_outlook"])[:, None])
        outputs = [seat_out[0, :, None], card_plan @ w["card_out"], gem_plan @ w["gem_out"]]
        return seat_out[..., STRENGTH].T, torch.cat(outputs, 1).flatten(1) @ self.sums
