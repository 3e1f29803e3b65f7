"""Prints records, and recognises a closed pipe."""

import errno
import sys

from splendor import Game, dumps


def print_record(game: Game) -> None:
    """Prints a record as UTF-8, since the system's encoding may lack the letters of a name."""
    sys.stdout.flush()
    sys.stdout.buffer.write(dumps(game).encode())


def is_closed_pipe(error: BaseException) -> bool:
    """Says whether the output's reader has gone. Windows may report that as an invalid argument."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL:
        return sys.platform == "win32" and error.filename is None
    return isinstance(error, BrokenPipeError)
