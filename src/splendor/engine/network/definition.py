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

from splendor.engine.game.position import TABLE_SLOTS
from splendor.engine.network.features import FEATURES
from splendor.engine.network.graph import Input, Node, Pool, Product, Rivals, Sum, Weight, in_order
from splendor.engine.network.outputs import OUTPUTS

INPUTS_SINCE = {"plans": 2, "reach": 2}
"""These inputs were added in these versions of the features. Older networks do not read them."""
LATEST_FEATURES = max(INPUTS_SINCE.values())


class Shape(NamedTuple):
    features: int = LATEST_FEATURES
    blocks: int = 2
    narrow: int = 32
    """Each card and each gem is described by this many numbers."""
    wide: int = 64
    """Each seat is described by this many numbers."""

    def at_least(self, other: "Shape") -> "Shape":
        """Returns this shape with any inputs and blocks that only the other one has."""
        features, blocks = max(self.features, other.features), max(self.blocks, other.blocks)
        return self._replace(features=features, blocks=blocks)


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


def _input(name: str) -> Input:
    rows, width = FEATURES[name].shape
    return Input(rows, width, name)


_LACKS, _COSTS, _GIVES = map(_input, ("lacks", "costs", "gives"))


@cache
def define(shape: Shape) -> Heads:
    blocks = [_first_block(shape)]
    for number in range(2, shape.blocks + 1):
        blocks.append(_later_block(shape, number, blocks[-1]))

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
    return [node for node in in_order(define(shape)) if isinstance(node, Weight)]


def inputs_of(shape: Shape) -> list[str]:
    return [node.name for node in in_order(define(shape)) if isinstance(node, Input)]


def _first_block(shape: Shape) -> _Block:
    narrow, wide = shape.narrow, shape.wide

    def added(*inputs: str) -> list[_Dense]:
        known = (name for name in inputs if INPUTS_SINCE[name] <= shape.features)
        return [_Dense(_input(name), f"{name}_in", _IDLE) for name in known]

    first_cards = _relu(narrow, _Dense(_input("cards"), "card_in"), *added("plans"))
    gems = _relu(
        narrow,
        _Dense(_input("gems"), "gem_in"),
        _Dense(_to_gems(_LACKS, first_cards), "gem_lacked", _SMALLER),
        _Dense(_to_gems(_COSTS, first_cards), "gem_charged", _SMALLER),
        _Dense(_to_gems(_GIVES, first_cards), "gem_given", _SMALL),
    )
    cards = _relu(
        narrow,
        _Dense(first_cards, "card_again"),
        _to_cards(_COSTS, gems, "card_costs"),
        _to_cards(_GIVES, gems, "card_gives"),
    )
    summary = _relu(
        wide,
        _Dense(_input("seat"), "seat_in"),
        _Dense(Pool(1, 3 * narrow, cards, gems), "seat_pooled", _SMALLER),
        *added("reach"),
    )
    return _Block(cards, gems, _outlook(summary, "outlook"))


def _later_block(shape: Shape, n: int, before: _Block) -> _Block:
    narrow, wide = shape.narrow, shape.wide
    gems = _relu(
        narrow,
        _Dense(before.gems, f"gem{n}_own"),
        _Dense(_rivals(before.gems), f"gem{n}_rivals"),
        _Dense(_to_gems(_LACKS, before.cards), f"gem{n}_lacked", _SMALLER),
        _Dense(_to_gems(_GIVES, before.cards), f"gem{n}_given", _SMALLER),
        _sum(narrow, _Dense(before.outlook, f"gem{n}_outlook")),
    )
    cards = _relu(
        narrow,
        _Dense(before.cards, f"card{n}_own"),
        _Dense(_rivals(before.cards, TABLE_SLOTS), f"card{n}_rivals"),
        _to_cards(_LACKS, gems, f"card{n}_lacks"),
        _to_cards(_GIVES, gems, f"card{n}_gives"),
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
