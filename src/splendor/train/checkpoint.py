"""A run's folder. `run.json` is written last, so a kill at any moment leaves a whole generation."""

import io
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array
from splendor.engine.network.weights import load_weights, weights_to_bytes
from splendor.files import write_atomically
from splendor.train.examples import EXAMPLE

FORMAT = 1


class Generation(NamedTuple):
    games: int
    seconds: float
    policy_loss: float
    value_loss: float
    gate_score: float | None = None
    elo: float | None = None
    """Above the run's starting point, by the chain of gates."""
    promoted: bool = False


class Checkpoint:
    def __init__(self, folder: Path, network: str) -> None:
        self.folder, self.network = folder, network
        self.history: list[Generation] = []
        if (folder / "run.json").exists():
            self._read()
        elif folder.exists() and any(folder.glob("*")):
            raise ValueError(f"{folder} holds other files; name a new folder, or that of a run")
        folder.mkdir(parents=True, exist_ok=True)
        self._write()

    def _read(self) -> None:
        try:
            stored = json.loads((self.folder / "run.json").read_bytes())
            kind = stored["format"], stored["network"]
            self.history = [Generation(**generation) for generation in stored["generations"]]
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{self.folder / 'run.json'} is damaged or no training run") from None
        if kind != (FORMAT, self.network):
            raise ValueError(f"{self.folder} trains '{kind[1]}' in format {kind[0]}; name another")

    def _write(self) -> None:
        generations = [generation._asdict() for generation in self.history]
        stored = {"format": FORMAT, "network": self.network, "generations": generations}
        write_atomically(self.folder / "run.json", json.dumps(stored, indent=1))

    def weights(self, name: str) -> Any:
        """`latest` or `best`, or None before there is one."""
        path = self.folder / f"{name}.npz"
        return load_weights(path) if path.exists() else None

    def keep_weights(self, name: str, weights: Any) -> None:
        write_atomically(self.folder / f"{name}.npz", weights_to_bytes(weights))

    def keep_examples(self, examples: Array) -> None:
        data = io.BytesIO()
        np.save(data, examples.view(np.uint8))
        write_atomically(self.folder / f"examples-{len(self.history):05}.npy", data.getvalue())

    def recent_examples(self, generations: int) -> Array:
        """Older ones are deleted."""
        paths = sorted(self.folder.glob("examples-*.npy"))
        for path in paths[:-generations]:
            path.unlink()
        return np.concatenate([np.load(path) for path in paths[-generations:]]).view(EXAMPLE)

    def complete(self, generation: Generation) -> None:
        self.history.append(generation)
        self._write()
