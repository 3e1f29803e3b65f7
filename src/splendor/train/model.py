"""The network of `engine/network/forward.py`, written in PyTorch so that it can be fitted."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn, relu

from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.position import CARD_SLOTS, TABLE_SLOTS
from splendor.engine.network.forward import STRENGTH, TERMS
from splendor.engine.network.layers import DEEP_NAMES, WEIGHTS
from splendor.engine.network.weights import layers_of, weights_from

# Sums over many cards start small, or they would drown the other inputs of their layer.
_FIRST_SCALE = dict.fromkeys(("gem_lacked", "gem_charged", "gem2_lacked", "gem2_given"), 0.1)
_FIRST_SCALE |= dict.fromkeys(("seat_pooled", "seat2_pooled"), 0.1)
_FIRST_SCALE |= dict.fromkeys(("gem_given", "card_costs", "card_gives"), 0.2)
_FIRST_SCALE |= dict.fromkeys(("card2_lacks", "card2_gives"), 0.2)
_FIRST_SCALE |= dict.fromkeys(("seat_out", "card_out", "gem_out"), 0.2)
# These start at zero, so that a shallow network made deep plays as it did.
_FIRST_SCALE |= dict.fromkeys(("plans_in", "reach_in", "seat2_out", "card2_plan", "gem2_plan"), 0)


class Model(nn.Module):
    def __init__(self, weights: Any = None) -> None:
        """Makes a network of two blocks. Layers that the weights lack are initialised afresh."""
        super().__init__()
        self.w = nn.ParameterDict()
        given = {} if weights is None else layers_of(weights)
        for name in DEEP_NAMES:
            shape = WEIGHTS[name].shape
            fresh = torch.randn(shape) * _FIRST_SCALE.get(name, 0.7) / shape[0] ** 0.5
            self.w[name] = torch.tensor(given[name]) if name in given else fresh
        sums = np.zeros((TERMS.max() + 1, ACTIONS), np.float32)
        sums[TERMS, np.arange(ACTIONS)[:, None]] = 1
        self.sums = nn.Buffer(torch.from_numpy(sums[:-1]), persistent=False)
        on_table = torch.arange(CARD_SLOTS)[:, None] < TABLE_SLOTS
        self.on_table = nn.Buffer(on_table.float(), persistent=False)

    def weights(self) -> Any:
        return weights_from({name: self.w[name].detach().cpu().numpy() for name in DEEP_NAMES})

    def forward(self, features: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Returns each seat's strength and each action's logit, given `features_of` positions."""
        w = self.w
        cards, gems, outlook = self._first_block(features)
        cards2, gems2, outlook2 = self._second_block(features, cards, gems, outlook)
        seat_out = outlook @ w["seat_out"] + outlook2 @ w["seat2_out"]
        card_plan = cards[0] @ w["card_plan"] + cards2[0] @ w["card2_plan"]
        gem_plan = gems[0] @ w["gem_plan"] + gems2[0] @ w["gem2_plan"]
        card_out = relu(card_plan + outlook[0] @ w["card_outlook"]) @ w["card_out"]
        gem_out = relu(gem_plan + outlook[0] @ w["gem_outlook"]) @ w["gem_out"]
        outputs = torch.cat([seat_out[0], card_out, gem_out], 1)
        return seat_out[..., 0, STRENGTH].T, outputs.flatten(1) @ self.sums

    def _first_block(self, features: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        w = self.w
        first_cards = relu(self._layer(card_in=features["cards"], plans_in=features["plans"]))
        links = torch.cat([features["lacks"], features["costs"], features["gives"]], -2)
        lacked, charged, given = (links @ first_cards).chunk(3, -2)
        inputs = {"gem_lacked": lacked, "gem_charged": charged, "gem_given": given}
        gems = relu(self._layer(gem_in=features["gems"], **inputs))
        replies = torch.cat([gems @ w["card_costs"], gems @ w["card_gives"]], -2)
        cards = relu(first_cards @ w["card_again"] + links[..., gems.shape[-2] :, :].mT @ replies)
        inputs = {"seat_in": features["seat"], "reach_in": features["reach"]}
        summary = relu(self._layer(seat_pooled=_pooled(cards, gems), **inputs))
        return cards, gems, relu(self._layer(outlook_own=summary, outlook_rivals=_rivals(summary)))

    def _second_block(
        self, features: dict[str, Tensor], cards: Tensor, gems: Tensor, outlook: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        w = self.w
        links = torch.cat([features["lacks"], features["gives"]], -2)
        lacked, given = (links @ cards).chunk(2, -2)
        inputs = {"gem2_rivals": _rivals(gems), "gem2_lacked": lacked, "gem2_given": given}
        gems = relu(self._layer(gem2_own=gems, **inputs) + outlook @ w["gem2_outlook"])
        replies = torch.cat([gems @ w["card2_lacks"], gems @ w["card2_gives"]], -2)
        seen = cards @ w["card2_own"] + (_rivals(cards) * self.on_table) @ w["card2_rivals"]
        cards = relu(seen + links.mT @ replies + outlook @ w["card2_outlook"])
        summary = relu(self._layer(seat2_pooled=_pooled(cards, gems), seat2_outlook=outlook))
        outlook = relu(self._layer(outlook2_own=summary, outlook2_rivals=_rivals(summary)))
        return cards, gems, outlook

    def _layer(self, **inputs: Tensor) -> Tensor:
        """Multiplies each input by the weights of the same name, and returns the sum."""
        return torch.cat([*inputs.values()], -1) @ torch.cat([self.w[name] for name in inputs])


def _pooled(cards: Tensor, gems: Tensor) -> Tensor:
    return torch.cat([cards.sum(-2), cards.max(-2).values, gems.sum(-2)], -1).unsqueeze(-2)


def _rivals(by_seat: Tensor) -> Tensor:
    """Returns, for each seat, the mean over the other seats."""
    if len(by_seat) == 2:
        return by_seat.flip(0)
    return (by_seat.sum(0) - by_seat) / max(1, len(by_seat) - 1)
