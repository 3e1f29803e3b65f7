import os
import random
import secrets
import shlex
import signal
import subprocess
import sys

import pytest

from splendor.cli.app import main

# The tests already use every core, and NumPy's threads would spin while they wait for one.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# A run in the background ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games."""
    monkeypatch.setenv("SPLENDOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """What this process leaves to chance (deals, lots, bots' whims) falls alike in every run."""
    rng = random.Random(request.node.name)
    random.seed(request.node.name)
    monkeypatch.setattr("splendor.rules.deal.SystemRandom", lambda: rng)
    monkeypatch.setattr(secrets, "randbits", rng.getrandbits)
    monkeypatch.setattr(secrets, "randbelow", rng.randrange)
    monkeypatch.setattr(
        "splendor.bots.ladder.Random",
        lambda seed: random.Random(rng.getrandbits(64) if seed is None else seed),
    )


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command as a user would, in an empty folder."""
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # On Windows a pipe has another.

    def run(*arguments, typed="", **options):
        command = [sys.executable, "-m", "splendor", *map(str, arguments)]
        options = {"encoding": "utf-8", "timeout": 240, "cwd": tmp_path} | options
        result = subprocess.run(command, input=typed, capture_output=True, **options)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """As `cli`, but in this process, which is quicker. Gives the exit status and the output."""

    def run(arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["splendor", *shlex.split(arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, capsys.readouterr()

    return run


@pytest.fixture
def refused(command):
    def run(arguments):
        status, printed = command(arguments)
        assert (status, printed.out, len(printed.err.splitlines())) == (2, "", 1)
        return printed.err

    return run


@pytest.fixture
def printed(command):
    def run(arguments):
        status, printed = command(arguments)
        assert status == 0, printed.err
        return printed.out

    return run
