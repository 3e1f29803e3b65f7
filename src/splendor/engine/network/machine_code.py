"""Writes the machine code for one shape of network.

Each node is computed in tiles that fit the registers. It is stored as floats, as bytes or as both,
as the nodes that read it require. Floats are added in the same order whatever the size of a tile,
so the results are the same on every processor.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

from splendor.engine.compile.assembler import Function, Value
from splendor.engine.compile.lanes import LANES
from splendor.engine.network.graph import Input, Node, Pool, Product, Rivals, Sum, Weight
from splendor.engine.network.program import padded_width
from splendor.engine.network.quantisation import BYTES_A_LANE, LARGEST, rounded_products

_ROUNDER = 2.0**23
"""Adding this to a small `float32` rounds it, and leaves the whole number in the lowest byte."""


class Places(NamedTuple):
    """These are indexes into a seat's stretch of memory, or into the weights."""

    main: dict[Node, int]
    """A layer is at this place in the weights, and any other node has its floats here."""
    bytes: dict[Node, int]
    factors: dict[Node, int]
    """These weights turn a node's floats into its bytes."""
    units: dict[Node, int]
    """These weights turn a sum's products of bytes into floats."""


def write(
    nodes: list[Node], places: Places, stretch: int, function: Function, all_seats: bool
) -> None:
    """Writes a function that computes these nodes, for all seats or for the first in its memory."""
    writer = _Writer(function, places, stretch, all_seats)
    for node in nodes:
        writer.write(node)


class _Tile(NamedTuple):
    """Some vectors in some rows of a node. Its values are listed row by row."""

    memory: Value
    """This is the start of a seat's stretch."""
    row: Value
    column: Value
    """The first row and the first column are counted in tiles."""
    rows: int
    vectors: int
    seat_stride: int
    """If this is not 0, each row belongs to the next seat, whose stretch starts this much later."""

    def cells(self) -> list[tuple[int, int]]:
        return [*product(range(self.rows), range(self.vectors))]


