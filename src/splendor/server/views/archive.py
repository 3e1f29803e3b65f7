"""A player's games as a ZIP file, sent as it is made."""

import io
import zipfile
from collections.abc import AsyncIterator


class _Outgoing(io.RawIOBase):
    """It cannot seek, so `zipfile` writes each part once."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: "bytes") -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


async def zipped(files: AsyncIterator[tuple[str, str | bytes]]) -> AsyncIterator[bytes]:
    outgoing = _Outgoing()
    with zipfile.ZipFile(outgoing, "w", zipfile.ZIP_DEFLATED) as archive:
        async for name, content in files:
            archive.writestr(name, content)
            yield outgoing.take()
    yield outgoing.take()
