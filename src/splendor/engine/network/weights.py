"""A trained network, and its file: a NumPy `.npz` archive of plain arrays, never a pickle."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, can_assemble
from splendor.engine.compile.simd import LANES
from splendor.engine.game.layouts import BASE, Layout
from splendor.engine.network.calibration import Calibration
from splendor.engine.network.definition import LATEST_FEATURES, Shape, weights_of
from splendor.engine.network.graph import Weight
from splendor.engine.network.program import Evaluator, Program
from splendor.engine.network.quantisation import LOWEST_CEILING, rounded_layers
from splendor.engine.network.step_program import StepProgram

FORMAT = 3
_FIXED_SHAPES = {1: Shape(features=1, blocks=1), 2: Shape(features=2, blocks=2)}
"""The first two formats do not store their shape, or a calibration."""
_WIDTHS = range(LANES, 513, LANES)
_ALLOWED = {
    "features": range(1, LATEST_FEATURES + 1),
    "blocks": range(1, 9),
    "narrow": _WIDTHS,
    "wide": _WIDTHS,
}
_CEILINGS = "_ceilings"
LARGEST_FILE = 20_000_000


@dataclass(frozen=True, eq=False)
class Network:
    shape: Shape
    layers: Mapping[str, Array]
    calibration: Calibration = field(default_factory=Calibration)
    ceilings: Mapping[str, Array] = field(default_factory=dict)
    """If the network may be quantised, these are the highest activations that each layer gets."""
    _programs: dict[tuple[Layout, bool], Program] = field(
        default_factory=dict, init=False, repr=False
    )

    def evaluator(self, layout: Layout = BASE, exact: bool = False) -> Evaluator:
        """Returns the network, ready to run. Any network plays both with and without expansions.

        With `exact`, it gives the same answers on every processor. Otherwise a network that has
        ceilings multiplies bytes, on every processor with FMA.
        """
        if (layout, exact) not in self._programs:
            self._programs[layout, exact] = self._program(layout, {} if exact else self.ceilings)
        return self._programs[layout, exact].evaluator(exact)

    def _program(self, layout: Layout, ceilings: Mapping[str, Array]) -> Program:
        if not can_assemble():
            return StepProgram(self.shape, layout, self.layers)
        # This is imported late, because a browser has no LLVM.
        from splendor.engine.network.assembled_program import AssembledProgram

        return AssembledProgram(self.shape, layout, self.layers, ceilings)

    def __reduce__(self) -> tuple[Any, ...]:
        """Leaves out the programs, whose weights would lose their alignment in another process."""
        return Network, (self.shape, self.layers, self.calibration, self.ceilings)


@cache
def blank() -> Network:
    """Returns the smallest network, with all weights zero. It finds every position even."""
    shape = Shape(features=1, blocks=1, narrow=LANES, wide=LANES)
    return Network(shape, {w.name: np.zeros((w.rows, w.width), "f4") for w in weights_of(shape)})


@cache
def unused_evaluator(layout: Layout) -> Evaluator:
    """Returns an evaluator for a search by the heuristic. It has no code, and must not be run."""
    return StepProgram(blank().shape, layout, blank().layers).evaluator()


def weights_to_bytes(network: Network) -> bytes:
    archive = io.BytesIO()
    header = {"format": FORMAT} | network.shape._asdict() | network.calibration._asdict()
    entries: dict[str, Any] = {**header, **network.layers}
    entries |= {name + _CEILINGS: row for name, row in network.ceilings.items()}
    np.savez(archive, **entries)
    return archive.getvalue()


def load_weights(path: Path) -> Network:
    """Loads a network, or raises `ValueError` with the reason why the file cannot be used."""
    try:
        if path.exists() and not path.is_file():  # Reading a pipe or a device might never end.
            raise zipfile.BadZipFile
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise ValueError("it holds over 20 MB")
        with np.load(path, allow_pickle=False) as arrays:
            return _read(arrays)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, EOFError, TypeError, OverflowError, MemoryError):
        raise ValueError(f"{path} is no file of weights, or is damaged") from None
    except ValueError as error:
        raise ValueError(f"the weights in {path} do not fit: {error}") from None


def _read(arrays: Mapping[str, Array]) -> Network:
    format = _number(arrays, "format", range(1, FORMAT + 1))
    if format in _FIXED_SHAPES:
        shape, calibration = _FIXED_SHAPES[format], Calibration()
        _number(arrays, "features", range(shape.features, shape.features + 1))
    else:
        shape = Shape(
            **{name: _number(arrays, name, allowed) for name, allowed in _ALLOWED.items()}
        )
        calibration = Calibration.read(arrays)
    layers = {w.name: _layer(arrays, w.name, (w.rows, w.width)) for w in weights_of(shape)}
    rounded = rounded_layers(shape) if any(name.endswith(_CEILINGS) for name in arrays) else []
    return Network(shape, layers, calibration, {w.name: _ceilings(arrays, w) for w in rounded})


def _number(arrays: Mapping[str, Array], name: str, allowed: range) -> int:
    if name not in arrays:
        raise ValueError(f"'{name}' is missing")
    if (number := int(arrays[name])) not in allowed:
        steps = f" in steps of {allowed.step}" if allowed.step > 1 else ""
        span = f"{allowed[0]} to {allowed[-1]}{steps}" if len(allowed) > 1 else allowed[0]
        raise ValueError(f"'{name}' is {number}, and this program reads {span}")
    return number


def _layer(arrays: Mapping[str, Array], name: str, shape: tuple[int, int]) -> Array:
    layer = arrays.get(name)
    if layer is None or layer.shape != shape:
        found = "missing" if layer is None else layer.shape
        raise ValueError(f"layer '{name}' is {found}, and should be {shape}")
    if not (np.abs(layer) < np.finfo(np.float32).max).all():
        raise ValueError(f"layer '{name}' holds a value that is no number")
    return layer.astype(np.float32)


def _ceilings(arrays: Mapping[str, Array], weight: Weight) -> Array:
    row = _layer(arrays, name := weight.name + _CEILINGS, (1, weight.rows))
    if row.min() < LOWEST_CEILING:
        raise ValueError(f"'{name}' holds a value below {LOWEST_CEILING}")
    return row


@cache
def shipped(name: str) -> Network:
    """Loads one of the networks in this folder, such as `table` or `dealer`."""
    return load_weights(Path(__file__).parent / f"{name}.npz")
