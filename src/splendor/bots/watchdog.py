"""Kills an outside bot if the arena or server that started it dies first.

This file runs as a program beside each outside bot, and uses only the standard library. Its
argument is the bot's process id. Its input is a pipe from the parent, which closes when the parent
dies.

The bot's id cannot be reused by another process while the watchdog lives, because the watchdog is
in the bot's process group, or on Windows holds a handle to the bot.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

EXIT_SECONDS = 1.0
"""A bot has this long to exit by itself after its input is closed."""
_SYNCHRONIZE = 0x100000


def kill_tree(pid: int) -> None:
    """Kills a process that leads its own group, and all that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)


def _watch(pid: int) -> None:
    if sys.platform == "win32":
        import ctypes

        if not ctypes.windll.kernel32.OpenProcess(_SYNCHRONIZE, False, pid):
            return
    sys.stdin.read()
    time.sleep(EXIT_SECONDS)
    kill_tree(pid)


if __name__ == "__main__":
    _watch(int(sys.argv[1]))
