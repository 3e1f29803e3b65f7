"""Writing rows as they come, so that memory does not grow with the games."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
from pyarrow.parquet import ParquetWriter, read_metadata

from splendor.dataset.rows import Rows
from splendor.engine.compile.jit import Array

GROUP_ROWS = 16_384
_ROWS_WRITTEN = b"splendor.rows"
"""This key is in the file's footer and not in the schema, so a table does not pass it on."""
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


def write(file: BinaryIO, games: Iterable[Rows]) -> int:
    """Returns the number of rows."""
    group, written, waiting = [], 0, 0
    with ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        for number, rows in enumerate(games, 1):
            if rows.move:
                group.append(_batch(number, rows))
                written, waiting = written + len(rows.move), waiting + len(rows.move)
            if waiting >= GROUP_ROWS:
                writer.write_table(pa.Table.from_batches(group).combine_chunks())
                group, waiting = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group).combine_chunks())
        writer.add_key_value_metadata({_ROWS_WRITTEN: str(written).encode()})
    return written


def is_as_written(path: Path) -> bool:
    """Says whether `write` made this file, as against a program that read it and saved it again."""
    try:
        footer = read_metadata(path)
    except (OSError, pa.ArrowException):
        return False
    stated = (footer.metadata or {}).get(_ROWS_WRITTEN)
    return bool(
        stated == str(footer.num_rows).encode() and footer.schema.to_arrow_schema() == SCHEMA
    )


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
