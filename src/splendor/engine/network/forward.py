"""Runs the steps of a network's program (`program.py`) in compiled code.

Each sum is added up in the same order whatever the processor, so fused multiply-adds round alike on
all of them.
"""

import numpy as np

from splendor.engine.compile.jit import Array, exp, kernel, lowest_bit, routine
from splendor.engine.compile.simd import (
    LANES,
    Vector,
    filled,
    has_fma,
    has_wide_registers,
    larger,
    load,
    multiply_add,
    nonzero_lanes,
    spread,
    store,
)
from splendor.engine.game.position import Position
from splendor.engine.network.features import Features, extract_expansions, extract_features
from splendor.engine.network.outputs import MOST_LOGIT_TERMS
from splendor.engine.network.plans import extract_plans
from splendor.engine.network.program import (
    FLAT_DEPTH,
    POOL,
    RELU,
    RIVALS,
    TALL_DEPTH,
    TILE_ROWS,
    TILE_VECTORS,
    Evaluator,
    Step,
    Term,
)

_Pair = tuple[Vector, Vector]


@routine
def evaluate(position: Position, network: Evaluator, values: Array) -> None:
    """Fills `values` with each seat's chance to win, or with a solo game's value."""
    seats, outline = position.players + 0, network.outline
    for seat in range(seats):
        extract_inputs(position, seat, outline.features, network.features[seat])
    zero = int(np.int64(0))  # A literal would make Numba compile `_run` a second time.
    _run(network, zero, outline.value_steps + 0, zero, seats)
    everyone = 1.0 if seats == 1 else 0.0
    for seat in range(seats):
        values[seat] = exp(network.memory[seat * outline.stretch + outline.strength])
        everyone += values[seat]
    for seat in range(seats):
        values[seat] /= everyone


@kernel
def extract_inputs(position: Position, seat: int, version: int, features: Features) -> None:
    """Fills the inputs that this version of the features has."""
    extract_features(position, seat, features)
    if version >= 2:
        extract_plans(position, seat, features)
    if version >= 3:
        extract_expansions(position, seat, features)


@routine
def fill_priors(network: Evaluator, mover: int, choices: Array, priors: Array) -> None:
    """Writes unnormalised priors for these actions, in the position that was evaluated last."""
    outline = network.outline
    _run(network, outline.value_steps + 0, len(network.steps), mover, mover + 1)
    for index in range(len(choices)):
        logit = 0.0
        for term in range(MOST_LOGIT_TERMS):
            logit += network.memory[mover * outline.stretch + outline.logits[choices[index], term]]
        priors[index] = exp(logit)


@routine
def _run(network: Evaluator, first: int, end: int, first_seat: int, end_seat: int) -> None:
    """Runs each step for all these seats before the next, while its weights are in the cache."""
    for number in range(first, end):
        step = network.steps[number]
        for seat in range(first_seat, end_seat):
            base = seat * network.outline.stretch
            if step.kind == POOL:
                _pool(network, step, base)
            elif step.kind == RIVALS:
                _average_rivals(network, step, seat, end_seat)
            elif not has_fma() and network.exact:
                _exact_sum_by_rows(network, step, base)
            elif not has_fma():
                _sum_by_rows(network, step, base, bool(0))  # A literal would compile it twice.
            elif step.rows == 1:
                for column in range(0, step.width, TILE_VECTORS * LANES):
                    _flat_tile(network, step, base, column)
            else:
                for column in range(0, step.width, (1 + has_wide_registers()) * LANES):
                    for row in range(0, step.rows, TILE_ROWS):  # The last tile may overlap.
                        _tall_tile(network, step, base, min(row, step.rows - TILE_ROWS), column)


