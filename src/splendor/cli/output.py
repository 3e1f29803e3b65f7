"""Output that goes to a file or a pipe."""

import errno
import sys

from splendor import Game, dumps


def print_record(game: Game) -> None:
    """As UTF-8, because the system's own encoding may have no letters for a player's name."""
    sys.stdout.flush()
    sys.stdout.buffer.write(dumps(game).encode())


def is_closed_pipe(error: BaseException) -> bool:
    """Windows may call writing to one an invalid argument, as it does a bad file name."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        return sys.platform == "win32" and error.filename is None
    return isinstance(error, BrokenPipeError)
