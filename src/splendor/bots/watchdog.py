"""Ends a bot whose owner was killed before it could do so.

It runs as a program beside each outside bot, on the standard library alone. Its argument is the
bot's process id, and its input is a pipe that ends when the owner does.

While it lives, that id cannot pass to another process: it belongs to the bot's process group, and
on Windows it holds a handle to the bot.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

EXIT_SECONDS = 1.0
"""What a bot gets to exit by itself, once its input has ended."""
_SYNCHRONIZE = 0x100000


def kill_tree(pid: int) -> None:
    """Kill a process that leads a group of its own, and all that it started."""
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
