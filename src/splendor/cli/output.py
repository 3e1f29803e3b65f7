"""Results that are meant for a file."""

import sys

from splendor import Game, dumps


def print_record(game: Game) -> None:
    """As UTF-8, because the system's own encoding may have no letters for a player's name."""
    sys.stdout.flush()
    sys.stdout.buffer.write(dumps(game).encode())
