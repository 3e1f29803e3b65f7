"""Runs a real `splendor serve` process on loopback, for tests and benchmarks."""

import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

SEEDED_COMMAND = Path(__file__).with_name("seeded_command.py")


class LiveServer:
    """A context manager, which fails on leaving if the server has printed a traceback.

    `kill()` and `start()` bring the server back on the same port, and `start(port=0)` on another.
    With `seeded`, its deals and bots are the same in every run.
    """

    def __init__(
        self,
        database: Path,
        *options: str,
        pace: float = 0,
        warm: bool = False,
        seeded: bool = False,
        python: str = sys.executable,
    ) -> None:
        program = [str(SEEDED_COMMAND)] if seeded else ["-m", "splendor"]
        self._command = [python, *program, "serve", "--no-browser"]
        self._command += [] if warm else ["--no-warm-up"]
        self._command += ["--db", str(database), "--pace", str(pace), *options]
        self._errors = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.port = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self) -> str:
        self._errors.seek(0)
        return self._errors.read()

    @property
    def peak_megabytes(self) -> float:
        """Returns the server's peak memory without its children's, or NaN except on Linux."""
        status = Path(f"/proc/{self.process.pid}/status")
        peak = status.exists() and re.search(rb"VmHWM:\s*(\d+)", status.read_bytes())
        return int(peak[1]) * 1024 / 1e6 if peak else math.nan

    @property
    def cpu_seconds(self) -> float:
        """Returns the user and system time of all the server's threads, or 0 except on Linux."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def start(self, port: int | None = None) -> None:
        """Returns once the server accepts connections."""
        command = [*self._command, "--port", str(self.port if port is None else port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors)
        assert self.process.stdout
        announced = re.search(rb"is at http://\S+:(\d+)", self.process.stdout.readline())
        if not announced:
            self.kill()
            raise RuntimeError(f"the server did not start: {self.errors}")
        self.port = int(announced[1])

    def kill(self) -> None:
        """Ends the server without warning, as a crash would."""
        self.process.kill()
        self.stop()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            assert self.process.stdout
            self.process.stdout.close()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        with self._errors:
            errors = self.errors
        assert "Traceback" not in errors, errors
