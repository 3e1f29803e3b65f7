"""Compiles the engine in a child process, so that the game is not held up meanwhile."""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import IO

from splendor.engine.compile.cache import compiled_folder


@contextmanager
def compiling(expansions: bool = False) -> Iterator[IO[bytes]]:
    """Yields the child's output, which has a line after the search and ends after the solver.

    With `expansions`, the child compiles only the search for them.
    """
    compiled_folder()  # Choose the folder first, so that the child fills the same one.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *["expansions"] * expansions],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # If it fails, this process will fail alike and say why.
        start_new_session=True,
    ) as child:
        assert child.stdout
        try:
            yield child.stdout
        finally:
            child.kill()


def _exit_with_the_parent(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def _compile() -> None:
    from splendor.engine.game.layouts import EXPANDED
    from splendor.engine.precompile import warm_up, warm_up_prover, warm_up_solver

    gc.disable()  # Numba keeps nearly all that it makes, and this process is soon gone.
    if "expansions" in sys.argv:
        warm_up(EXPANDED)
        return
    warm_up()
    print(flush=True)
    warm_up_prover()
    warm_up_solver()


if __name__ == "__main__":
    # On Windows, a read that waits on standard input itself can block the loading of libraries.
    Thread(target=_exit_with_the_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _compile()
