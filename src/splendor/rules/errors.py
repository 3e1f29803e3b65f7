"""The errors for a bad move and a bad record. Each has its cause as a `Message` in `message`."""

from splendor.messages import InvalidValue, Message


class IllegalMove(InvalidValue):
    """Raised for a move that cannot be read, or that the rules refuse."""

    def __init__(self, reason: Message | str) -> None:
        super().__init__(_as_message(reason))


class RecordError(InvalidValue):
    """Raised for a record that cannot be read. `reason` is the message without its line.

    `line` counts from 1, and is None if no single line is at fault.
    """

    def __init__(self, reason: Message | str, line: int | None = None) -> None:
        self.reason, self.line = _as_message(reason), line
        super().__init__(
            self.reason if line is None else Message("common.at_line", line=line, cause=self.reason)
        )


def _as_message(reason: Message | str) -> Message:
    """Plain English is for errors that only the command line or a Python program shows."""
    return Message("common.english", text=reason) if isinstance(reason, str) else reason
