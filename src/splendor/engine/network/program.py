"""Turns a network into a list of steps, which `forward.py` runs.

The steps are data, so one compiled engine runs networks of every shape. Each seat has a stretch of
memory that starts with its `Features` and goes on with the result of each step. A place is an
index into such a stretch, or into the weights.
"""

import zlib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array, Byte, Int32, Int64, layout_of, records
from splendor.engine.compile.simd import LANES
from splendor.engine.game.layouts import EXPANDED, Layout
from splendor.engine.game.position import SEATS
from splendor.engine.network.definition import FEATURES, Shape, define
from splendor.engine.network.features import Features
from splendor.engine.network.graph import Input, Node, Pool, Product, Rivals, Sum, Weight, in_order
from splendor.engine.network.outputs import MOST_LOGIT_TERMS, STRENGTH, logit_terms

SUM, RELU, POOL, RIVALS = range(4)
TILE_ROWS, TILE_VECTORS = 5, 4
"""A sum is computed in tiles: one or two vectors in each of five rows, or four of a single row."""
TALL_DEPTH, FLAT_DEPTH = 2 * LANES, 4 * LANES
"""A product is split into terms of at most this depth, for the two kinds of tile."""
_ACTIONS = EXPANDED.searched_actions
_FLOAT = np.dtype(np.float32)


class Step:
    kind: Byte
    out: Int32
    rows: Int32
    width: Int32
    first_term: Int32
    end_term: Int32


class Term:
    """One product of a sum. For the other kinds of step, `left` and `depth` give a source."""

    left: Int32
    row_stride: Int32
    depth_stride: Int32
    depth: Int32
    right: Int32
    is_weight: Byte
    """If this is set, `right` is a place in the weights."""
    is_sparse: Byte
    """If this is set, `left` holds many zeros."""


class Outline:
    checksum: Int64
    """This tells the network from others."""
    features: Byte
    value_steps: Int32
    """These first steps give the strengths. The rest give the logits, and run for one seat."""
    stretch: Int32
    strength: Int32
    logits: Annotated[Array, "i4", (_ACTIONS, MOST_LOGIT_TERMS)]
    """An action's logit is the sum of the numbers in these places."""


STEP, TERM, OUTLINE = map(layout_of, (Step, Term, Outline))


class Evaluator(NamedTuple):
    """A network's program, with the memory to run it. Each thread needs an evaluator of its own."""

    outline: Outline
    steps: list[Step]
    terms: list[Term]
    weights: Array
    memory: Array
    features: list[Features]
    """This is the start of each seat's stretch of `memory`."""
    exact: bool
    """If this is set, sums round as on every other processor, however slow that is on this one."""


class Program:
    def __init__(self, shape: Shape, layers: Mapping[str, Array], layout: Layout) -> None:
        heads, self._features = define(shape, layout), FEATURES[layout]
        self._layers, self._places = layers, dict[Node, int]()
        self._steps, self._terms = list[tuple[int, ...]](), list[tuple[int, ...]]()
        self._matrices = list[Array]()
        zero = _padded(self._features.itemsize // _FLOAT.itemsize)  # Nothing writes to this place.
        self._stretch = zero + LANES

        self._add_all(in_order([heads.seat]))
        value_steps = len(self._steps)
        self._add_all(in_order(heads))
        logits = np.full((_ACTIONS, MOST_LOGIT_TERMS), zero)
        for action, outputs in logit_terms(layout).items():
            for term, (head, row, column) in enumerate(outputs):
                node = getattr(heads, head)
                logits[action, term] = self._places[node] + row * _padded(node.width) + column
        strength = self._places[heads.seat] + STRENGTH
        # The last tile of a narrow matrix reads past its end, and discards what it finds there.
        flat = np.concatenate([*self._matrices, np.zeros(TILE_VECTORS * LANES)])
        weights = records(_FLOAT, len(flat))
        weights[:] = flat
        outline = zlib.crc32(weights), shape.features, value_steps, self._stretch, strength, logits
        self._fixed: tuple[Any, Any, Any, Array] = (
            np.array([outline], OUTLINE)[0],
            np.array(self._steps, STEP),
            np.array(self._terms, TERM),
            weights,
        )

    def evaluator(self, exact: bool = False) -> Evaluator:
        memory = records(_FLOAT, SEATS * self._stretch + FLAT_DEPTH)  # Tiles read a little ahead.
        features: Any = np.ndarray(
            SEATS, self._features, memory, strides=self._stretch * _FLOAT.itemsize
        )
        return Evaluator(*self._fixed, memory, features, exact)

    def _add_all(self, nodes: list[Node]) -> None:
        for node in nodes:
            if node not in self._places:
                self._places[node] = self._add(node)

    def _add(self, node: Node) -> int:
        """Adds what gives the node's value, and returns its place."""
        match node:
            case Input(name=name):
                return self._place_of_input(name)
            case Weight(name=name):
                padding = (0, 0), (0, _padded(node.width) - node.width)
                self._matrices.append(np.pad(self._layers[name], padding).ravel())
                return sum(map(len, self._matrices[:-1]))
            case Sum(terms=terms, relu=relu):
                assert node.rows == 1 or node.rows >= TILE_ROWS
                parts = [part for term in terms for part in self._parts_of(term, node)]
                return self._add_step(RELU if relu else SUM, node, parts)
            case Pool(cards=cards, gems=gems):
                sources = [self._source(cards, cards.rows), self._source(gems, gems.rows)]
                return self._add_step(POOL, node, sources)
            case Rivals(own=own, shared_rows=rows):
                return self._add_step(RIVALS, node, [self._source(own, rows)])
        raise TypeError(node)

    def _add_step(self, kind: int, node: Node, terms: list[tuple[int, ...]]) -> int:
        out, width, first = self._stretch, _padded(node.width), len(self._terms)
        self._stretch += node.rows * width
        self._terms += terms
        self._steps.append((kind, out, node.rows, width, first, len(self._terms)))
        return out

    def _source(self, node: Node, rows: int) -> tuple[int, ...]:
        return self._places[node], node.width, 1, rows, 0, False, False

    def _parts_of(self, term: Product | Node, out: Node) -> Iterator[tuple[int, ...]]:
        if isinstance(term, Node):  # The row is multiplied by the seat's first input, which is 1.
            yield self._place_of_input("seat"), 0, 0, 1, self._places[term], False, False
            return
        left, right, transposed = term
        down, across = (1, left.width) if transposed else (left.width, 1)
        most = FLAT_DEPTH if out.rows == 1 else TALL_DEPTH
        is_sparse = not transposed and (out.rows == 1 or not isinstance(left, Input))
        for first in range(0, right.rows, most):
            start, depth = self._places[left] + first * across, min(most, right.rows - first)
            factors = self._places[right] + first * _padded(right.width)
            yield start, down, across, depth, factors, isinstance(right, Weight), is_sparse

    def _place_of_input(self, name: str) -> int:
        assert self._features.fields
        return int(self._features.fields[name][1]) // _FLOAT.itemsize


def _padded(width: int) -> int:
    return -(-width // LANES) * LANES
