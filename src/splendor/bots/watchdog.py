"""Ends a bot whose owner was killed before it could do so.

It runs as a program beside each outside bot, on the standard library alone. Its input is a pipe
from the owner that holds the bot's process id, and that ends when the owner does.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

EXIT_SECONDS = 1.0
"""What a bot gets to exit by itself, once its input has ended."""


def kill_tree(pid: int) -> None:
    """Kill a process that leads a group of its own, and all that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__" and (bot_pid := sys.stdin.read()):
    time.sleep(EXIT_SECONDS)
    kill_tree(int(bot_pid))
