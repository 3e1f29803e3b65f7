"""Evaluates the network of `engine/network/definition.py` with PyTorch, in order to fit it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

import numpy as np
import torch
from torch import Tensor, nn

from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import BASE, Layout
from splendor.engine.network.definition import Shape, define, weights_of
from splendor.engine.network.graph import Input, Node, Pool, Product, Rivals, Sum, Weight, in_order
from splendor.engine.network.outputs import OUTPUTS, STRENGTH, logit_terms
from splendor.engine.network.quantisation import LOWEST_CEILING, rounded_layers, rounded_products
from splendor.engine.network.weights import Network


def grown(start: Network | None, shape: Shape) -> Network:
    """Returns a network of this shape. Layers that `start` lacks get random first values."""
    layers = dict(start.layers) if start else {}
    for weight in weights_of(shape):
        if weight.name not in layers:
            size = weight.first_scale / weight.rows**0.5
            layers[weight.name] = (torch.randn(weight.rows, weight.width) * size).numpy()
    return (
        replace(start, shape=shape, layers=layers, ceilings={}) if start else Network(shape, layers)
    )


class Model(nn.Module):
    def __init__(self, network: Network, layout: Layout = BASE) -> None:
        super().__init__()
        self._shape, self._calibration = network.shape, network.calibration
        self.layers = nn.ParameterDict({k: torch.tensor(v) for k, v in network.layers.items()})
        self._heads = define(network.shape, layout)
        heads, actions = self._heads._asdict(), layout.searched_actions
        sums = {head: torch.zeros(node.rows, OUTPUTS, actions) for head, node in heads.items()}
        for action, outputs in logit_terms(layout).items():
            for head, row, column in outputs:
                sums[head][row, column, action] = 1
        self.sums = nn.Buffer(torch.cat([*sums.values()]).flatten(0, 1), persistent=False)

    def network(self) -> Network:
        layers = {name: layer.detach().cpu().numpy().copy() for name, layer in self.layers.items()}
        return Network(self._shape, layers, self._calibration)

    def forward(self, features: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Returns each seat's strength and each action's logit, given `features_of` positions."""
        heads, values = self._heads, dict[Node, Tensor]()
        for node in in_order([heads.seat]):
            values[node] = self._value(node, values.__getitem__, features)

        def for_mover(node: Node) -> Tensor:
            if node in values:
                return values[node] if isinstance(node, Weight) else values[node][0]
            return self._value(node, for_mover, features)

        logits = torch.cat([*map(for_mover, heads)], 1).flatten(1) @ self.sums
        return values[heads.seat][..., 0, STRENGTH].T, logits

    @torch.no_grad()
    def ceilings(self, batches: Iterable[dict[str, Tensor]]) -> dict[str, Array]:
        """Returns the highest activations that each rounded layer gets from these features."""
        nodes, highest = in_order(self._heads), dict[Node, Tensor]()
        sources = {w: source for node in nodes for w, source in rounded_products(node).items()}
        for features in batches:
            values = dict[Node, Tensor]()
            for node in nodes:
                values[node] = self._value(node, values.__getitem__, features)
            for source in sources.values():
                seen = values[source].flatten(0, -2).amax(0, keepdim=True)
                highest[source] = seen.maximum(highest.get(source, seen))
        found = {w.name: _with_room(source, highest[source]) for w, source in sources.items()}
        return {w.name: np.ones((1, w.rows), "f4") for w in rounded_layers(self._shape)} | found

    def _value(self, node: Node, of: Callable[[Node], Tensor], inputs: dict[str, Tensor]) -> Tensor:
        match node:
            case Input(name=name):
                return inputs[name]
            case Weight(name=name):
                layer: Tensor = self.layers[name]
                return layer
            case Sum(terms=terms, relu=relu):
                total = reduce(Tensor.add_, (_term(term, of) for term in terms))
                return total.relu_() if relu else total
            case Pool(cards=cards, gems=gems):
                parts = of(cards).sum(-2), of(cards).max(-2).values, of(gems).sum(-2)
                return torch.cat(parts, -1).unsqueeze(-2)
            case Rivals(own=own, shared_rows=rows):
                return _mean_of_rivals(of(own), rows)
        raise TypeError(node)


def _with_room(source: Node, highest: Tensor) -> Array:
    """Leaves room in a column that was zero in nearly all the positions seen."""
    least = 1.0 if isinstance(source, Input) else max(LOWEST_CEILING, float(highest.mean()) / 10)
    return highest.clamp(min=least).cpu().numpy()


def _term(term: Product | Node, of: Callable[[Node], Tensor]) -> Tensor:
    if isinstance(term, Node):
        return of(term)
    return (of(term.left).mT if term.transposed else of(term.left)) @ of(term.right)


def _mean_of_rivals(by_seat: Tensor, shared_rows: int) -> Tensor:
    seats = len(by_seat)
    mean = by_seat.flip(0) if seats == 2 else (by_seat.sum(0) - by_seat).div_(max(1, seats - 1))
    mean[..., shared_rows:, :] = 0
    return mean
