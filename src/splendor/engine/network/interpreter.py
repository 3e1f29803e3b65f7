"""Runs the steps of `step_program.py`, for processors without FMA, such as WebAssembly.

Each sum is added up in the same order as in machine code, so with FMA emulated it rounds alike.
"""

import numpy as np

from splendor.engine.compile.jit import Array, kernel, lowest_bit, routine
from splendor.engine.compile.simd import (
    LANES,
    Vector,
    filled,
    larger,
    load,
    multiply_add,
    nonzero_lanes,
    spread,
    store,
)
from splendor.engine.network.program import POOL, RELU, RIVALS, Evaluator, Step, Term


def run_steps(network: Evaluator, part: int, first_seat: int, end_seat: int) -> None:
    """Runs each step for all these seats before the next, while its weights are in the cache."""
    first_steps = network.outline.first_steps
    for number in range(first_steps[part], first_steps[part + 1]):
        step = network.steps[number]
        for seat in range(first_seat, end_seat):
            base = seat * network.outline.stretch
            if step.kind == POOL:
                _pool(network, step, base)
            elif step.kind == RIVALS:
                _average_rivals(network, step, seat, end_seat)
            elif network.exact:
                _exact_sum(network, step, base)
            else:
                _sum(network, step, base, False)


@routine
def _exact_sum(network: Evaluator, step: Step, base: int) -> None:
    """This second copy keeps the emulation of FMA out of the loops that the search runs."""
    _sum(network, step, base, True)


@kernel
def _sum(network: Evaluator, step: Step, base: int, exact: bool) -> None:
    """Computes a sum two vectors at a time. It skips zeros, which most numbers after a ReLU are."""
    memory, width, floor = network.memory, step.width, _floor(step)
    for row in range(step.rows):
        for column in range(0, width, 2 * LANES):
            a = b = filled(0)
            for number in range(step.first_term, step.end_term):
                term = network.terms[number]
                source = network.weights if term.is_weight else memory
                right = term.right + column + (0 if term.is_weight else base)
                left, across = base + term.left + row * term.row_stride, term.depth_stride
                pending = _nonzero_depths(memory, term, left)
                while pending:
                    depth = lowest_bit(pending)
                    pending &= pending - 1
                    factor, at = spread(memory, left + depth * across), right + depth * width
                    if exact:
                        a = multiply_add(factor, load(source, at), a)
                        b = multiply_add(factor, load(source, at + LANES), b)
                    else:
                        a = a + factor * load(source, at)
                        b = b + factor * load(source, at + LANES)
            out = base + step.out + row * width + column
            store(memory, out, larger(a, floor))
            if width - column > LANES:
                store(memory, out + LANES, larger(b, floor))


@kernel
def _nonzero_depths(memory: Array, term: Term, left: int) -> int:
    """Returns a bit for each number in one row of the left factor that is not zero."""
    bits = 0
    if term.depth_stride == 1:
        for first in range(0, term.depth, LANES):
            bits |= nonzero_lanes(load(memory, left + first)) << first
        return bits & (2 << term.depth - 1) - 1
    for depth in range(term.depth):
        bits |= (memory[np.uint32(left + depth * term.depth_stride)] != 0) << depth
    return bits


@kernel
def _floor(step: Step) -> Vector:
    return filled(0.0 if step.kind == RELU else -3e38)


@kernel
def _pool(network: Evaluator, step: Step, base: int) -> None:
    memory = network.memory
    cards, gems = network.terms[step.first_term], network.terms[step.first_term + 1]
    width = cards.row_stride
    for column in range(base, base + width, LANES):
        all_cards = most = all_gems = filled(0)
        for row in range(cards.depth):
            card = load(memory, cards.left + row * width + column)
            all_cards, most = all_cards + card, larger(most, card)
        for row in range(gems.depth):
            all_gems = all_gems + load(memory, gems.left + row * width + column)
        store(memory, step.out + column, all_cards)
        store(memory, step.out + width + column, most)
        store(memory, step.out + 2 * width + column, all_gems)


@kernel
def _average_rivals(network: Evaluator, step: Step, seat: int, seats: int) -> None:
    memory, stretch, own = network.memory, network.outline.stretch, network.terms[step.first_term]
    out = seat * stretch + step.out
    for later in range(1, seats):
        rival, share = (seat + later) % seats * stretch + own.left, 1 / later
        for at in range(0, own.depth * step.width, LANES):
            mean = (1 - share) * load(memory, out + at) + share * load(memory, rival + at)
            store(memory, out + at, mean)
