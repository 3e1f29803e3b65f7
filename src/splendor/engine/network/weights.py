"""Saves and loads weights as a NumPy `.npz` archive of plain arrays, never a pickle."""

import io
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, records
from splendor.engine.network.layers import DEEP_NAMES, SHALLOW_NAMES, WEIGHTS

LAYERS_BY_FORMAT = {1: SHALLOW_NAMES, 2: DEEP_NAMES}
"""A change to the layers or to the features needs a new format number."""
LARGEST_FILE = 20_000_000


def weights_from(arrays: Mapping[str, Array]) -> Any:
    """Returns weights made of named arrays. They are deep if every layer is given."""
    weights = records(WEIGHTS, 1)[0]
    for name, layer in arrays.items():
        weights[name] = layer
    weights["deep"] = len(arrays) == len(DEEP_NAMES)
    return weights


def layers_of(weights: Any) -> dict[str, Array]:
    return {name: weights[name] for name in (DEEP_NAMES if weights["deep"] else SHALLOW_NAMES)}


def aligned(weights: Any) -> Any:
    """Returns a copy that starts on a cache line, as weights sent from another process do not."""
    return None if weights is None else weights_from(layers_of(weights))


def weights_to_bytes(weights: Any) -> bytes:
    archive, version = io.BytesIO(), 2 if weights["deep"] else 1
    arrays: dict[str, Any] = {"format": version, "features": version, **layers_of(weights)}
    np.savez(archive, **arrays)
    return archive.getvalue()


def load_weights(path: Path) -> Any:
    """Loads weights, or raises `ValueError` with the reason why the file cannot be used."""
    try:
        if path.exists() and not path.is_file():  # Reading a pipe or a device might never end.
            raise zipfile.BadZipFile
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise ValueError("it holds over 20 MB")
        with np.load(path, allow_pickle=False) as arrays:
            return weights_from(_checked(arrays))
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, EOFError, TypeError, MemoryError):
        raise ValueError(f"{path} is no file of weights, or is damaged") from None
    except ValueError as error:
        raise ValueError(f"the weights in {path} do not fit: {error}") from None


def _checked(arrays: Mapping[str, Array]) -> dict[str, Array]:
    format, features = (
        int(arrays[name]) if name in arrays else "missing" for name in ("format", "features")
    )
    if isinstance(format, str) or format not in LAYERS_BY_FORMAT:
        raise ValueError(f"their format version is {format}, and this program reads 1 and 2")
    if features != format:
        raise ValueError(f"their features version is {features}, and their format needs {format}")
    for name in LAYERS_BY_FORMAT[format]:
        shape = arrays[name].shape if name in arrays else "missing"
        if shape != WEIGHTS[name].shape:
            raise ValueError(f"layer '{name}' is {shape}, and should be {WEIGHTS[name].shape}")
        if not np.isfinite(arrays[name]).all():
            raise ValueError(f"layer '{name}' holds a value that is no number")
    return {name: arrays[name] for name in LAYERS_BY_FORMAT[format]}


@cache
def shipped(name: str) -> Any:
    """Loads the deep `table`, `multiplayer` or `solo`, or the shallow `ladder` or `dealer`."""
    return load_weights(Path(__file__).parent / f"{name}.npz")
