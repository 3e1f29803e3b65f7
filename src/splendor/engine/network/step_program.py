"""Turns a network into steps, which `interpreter.py` runs where no machine code can be written."""

from collections.abc import Iterator, Mapping

from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import Layout
from splendor.engine.network.definition import Shape
from splendor.engine.network.graph import Node, Pool, Product, Rivals, Sum, Weight
from splendor.engine.network.program import POOL, RELU, RIVALS, SUM, Program, padded, padded_width

_DEEPEST = 64
"""A product is split into terms of at most this depth, so that one word has a bit for each."""


class StepProgram(Program):
    def __init__(self, shape: Shape, layout: Layout, layers: Mapping[str, Array]) -> None:
        super().__init__(shape, layout)
        self._layers = layers
        self._steps, self._terms = list[tuple[int, ...]](), list[tuple[int, ...]]()
        ends = []
        for part in self.parts:
            for node in part:
                if node not in self.places:
                    self.places[node] = self._add(node)
            ends.append(len(self._steps))
        self.finish(steps=self._steps, terms=self._terms, first_steps=(0, *ends))

    def _add(self, node: Node) -> int:
        """Adds what gives the node's value, and returns its place."""
        match node:
            case Weight(name=name):
                return self.add_weights(padded(self._layers[name]))
            case Sum(terms=terms, relu=relu):
                parts = [part for term in terms for part in self._parts_of(term)]
                return self._add_step(RELU if relu else SUM, node, parts)
            case Pool(cards=cards, gems=gems):
                sources = [self._source(cards, cards.rows), self._source(gems, gems.rows)]
                return self._add_step(POOL, node, sources)
            case Rivals(own=own, shared_rows=rows):
                return self._add_step(RIVALS, node, [self._source(own, rows)])
        raise TypeError(node)

    def _add_step(self, kind: int, node: Node, terms: list[tuple[int, ...]]) -> int:
        width, first = padded_width(node.width), len(self._terms)
        out = self.reserve(node.rows * width)
        self._terms += terms
        self._steps.append((kind, out, node.rows, width, first, len(self._terms)))
        return out

    def _source(self, node: Node, rows: int) -> tuple[int, ...]:
        return self.places[node], node.width, 1, rows, 0, False

    def _parts_of(self, term: Product | Node) -> Iterator[tuple[int, ...]]:
        if isinstance(term, Node):  # The row is multiplied by the seat's first input, which is 1.
            yield self.place_of_input("seat"), 0, 0, 1, self.places[term], False
            return
        left, right, transposed = term
        down, across = (1, left.width) if transposed else (left.width, 1)
        for first in range(0, right.rows, _DEEPEST):
            start, depth = self.places[left] + first * across, min(_DEEPEST, right.rows - first)
            factors = self.places[right] + first * padded_width(right.width)
            yield start, down, across, depth, factors, isinstance(right, Weight)
