"""Saves a training run. `run.json` is written last, so a crash leaves a whole generation."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import TypeAdapter

from splendor.engine.compile.jit import Array
from splendor.engine.game.layouts import BASE, EXPANDED
from splendor.engine.network.weights import Network, load_weights, weights_to_bytes
from splendor.files import write_atomically
from splendor.folders import holding, refuse_link
from splendor.train.examples import are_in_range, example_type

FORMAT = 1
_EXAMPLES = "examples-" + "[0-9]" * 5 + ".npy"
_FILES = ("run.json", "best.npz", "latest.npz", "strength.svg", _EXAMPLES)


class Generation(NamedTuple):
    games: int
    seconds: float
    policy_loss: float
    value_loss: float
    gate_score: float | None = None
    elo: float | None = None
    """The Elo is relative to the start of the run, by a chain of matches against the best."""
    promoted: bool = False
    gate_margin: float | None = None
    core_seconds: float | None = None
    """This is the processor time of all the processes together."""


class Checkpoint:
    def __init__(self, folder: Path, network: str) -> None:
        self.folder, self.network = folder, network
        self.layout = EXPANDED if network == "expansions" else BASE
        self.history: list[Generation] = []
        self._read()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Makes the folder if need be, and keeps other runs out of it."""
        with holding(self.folder, f"a network is being trained in {self.folder} now"):
            self._read()  # Another run may have ended since the first reading.
            self._write()
            yield

    def _read(self) -> None:
        found = list(self.folder.glob("*"))
        for path in found:
            if any(map(path.match, _FILES)):
                refuse_link(path)
        if not (self.folder / "run.json").exists():
            if any(path.name != ".lock" for path in found):
                advice = "name a new folder, or that of a run"
                raise ValueError(f"{self.folder} holds other files; {advice}")
            return
        try:
            stored = json.loads((self.folder / "run.json").read_bytes())
            kind = stored["format"], stored["network"]
            self.history = TypeAdapter(list[Generation]).validate_python(stored["generations"])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise ValueError(f"{self.folder / 'run.json'} is damaged or no training run") from None
        if kind != (FORMAT, self.network):
            raise ValueError(f"{self.folder} trains '{kind[1]}' in format {kind[0]}; name another")

    def _write(self) -> None:
        generations = [generation._asdict() for generation in self.history]
        stored = {"format": FORMAT, "network": self.network, "generations": generations}
        write_atomically(self.folder / "run.json", json.dumps(stored, indent=1))

    def weights(self, name: str) -> Network | None:
        """Returns the `latest` or the `best` weights, or None if there are none yet."""
        path = self.folder / f"{name}.npz"
        return load_weights(path) if path.exists() else None

    def start_from(self, weights: Network | None) -> None:
        """Gives a new run its first weights, if any. A run that has begun keeps its own."""
        self.weights("best")  # A damaged file is refused now, and not after hours of play.
        if self.weights("latest") is None and weights is not None:
            self.keep_weights("best", weights)
            self.keep_weights("latest", weights)

    def keep_weights(self, name: str, weights: Network) -> None:
        write_atomically(self.folder / f"{name}.npz", weights_to_bytes(weights))

    def has_examples(self, generation: int) -> bool:
        return self._examples(generation).exists()

    def keep_examples(self, generation: int, examples: Array) -> None:
        data = io.BytesIO()
        np.save(data, examples.view(np.uint8))
        write_atomically(self._examples(generation), data.getvalue())

    def _examples(self, generation: int) -> Path:
        return self.folder / f"examples-{generation:05}.npy"

    def recent_examples(self, generations: int) -> Array:
        """Returns the examples of the latest generations, and deletes older ones."""
        paths = sorted(self.folder.glob(_EXAMPLES))
        for path in paths[:-generations]:
            path.unlink()
        kind = example_type(self.layout)
        return np.concatenate([_bytes_of(path, kind) for path in paths[-generations:]]).view(kind)

    def complete(self, generation: Generation) -> None:
        self.history.append(generation)
        self._write()


def _bytes_of(path: Path, kind: np.dtype[Any]) -> Array:
    with suppress(ValueError, EOFError, AttributeError, MemoryError):
        stored: Array = np.load(path, allow_pickle=False)
        if stored.ndim == 1 and stored.dtype == np.uint8 and are_in_range(stored.view(kind)):
            return stored
    raise ValueError(f"{path} is damaged; delete it, and the run goes on without it")
