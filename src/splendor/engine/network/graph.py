"""The terms in which `definition.py` describes a network.

A node is a matrix that is computed once for each seat. It has a row for each card, a row for each
gem, or a single row for the seat. A `Program` lays the nodes out for the compiled engine,
and `train/model.py` evaluates the same nodes with PyTorch.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Node:
    rows: int
    width: int

    def sources(self) -> Iterable["Node"]:
        return ()


@dataclass(frozen=True, eq=False)
class Input(Node):
    """The field of `Features` that has this name."""

    name: str


@dataclass(frozen=True, eq=False)
class Weight(Node):
    """A matrix that training fits. The file of weights stores it under this name."""

    name: str
    first_scale: float
    """Training starts it with random numbers of this size, relative to the usual size."""


class Product(NamedTuple):
    left: Node
    right: Node
    transposed: bool = False
    """If this is set, `left` is transposed first."""


@dataclass(frozen=True, eq=False)
class Sum(Node):
    """A sum of matrix products. A term that is a node has one row, which is added to every row."""

    terms: tuple[Product | Node, ...]
    relu: bool
    """If this is set, negative results become zero."""

    def sources(self) -> Iterable[Node]:
        for term in self.terms:
            yield from (term.left, term.right) if isinstance(term, Product) else (term,)


@dataclass(frozen=True, eq=False)
class Pool(Node):
    """One row that holds the sum of the cards, their maximum, and the sum of the gems."""

    cards: Node
    gems: Node

    def sources(self) -> Iterable[Node]:
        return self.cards, self.gems


@dataclass(frozen=True, eq=False)
class Rivals(Node):
    """The mean of a node over the other seats, which is zero in solo."""

    own: Node
    shared_rows: int
    """Only these first rows mean the same to every seat. The other rows are zero."""

    def sources(self) -> Iterable[Node]:
        return (self.own,)


def in_order(outputs: Iterable[Node]) -> list[Node]:
    """Returns these nodes and all that they need, each after its sources."""
    found: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if node not in found:
            for source in node.sources():
                visit(source)
            found[node] = None

    for output in outputs:
        visit(output)
    return list(found)
