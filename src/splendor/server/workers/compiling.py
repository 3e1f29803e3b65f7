"""Compiling the engine in a child process, because in this one it would hold up every table."""

import asyncio
import os
import subprocess
import sys
from threading import Thread

from splendor.bots.ladder import warm_up
from splendor.engine.compile.cache import compiled_folder


async def compile_and_load() -> None:
    await asyncio.to_thread(compiled_folder)  # Chosen here, so that the child fills the same one.
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,  # If it fails, loading fails alike and says why.
        start_new_session=True,
    )
    with child:
        try:
            await asyncio.to_thread(child.wait)
        finally:
            child.kill()
    await asyncio.to_thread(warm_up)


def _exit_with_the_server(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    # On Windows, a read that waits on standard input itself can block the loading of libraries.
    Thread(target=_exit_with_the_server, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    warm_up()
