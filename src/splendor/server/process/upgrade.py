"""Telling whoever starts the server that its database is being upgraded."""

import sys
import time
from pathlib import Path

from splendor.server.storage.schema import Progress

QUIET_SECONDS = 1.0


def progress_printer() -> Progress:
    """On standard error: one line for the upgrade, and one for each further second of it."""
    last_shown = None

    def show(copy: Path, share: float) -> None:
        nonlocal last_shown
        if last_shown is None:
            print(f"Upgrading the stored games. A copy is kept as {copy}", file=sys.stderr)
        elif time.monotonic() - last_shown < QUIET_SECONDS:
            return
        else:
            print(f"Upgrading: {share:.0%}", file=sys.stderr)
        last_shown = time.monotonic()

    return show
