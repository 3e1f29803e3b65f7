"""The two errors that bad input can raise."""


class IllegalMove(ValueError):
    """A move that cannot be read, or that the rules refuse. The message says why."""


class RecordError(ValueError):
    """A record that cannot be read. `line` counts from 1, and is None if no line is at fault."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason if line is None else f"line {line}: {reason}")
        self.line = line
