"""Rounds a network's activations and weights to bytes, which processors multiply much faster.

Each column of activations is spread over the whole numbers from 0 to `LARGEST`. The highest of them
stands for the column's *ceiling*, the highest value that training saw in it. A value above the
ceiling is clipped.
"""

from collections.abc import Sequence

import numpy as np

from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import EXPANDED
from splendor.engine.network.definition import Shape, define
from splendor.engine.network.graph import Input, Node, Product, Sum, Weight, in_order
from splendor.engine.network.program import padded

LARGEST = 127
BYTES_A_LANE = 4
LOWEST_CEILING = 2.0**-10
_FLOAT_INPUTS = "seat", "reach", "more_seat", "more_cards"
"""These inputs can be negative, or say too much about the value to be rounded."""


def rounded_products(node: Node) -> dict[Weight, Node]:
    """Returns the layers of a sum that are multiplied as bytes, each with its activations."""
    terms = node.terms if isinstance(node, Sum) else ()
    return {
        right: left
        for left, right, _ in (term for term in terms if isinstance(term, Product))
        if isinstance(right, Weight)
        and not (isinstance(left, Input) and left.name in _FLOAT_INPUTS)
    }


def rounded_layers(shape: Shape) -> list[Weight]:
    return [layer for node in in_order(define(shape, EXPANDED)) for layer in rounded_products(node)]


def factors_for(ceilings: Array) -> Array:
    """Returns the row of factors that turn activations into their bytes."""
    return padded(LARGEST / ceilings.astype(np.float32))


def quantise(layers: Sequence[Array], ceilings: Sequence[Array]) -> tuple[list[Array], Array]:
    """Rounds the layers of one sum, given the ceilings of the activations that each multiplies.

    It returns the layers, with every four rows packed into one, and the value of 1 in each column
    of the sum.
    """
    exact = [layer.astype(float) * top.T / LARGEST for layer, top in zip(layers, ceilings)]
    units = np.abs(np.concatenate(exact)).max(0, keepdims=True).clip(min=1e-30) / LARGEST
    packed = [_packed(padded(np.rint(layer / units).astype(np.int8))) for layer in exact]
    return packed, padded(units.astype(np.float32))


def _packed(layer: Array) -> Array:
    whole = np.pad(layer, ((0, -len(layer) % BYTES_A_LANE), (0, 0)))
    by_lane = whole.reshape(-1, BYTES_A_LANE, layer.shape[1]).transpose(0, 2, 1)
    return by_lane.copy().view(np.int32)[..., 0]
