"""Weights on disk: a NumPy `.npz` archive of plain arrays, never a pickle."""

import io
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, records
from splendor.engine.network.features import FEATURES_VERSION
from splendor.engine.network.forward import WEIGHTS

FORMAT = 1
LARGEST_FILE = 20_000_000
NAMES = WEIGHTS.names or ()


def weights_from(arrays: Mapping[str, Array]) -> Any:
    weights = records(WEIGHTS, 1)[0]
    for name in NAMES:
        weights[name] = arrays[name]
    return weights


def weights_to_bytes(weights: Any) -> bytes:
    archive = io.BytesIO()
    np.savez(archive, format=FORMAT, features=FEATURES_VERSION, **{n: weights[n] for n in NAMES})
    return archive.getvalue()


def load_weights(path: Path) -> Any:
    """Raises `ValueError`, with the cause, for a file that this program cannot play with."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise ValueError("it holds over 20 MB")
        with np.load(path, allow_pickle=False) as arrays:
            _check(arrays)
            return weights_from(arrays)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, EOFError, TypeError, MemoryError):
        raise ValueError(f"{path} is no file of weights, or is damaged") from None
    except ValueError as error:
        raise ValueError(f"the weights in {path} do not fit: {error}") from None


def _check(arrays: Mapping[str, Array]) -> None:
    for name, ours in (("format", FORMAT), ("features", FEATURES_VERSION)):
        theirs = int(arrays[name]) if name in arrays else "missing"
        if theirs != ours:
            raise ValueError(f"their {name} version is {theirs}, and this program reads {ours}")
    for name in NAMES:
        shape = arrays[name].shape if name in arrays else "missing"
        if shape != WEIGHTS[name].shape:
            raise ValueError(f"layer '{name}' is {shape}, and should be {WEIGHTS[name].shape}")
        if not np.isfinite(arrays[name]).all():
            raise ValueError(f"layer '{name}' holds a value that is no number")


@cache
def shipped(name: str) -> Any:
    """The network `table` (for 2 to 4 players), `solo` or `dealer`."""
    return load_weights(Path(__file__).parent / f"{name}.npz")