@kernel
def _tall_tile(network: Evaluator, step: Step, base: int, row: int, column: int) -> None:
    """Computes one vector in each of five rows of a sum, or two if the registers can hold them.

    Where the second vectors are not stored, the compiler removes all the work on them.
    """
    memory, width = network.memory, step.width
    a = b = c = d = e = filled(0), filled(0)
    for number in range(step.first_term, step.end_term):
        term = network.terms[number]
        source = network.weights if term.is_weight else memory
        right = term.right + column + (0 if term.is_weight else base)
        down = term.row_stride
        left = base + term.left + row * down
        pending = _depths(memory, term, left, TILE_ROWS, TALL_DEPTH)
        while pending:
            depth = lowest_bit(pending)
            pending &= pending - 1
            at, first = left + depth * term.depth_stride, right + depth * width
            factors = load(source, first), load(source, first + LANES)
            a = _add_products(spread(memory, at), factors, a)
            b = _add_products(spread(memory, at + down), factors, b)
            c = _add_products(spread(memory, at + 2 * down), factors, c)
            d = _add_products(spread(memory, at + 3 * down), factors, d)
            e = _add_products(spread(memory, at + 4 * down), factors, e)
    out, floor = base + step.out + row * width + column, _floor(step)
    _store_rows(memory, out, width, floor, (a[0], b[0], c[0], d[0], e[0]))
    if has_wide_registers() and width - column > LANES:
        _store_rows(memory, out + LANES, width, floor, (a[1], b[1], c[1], d[1], e[1]))


@kernel
def _add_products(factor: Vector, factors: _Pair, sums: _Pair) -> _Pair:
    return multiply_add(factor, factors[0], sums[0]), multiply_add(factor, factors[1], sums[1])


@kernel
def _store_rows(
    memory: Array, out: int, width: int, floor: Vector, rows: tuple[Vector, ...]
) -> None:
    for row in range(TILE_ROWS):
        store(memory, out + row * width, larger(rows[row], floor))


@kernel
def _flat_tile(network: Evaluator, step: Step, base: int, column: int) -> None:
    """Computes up to four vectors of a sum that has one row. Its right factors are all weights."""
    memory, weights = network.memory, network.weights
    a = b = c = d = filled(0)
    for number in range(step.first_term, step.end_term):
        term = network.terms[number]
        left = base + term.left
        pending = _depths(memory, term, left, 1, FLAT_DEPTH)
        while pending:
            depth = lowest_bit(pending)
            pending &= pending - 1
            factor, at = spread(memory, left + depth), term.right + column + depth * step.width
            a = multiply_add(factor, load(weights, at), a)
            b = multiply_add(factor, load(weights, at + LANES), b)
            c = multiply_add(factor, load(weights, at + 2 * LANES), c)
            d = multiply_add(factor, load(weights, at + 3 * LANES), d)
    out, floor, room = base + step.out + column, _floor(step), step.width - column
    store(memory, out, larger(a, floor))
    if room > LANES:
        store(memory, out + LANES, larger(b, floor))
    if room > 2 * LANES:
        store(memory, out + 2 * LANES, larger(c, floor))
    if room > 3 * LANES:
        store(memory, out + 3 * LANES, larger(d, floor))


@kernel
def _depths(memory: Array, term: Term, left: int, rows: int, most: int) -> int:
    """Returns a bit for each column of the left factor that can add anything.

    After a ReLU most numbers are zero, so skipping those columns saves much of the work.
    """
    every = (2 << term.depth - 1) - 1
    if not term.is_sparse:
        return every
    bits = 0
    for first in range(0, most, LANES):
        either = filled(0)
        for row in range(rows):
            either = either | load(memory, left + row * term.row_stride + first)
        bits |= nonzero_lanes(either) << first
    return bits & every


@routine
def _exact_sum_by_rows(network: Evaluator, step: Step, base: int) -> None:
    """This second copy keeps the emulation of FMA out of the loops that the search runs."""
    _sum_by_rows(network, step, base, bool(1))


@kernel
def _sum_by_rows(network: Evaluator, step: Step, base: int, exact: bool) -> None:
    """Computes a sum two vectors at a time, for processors without FMA, such as WebAssembly.

    Their registers are too narrow for a tile. A single row also lets more zeros be skipped.
    """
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