class _Writer:
    def __init__(self, function: Function, places: Places, stretch: int, all_seats: bool) -> None:
        self._code, self._builder, self._places = function, function.builder, places
        self._stretch, self._seats = stretch, function.seats if all_seats else 1
        self._zero = function.filled(0.0)

    def write(self, node: Node) -> None:
        match node:
            case Input() if node in self._places.bytes:
                self._for_seats(partial(self._tiles, node, node.rows, partial(self._round, node)))
            case Sum(rows=1) if self._seats != 1:
                self._for_pairs_of_seats(node)
            case Sum():
                self._for_seats(partial(self._tiles, node, node.rows, partial(self._sum, node)))
            case Pool():
                self._for_seats(partial(self._pool, node))
            case Rivals(shared_rows=rows):
                self._code.repeat(self._seats, partial(self._average_rivals, node, rows))

    def _memory_of(self, seat: Value, seats_a_step: int = 1) -> Value:
        return self._code.at(self._code.memory, 0, (seat, seats_a_step * self._stretch))

    def _for_seats(self, body: Callable[[Value], None]) -> None:
        self._code.repeat(self._seats, lambda seat: body(self._memory_of(seat)))

    def _for_pairs_of_seats(self, node: Sum) -> None:
        """Lets two seats share each load of weights. An odd seat is paired with an unused one."""
        seats, one = self._code.seats, self._code.seats.type(1)
        tiles = partial(self._tiles, node, 2, partial(self._sum, node), seat_stride=self._stretch)
        pairs = self._builder.lshr(self._builder.add(seats, one), one)
        self._code.repeat(pairs, lambda pair: tiles(self._memory_of(pair, 2)))

    def _tiles(
        self,
        node: Node,
        rows: int,
        body: Callable[[_Tile], None],
        memory: Value,
        seat_stride: int = 0,
    ) -> None:
        """Covers these first rows of a node with the tiles that need the fewest loads."""
        code, vectors = self._code, padded_width(node.width) // LANES
        sizes = product([rows] if seat_stride else _divisors(rows), _divisors(vectors))
        fitting = (size for size in sizes if size[0] * size[1] <= code.totals_that_fit)
        high, wide = min(fitting, key=lambda size: 1 / size[0] + 1 / size[1])

        def in_column(column: Value) -> None:
            tile = partial(_Tile, memory, column=column, rows=high, vectors=wide)
            code.repeat(rows // high, lambda row: body(tile(row, seat_stride=seat_stride)))

        code.repeat(vectors // wide, in_column)

    def _rows_at(self, tile: _Tile, place: int, stride: int) -> list[Value]:
        """Returns where each of a tile's rows starts in the matrix at this place in memory."""
        first = self._code.at(tile.memory, place, (tile.row, tile.rows * stride))
        return [
            self._code.at(first, row * (tile.seat_stride or stride)) for row in range(tile.rows)
        ]

    def _cells_at(self, tile: _Tile, place: int, stride: int, size: int = LANES) -> list[Value]:
        """Returns the address of each vector of a tile, where a vector takes up this size."""
        rows, across = self._rows_at(tile, place, stride), (tile.column, tile.vectors * size)
        return [self._code.at(rows[row], vector * size, across) for row, vector in tile.cells()]

    def _row_of(self, tile: _Tile, address: Value, place: int) -> list[Value]:
        """Loads the tile's columns of one row, and returns a vector for each cell of the tile."""
        first = self._code.at(address, place, (tile.column, tile.vectors * LANES))
        return [self._code.load(first, n * LANES) for n in range(tile.vectors)] * tile.rows

    def _load(self, node: Node, tile: _Tile) -> list[Value]:
        cells = self._cells_at(tile, self._places.main[node], node.width)
        return [*map(self._code.load, cells)]

    def _store(self, node: Node, tile: _Tile, values: Sequence[Value]) -> None:
        code, places, width = self._code, self._places, padded_width(node.width)
        if node in places.main and not isinstance(node, Input):
            for address, value in zip(self._cells_at(tile, places.main[node], width), values):
                code.store(address, value)
        if node in places.bytes:
            sizes = width // BYTES_A_LANE, LANES // BYTES_A_LANE
            cells = self._cells_at(tile, places.bytes[node], *sizes)
            factors = self._row_of(tile, code.weights, places.factors[node])
            for address, value, factor in zip(cells, values, factors):
                rounded = code.multiply_add(value, factor, code.filled(_ROUNDER))
                code.store_bytes(address, code.smaller(rounded, code.filled(_ROUNDER + LARGEST)))

    def _round(self, node: Input, tile: _Tile) -> None:
        self._store(node, tile, self._load(node, tile))

    def _sum(self, node: Sum, tile: _Tile) -> None:
        code, places = self._code, self._places
        rounded = rounded_products(node) if node in places.units else {}
        totals = [code.no_integers() if rounded else self._zero] * len(tile.cells())
        for weight, source in rounded.items():
            stride = padded_width(source.width) // BYTES_A_LANE
            left = self._rows_at(tile, places.bytes[source], stride)
            depth = -(-weight.rows // BYTES_A_LANE)
            totals = self._add_product(code.dot_add, tile, left, 1, weight, depth, totals)
        if rounded:
            units = self._row_of(tile, code.weights, places.units[node])
            totals = [*map(self._builder.fmul, map(code.as_floats, totals), units)]
        for term in node.terms:
            if not isinstance(term, Product):
                row = self._row_of(tile, tile.memory, places.main[term])
                totals = [*map(self._builder.fadd, totals, row)]
            elif term.right not in rounded:
                down, across = (1, term.left.width) if term.transposed else (term.left.width, 1)
                left, right = self._rows_at(tile, places.main[term.left], down), term.right
                add = code.multiply_add
                totals = self._add_product(add, tile, left, across, right, right.rows, totals)
        self._store(node, tile, [code.larger(t, self._zero) if node.relu else t for t in totals])

    def _add_product(
        self,
        add: Callable[[Value, Value, Value], Value],
        tile: _Tile,
        left_rows: list[Value],
        across: int,
        right: Node,
        depth: int,
        totals: list[Value],
    ) -> list[Value]:
        """Adds a matrix product to a tile. The numbers of a left row lie `across` apart."""
        code, width = self._code, padded_width(right.width)
        matrix = code.weights if isinstance(right, Weight) else tile.memory

        def step(number: Value, *totals: Value) -> list[Value]:
            row = code.at(matrix, 0, (number, width))
            rights = self._row_of(tile, row, self._places.main[right])
            lefts = [code.spread(code.at(left, 0, (number, across))) for left in left_rows]
            return [*map(add, (lefts[row] for row, _ in tile.cells()), rights, totals)]

        return code.repeat(depth, step, totals)

    def _pool(self, node: Pool, memory: Value) -> None:
        code, vectors = self._code, node.cards.width // LANES

        def in_column(column: Value) -> None:
            cards, gems = (
                self._load(source, _Tile(memory, column.type(0), column, source.rows, 1, 0))
                for source in node.sources()
            )
            fadd = self._builder.fadd
            for part, (merge, rows) in enumerate(
                [(fadd, cards), (code.larger, cards), (fadd, gems)]
            ):
                place = self._builder.add(column, column.type(part * vectors))
                tile = _Tile(memory, column.type(0), place, 1, 1, 0)
                self._store(node, tile, [reduce(merge, rows)])

        code.repeat(vectors, in_column)

    def _average_rivals(self, node: Rivals, rows: int, seat: Value) -> None:
        """Keeps a running mean over the later seats. In solo, the only round has a share of 0."""
        code, builder, one = self._code, self._builder, seat.type(1)
        has_rivals = builder.zext(builder.icmp_signed(">", code.seats, one), seat.type)

        def add(tile: _Tile, before: Value, *means: Value) -> list[Value]:
            later = builder.add(before, one)
            past = builder.add(seat, later)
            wraps = builder.icmp_signed(">=", past, code.seats)
            rival = builder.select(wraps, builder.sub(past, code.seats), past)
            kept, share = code.fraction(before, later), code.fraction(has_rivals, later)
            values = self._load(node.own, tile._replace(memory=self._memory_of(rival)))
            parts = ((builder.fmul(kept, m), builder.fmul(share, v)) for m, v in zip(means, values))
            return [builder.fadd(*pair) for pair in parts]

        def average(tile: _Tile) -> None:
            rounds, zeros = builder.sub(code.seats, has_rivals), [self._zero] * len(tile.cells())
            self._store(node, tile, code.repeat(rounds, partial(add, tile), zeros))

        self._tiles(node, rows, average, self._memory_of(seat))


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]
