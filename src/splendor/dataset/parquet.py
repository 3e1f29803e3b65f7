"""Writing rows as they come, so that memory does not grow with the games."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from splendor.dataset.rows import Rows
from splendor.engine.compile.jit import Array
from splendor.files import replacing

GROUP_ROWS = 16_384
SCHEMA = pa.schema(
    {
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
    },
    metadata={"splendor.format": "1", "splendor.observation": "v0"},
)


def write(path: Path, games: Iterable[Rows]) -> int:
    """Returns the number of rows. The file is replaced only once the new one is whole."""
    group, written, waiting = [], 0, 0
    with replacing(path) as file, ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        for number, rows in enumerate(games, 1):
            if rows.move:
                group.append(_batch(number, rows))
                written, waiting = written + len(rows.move), waiting + len(rows.move)
            if waiting >= GROUP_ROWS:
                writer.write_table(pa.Table.from_batches(group).combine_chunks())
                group, waiting = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group).combine_chunks())
    return written


def _batch(number: int, rows: Rows) -> Any:
    count = len(rows.move)
    source = rows.source.encode(errors="replace").decode()  # A file's name may be no Unicode.
    columns: dict[str, Any] = rows._asdict() | {
        "game": np.full(count, number),
        "source": [source] * count,
        "players": np.full(count, rows.players, np.int8),
    }
    arrays = [_array(columns[field.name], field.type, count) for field in SCHEMA]
    return pa.record_batch(arrays, schema=SCHEMA)


def _array(values: Array | list[str] | None, kind: Any, count: int) -> Any:
    if values is None:
        return pa.nulls(count, kind)
    if isinstance(values, np.ndarray) and values.ndim == 2:
        offsets = np.arange(count + 1, dtype=np.int32) * values.shape[1]
        return pa.ListArray.from_arrays(offsets, values.ravel())
    return pa.array(values, kind)
