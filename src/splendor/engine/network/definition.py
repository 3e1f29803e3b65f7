"""Defines the network, which gives each seat a strength and each action a logit.

Every seat passes through the same layers. In a block, each card's numbers feed the gems that it
needs and gives, the gems feed back into the cards, and both are pooled into a summary of the seat.
Each summary is then combined with the mean of the other seats' into an outlook. Later blocks also
see each card and gem as the other seats do.

The terms of a sum are added in the order given here. Deals depend on the dealer's exact results,
so new terms go after the old ones.
"""

from functools import cache
from typing import NamedTuple

from splendor.engine.game.layouts import BASE, EXPANDED, Layout
from splendor.engine.network import expansion_features, features
from splendor.engine.network.graph import Input, Node, Pool, Product, Rivals, Sum, Weight, in_order
from splendor.engine.network.outputs import OUTPUTS

FEATURES = {BASE: features.FEATURES, EXPANDED: expansion_features.FEATURES}
"""This gives the type of the record that holds one seat's inputs."""
INPUTS_SINCE = {"plans": 2, "reach": 2, "more_cards": 3, "more_gems": 3, "more_seat": 3}
"""These inputs were added in these versions of the features. Older networks do not read them."""
LATEST_FEATURES = max(INPUTS_SINCE.values())


class Shape(NamedTuple):
    features: int = 2
    """Version 3 adds only the pieces of the expansions."""
    blocks: int = 2
    narrow: int = 32
    """Each card and each gem is described by this many numbers."""
    wide: int = 64
    """Each seat is described by this many numbers."""

    def at_least(self, other: "Shape") -> "Shape":
        """Returns this shape with any inputs and blocks that only the other one has."""
        version, blocks = max(self.features, other.features), max(self.blocks, other.blocks)
        return self._replace(features=version, blocks=blocks)


class Heads(NamedTuple):
    """The network's outputs. `outputs.py` says what their columns mean."""

    seat: Node
    cards: Node
    gems: Node


class _Block(NamedTuple):
    cards: Node
    gems: Node
    outlook: Node


class _Dense(NamedTuple):
    """A term that multiplies its source by the weights of this name."""

    source: Node
    name: str
    first_scale: float = 0.7


# Sums over many cards start small, or they would drown the other inputs of their layer.
_SMALL, _SMALLER = 0.2, 0.1
_IDLE = 0.0
"""Weights that start at zero can join a trained network without changing how it plays."""


@cache
def _inputs(layout: Layout) -> dict[str, Input]:
    shapes = {name: FEATURES[layout][name].shape for name in FEATURES[layout].names or ()}
    return {name: Input(rows, width, name) for name, (rows, width) in shapes.items()}


@cache
def define(shape: Shape, layout: Layout) -> Heads:
    """Returns the network for one layout, which decides the number of cards but not the weights."""
    blocks = [_first_block(shape, layout)]
    for number in range(2, shape.blocks + 1):
        blocks.append(_later_block(shape, layout, number, blocks[-1]))

    def from_each_block(part: str, name: str, first_scale: float) -> list[_Dense]:
        return [
            _Dense(getattr(block, part), name.format(n or ""), _IDLE if n else first_scale)
            for n, block in zip((0, *range(2, shape.blocks + 1)), blocks)
        ]

    def head(piece: str) -> Node:
        context = _sum(shape.narrow, _Dense(blocks[0].outlook, f"{piece}_outlook"))
        plan = _relu(shape.narrow, *from_each_block(f"{piece}s", piece + "{}_plan", 0.7), context)
        return _sum(OUTPUTS, _Dense(plan, f"{piece}_out", _SMALL))

    seat = _sum(OUTPUTS, *from_each_block("outlook", "seat{}_out", _SMALL))
    return Heads(seat, head("card"), head("gem"))


def weights_of(shape: Shape) -> list[Weight]:
    return [node for node in in_order(define(shape, EXPANDED)) if isinstance(node, Weight)]


def inputs_of(shape: Shape, layout: Layout) -> list[str]:
    return [node.name for node in in_order(define(shape, layout)) if isinstance(node, Input)]


