"""A program is a network in the form that `forward.py` runs, with the layout of its memory.

It is either machine code (`assembled_program.py`) or a list of steps (`step_program.py`). Each seat
has a stretch of memory that starts with its `Features` and goes on with the network's nodes. A
place is an index into such a stretch, or into the weights.
"""

import zlib
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array, Byte, Int32, Int64, layout_of, records
from splendor.engine.compile.simd import LANES
from splendor.engine.game.layouts import EXPANDED, Layout
from splendor.engine.game.position import SEATS
from splendor.engine.network.definition import FEATURES, Shape, define
from splendor.engine.network.features import Features
from splendor.engine.network.graph import Input, Node, in_order
from splendor.engine.network.outputs import MOST_LOGIT_TERMS, STRENGTH, logit_terms

SUM, RELU, POOL, RIVALS = range(4)
VALUES, LOGITS = range(2)
"""A program has these two parts. The first runs for all seats, and the second for the mover."""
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


class Outline:
    checksum: Int64
    """This tells the network from others."""
    code: Annotated[list[int], "i8", 2]
    """These are the addresses of the machine code of the two parts, if there is any."""
    first_steps: Annotated[list[int], "i4", 3]
    """Otherwise, the parts start at these steps. The last number is the end of the second."""
    features: Byte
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
    """Gives out places. A subclass uses them for one way of computing, and then calls `finish`."""

    def __init__(self, shape: Shape, layout: Layout) -> None:
        self._shape, self._layout, self._features = shape, layout, FEATURES[layout]
        self.heads, self.stretch, self._matrices = define(shape, layout), 0, list[Array]()
        self.reserve(self._features.itemsize // _FLOAT.itemsize)
        self._zero = self.reserve(LANES)  # Nothing writes to this place.
        inputs = (node for node in in_order(self.heads) if isinstance(node, Input))
        for_values = in_order([self.heads.seat])
        self.parts = for_values, [node for node in in_order(self.heads) if node not in for_values]
        self.places: dict[Node, int] = {node: self.place_of_input(node.name) for node in inputs}

    def place_of_input(self, name: str) -> int:
        assert self._features.fields
        return int(self._features.fields[name][1]) // _FLOAT.itemsize

    def reserve(self, floats: int) -> int:
        """Makes each seat's stretch longer, and returns the place of the new room."""
        place, self.stretch = self.stretch, self.stretch + padded_width(floats)
        return place

    def add_weights(self, matrix: Array) -> int:
        """Adds floats or packed bytes to the weights, bit for bit, and returns their place."""
        self._matrices.append(matrix.ravel().view(np.int32))
        return sum(map(len, self._matrices[:-1]))

    def finish(
        self,
        code: Sequence[int] = (0, 0),
        steps: Sequence[tuple[int, ...]] = (),
        terms: Sequence[tuple[int, ...]] = (),
        first_steps: Sequence[int] = (0, 0, 0),
    ) -> None:
        logits = np.full((_ACTIONS, MOST_LOGIT_TERMS), self._zero)
        for action, outputs in logit_terms(self._layout).items():
            for term, (head, row, column) in enumerate(outputs):
                node = getattr(self.heads, head)
                logits[action, term] = self.places[node] + row * padded_width(node.width) + column
        # A step reads past the end of a narrow matrix, and discards what it finds there.
        self.add_weights(np.zeros(LANES, _FLOAT))
        weights = records(_FLOAT, sum(map(len, self._matrices)))
        np.concatenate(self._matrices, out=weights.view(np.int32))
        outline = (
            *(zlib.crc32(weights), code, first_steps, self._shape.features),
            *(self.stretch, self.places[self.heads.seat] + STRENGTH, logits),
        )
        self._fixed: tuple[Any, Any, Any, Array] = (
            np.array([outline], OUTLINE)[0],
            np.array([*steps], STEP),
            np.array([*terms], TERM),
            weights,
        )

    def evaluator(self, exact: bool = False) -> Evaluator:
        memory = records(_FLOAT, SEATS * self.stretch + LANES)  # Steps read a little ahead.
        features: Any = np.ndarray(
            SEATS, self._features, memory, strides=self.stretch * _FLOAT.itemsize
        )
        return Evaluator(*self._fixed, memory, features, exact)


def padded(matrix: Array) -> Array:
    """Adds columns of zeros, until each row fills whole vectors."""
    return np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % LANES)))


def padded_width(width: int) -> int:
    return -(-width // LANES) * LANES
