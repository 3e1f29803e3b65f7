"""Lays out a network for the machine code of `machine_code.py`, with floats or with bytes."""

from collections.abc import Mapping
from functools import partial

from splendor.engine.compile.assembler import assemble
from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import Layout
from splendor.engine.network.definition import Shape
from splendor.engine.network.graph import Input, Node, Weight, in_order
from splendor.engine.network.machine_code import Places, write
from splendor.engine.network.program import Program, padded, padded_width
from splendor.engine.network.quantisation import (
    BYTES_A_LANE,
    factors_for,
    quantise,
    rounded_products,
)


class AssembledProgram(Program):
    def __init__(
        self,
        shape: Shape,
        layout: Layout,
        layers: Mapping[str, Array],
        ceilings: Mapping[str, Array],
    ) -> None:
        """With ceilings the layers are multiplied as bytes, and otherwise as floats."""
        super().__init__(shape, layout)
        places, nodes = Places(self.places, {}, {}, {}), in_order(self.heads)
        as_floats, as_bytes = set[Node](self.heads), dict[Node, Array]()
        for node in nodes:
            rounded = rounded_products(node) if ceilings else {}
            as_floats |= {*node.sources()} - {*rounded, *rounded.values()}
            if rounded:
                tops = [as_bytes.setdefault(left, ceilings[w.name]) for w, left in rounded.items()]
                packed, units = quantise([layers[weight.name] for weight in rounded], tops)
                self.places.update(zip(rounded, map(self.add_weights, packed)))
                places.units[node] = self.add_weights(units)
        for node in filter(as_floats.__contains__, nodes):
            if isinstance(node, Weight):
                self.places[node] = self.add_weights(padded(layers[node.name]))
            elif not isinstance(node, Input):
                self.places[node] = self.reserve(node.rows * padded_width(node.width))
        for node, top in as_bytes.items():
            places.factors[node] = self.add_weights(factors_for(top))
            places.bytes[node] = self.reserve(node.rows * padded_width(node.width) // BYTES_A_LANE)
        # The code depends only on what this name says, and not on the weights.
        name = f"{shape}, {layout.table_slots} slots, {'bytes' if ceilings else 'floats'}"
        values = partial(write, self.parts[0], places, self.stretch, all_seats=True)
        logits = partial(write, self.parts[1], places, self.stretch, all_seats=False)
        self.finish(code=assemble(name, values, logits))