def _first_block(shape: Shape, layout: Layout) -> _Block:
    narrow, wide, inputs = shape.narrow, shape.wide, _inputs(layout)
    lacks, costs, gives = inputs["lacks"], inputs["costs"], inputs["gives"]

    def added(*names: str) -> list[_Dense]:
        known = (name for name in names if name in inputs and INPUTS_SINCE[name] <= shape.features)
        return [_Dense(inputs[name], f"{name}_in", _IDLE) for name in known]

    first_cards = _relu(narrow, _Dense(inputs["cards"], "card_in"), *added("plans", "more_cards"))
    gems = _relu(
        narrow,
        _Dense(inputs["gems"], "gem_in"),
        _Dense(_to_gems(lacks, first_cards), "gem_lacked", _SMALLER),
        _Dense(_to_gems(costs, first_cards), "gem_charged", _SMALLER),
        _Dense(_to_gems(gives, first_cards), "gem_given", _SMALL),
        *added("more_gems"),
    )
    cards = _relu(
        narrow,
        _Dense(first_cards, "card_again"),
        _to_cards(costs, gems, "card_costs"),
        _to_cards(gives, gems, "card_gives"),
    )
    summary = _relu(
        wide,
        _Dense(inputs["seat"], "seat_in"),
        _Dense(Pool(1, 3 * narrow, cards, gems), "seat_pooled", _SMALLER),
        *added("reach", "more_seat"),
    )
    return _Block(cards, gems, _outlook(summary, "outlook"))


def _later_block(shape: Shape, layout: Layout, n: int, before: _Block) -> _Block:
    narrow, wide = shape.narrow, shape.wide
    lacks, gives = _inputs(layout)["lacks"], _inputs(layout)["gives"]
    gems = _relu(
        narrow,
        _Dense(before.gems, f"gem{n}_own"),
        _Dense(_rivals(before.gems), f"gem{n}_rivals"),
        _Dense(_to_gems(lacks, before.cards), f"gem{n}_lacked", _SMALLER),
        _Dense(_to_gems(gives, before.cards), f"gem{n}_given", _SMALLER),
        _sum(narrow, _Dense(before.outlook, f"gem{n}_outlook")),
    )
    cards = _relu(
        narrow,
        _Dense(before.cards, f"card{n}_own"),
        _Dense(_rivals(before.cards, layout.table_slots), f"card{n}_rivals"),
        _to_cards(lacks, gems, f"card{n}_lacks"),
        _to_cards(gives, gems, f"card{n}_gives"),
        _sum(narrow, _Dense(before.outlook, f"card{n}_outlook")),
    )
    summary = _relu(
        wide,
        _Dense(before.outlook, f"seat{n}_outlook"),
        _Dense(Pool(1, 3 * narrow, cards, gems), f"seat{n}_pooled", _SMALLER),
    )
    return _Block(cards, gems, _outlook(summary, f"outlook{n}"))


def _outlook(summary: Node, name: str) -> Node:
    own, rivals = _Dense(summary, f"{name}_own"), _Dense(_rivals(summary), f"{name}_rivals")
    return _relu(summary.width, own, rivals)


def _rivals(own: Node, shared_rows: int | None = None) -> Node:
    return Rivals(own.rows, own.width, own, shared_rows or own.rows)


def _to_gems(links: Node, cards: Node) -> Node:
    """Returns, for each gem, the sum of the cards that are linked to it."""
    return _sum(cards.width, Product(links, cards))


def _to_cards(links: Node, gems: Node, name: str) -> Product:
    """Returns, for each card, the sum of the messages from the gems that are linked to it."""
    return Product(links, _sum(gems.width, _Dense(gems, name, _SMALL)), transposed=True)


def _relu(width: int, *terms: _Dense | Product | Node) -> Node:
    return _sum(width, *terms, relu=True)


def _sum(width: int, *terms: _Dense | Product | Node, relu: bool = False) -> Node:
    products = tuple(
        Product(term.source, Weight(term.source.width, width, term.name, term.first_scale))
        if isinstance(term, _Dense)
        else term
        for term in terms
    )
    first = products[0]
    assert isinstance(first, Product)
    return Sum(first.left.width if first.transposed else first.left.rows, width, products, relu)
