"""Writes rows to a Parquet file as they come, and gives the file its name without losing data."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
from pyarrow.parquet import ParquetWriter, read_metadata

from splendor.dataset.rows import Rows
from splendor.engine.compile.jit import Array
from splendor.files import rename_new
from splendor.folders import one_writer

GROUP_ROWS = 16_384
_ROWS_WRITTEN = b"splendor.rows"
"""This footer key marks a file as ours. It is not in the schema, so re-saving a table drops it."""
_COLUMNS = {
    "game": pa.int64(),
    "source": pa.string(),
    "players": pa.int8(),
    "turn": pa.int32(),
    "seat": pa.int8(),
    "observation": pa.list_(pa.int8()),
    "mask": pa.list_(pa.bool_()),
    "action": pa.int8(),
    "move": pa.string(),
    "visits": pa.list_(pa.int32()),
    "result": pa.float32(),
}
_LATER_COLUMNS = {"player": pa.string(), "bot": pa.string(), "value": pa.float32()}
"""The data sets of earlier releases lack these. They come last, so no other column has moved."""
BASE_SCHEMA = pa.schema(
    _COLUMNS | _LATER_COLUMNS, metadata={"splendor.format": "1", "splendor.observation": "v0"}
)
EXPANSIONS_SCHEMA = pa.schema(
    _COLUMNS | {"action": pa.int16(), "expansions": pa.string()} | _LATER_COLUMNS,
    metadata={"splendor.format": "2", "splendor.observation": "expansions-v0"},
)


def write(file: BinaryIO, games: Iterator[Rows]) -> int:
    """Writes one or more games, and returns the number of rows. The first decides the schema."""
    first = next(games)
    schema = EXPANSIONS_SCHEMA if first.expansions else BASE_SCHEMA
    group, written, waiting = [], 0, 0
    with ParquetWriter(file, schema, compression="zstd") as writer:
        for number, rows in enumerate(chain([first], games), 1):
            _check_same_layout(first, rows)
            if rows.move:
                group.append(_batch(number, rows, schema))
                written, waiting = written + len(rows.move), waiting + len(rows.move)
            if waiting >= GROUP_ROWS:
                writer.write_table(pa.Table.from_batches(group).combine_chunks())
                group, waiting = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group).combine_chunks())
        writer.add_key_value_metadata({_ROWS_WRITTEN: str(written).encode()})
    return written


def _check_same_layout(first: Rows, rows: Rows) -> None:
    if bool(first.expansions) != bool(rows.expansions):
        expanded, base = (first, rows) if first.expansions else (rows, first)
        raise ValueError(
            f"{expanded.source} has expansions and {base.source} has none, so their actions and "
            "observations differ; write a data set for each kind of game"
        )


def is_as_written(path: Path) -> bool:
    """Says whether `write` made this file, and no other program has saved it since."""
    try:
        footer = read_metadata(path)
    except (OSError, pa.ArrowException):
        return False
    stated = (footer.metadata or {}).get(_ROWS_WRITTEN)
    ours = [list(schema) for schema in (BASE_SCHEMA, EXPANSIONS_SCHEMA)]
    earlier = [fields[: -len(_LATER_COLUMNS)] for fields in ours]
    is_ours = list(footer.schema.to_arrow_schema()) in ours + earlier
    return bool(is_ours and stated == str(footer.num_rows).encode())


def _batch(number: int, rows: Rows, schema: Any) -> Any:
    count = len(rows.move)
    source = rows.source.encode(errors="replace").decode()  # A path may not be valid Unicode.
    columns: dict[str, Any] = rows._asdict() | {
        "game": np.full(count, number),
        "source": [source] * count,
        "players": np.full(count, rows.players, np.int8),
        "expansions": [" ".join(rows.expansions)] * count,
    }
    arrays = [_array(columns[field.name], field.type, count) for field in schema]
    return pa.record_batch(arrays, schema=schema)


def _array(values: Array | list[str | None] | None, kind: Any, count: int) -> Any:
    if values is None:
        return pa.nulls(count, kind)
    if isinstance(values, np.ndarray) and values.ndim == 2:
        offsets = np.arange(count + 1, dtype=np.int32) * values.shape[1]
        return pa.ListArray.from_arrays(offsets, values.ravel())
    return pa.array(values, kind)


class Destination:
    """The path for a data set. Only a data set that was there when the run began is replaced."""

    def __init__(self, path: Path) -> None:
        """Raises `ValueError` if the path holds anything but an earlier data set."""
        self._path, self._target = path, Path(os.path.realpath(path))
        self._before = self._stamp()
        if self._before and not (path.is_file() and is_as_written(path)):
            raise ValueError(
                f"{path} exists and is not marked as this command's own; "
                "remove it, or choose another name"
            )
        self.spare = self._target.with_name(f"{path.stem}-{os.urandom(3).hex()}.parquet")
        """The new data set is written here first."""

    def move_in(self, is_whole: bool) -> Path:
        """Renames the new file to the path, unless that would lose data. Returns where it is."""
        with suppress(OSError), one_writer():
            if not self._before:
                rename_new(self.spare, self._target)
            elif is_whole and self._stamp() in (self._before, None):
                self.spare.chmod(self._before[-1])  # A private file stays private.
                self.spare.replace(self._target)
        return self.spare if self.spare.exists() else self._path

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            status = self._target.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
