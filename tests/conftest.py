import signal
import subprocess
import sys

import pytest

# A run in the background ignores Ctrl-C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games."""
    monkeypatch.setenv("SPLENDOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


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
