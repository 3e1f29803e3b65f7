import io
import sys

import pytest


@pytest.fixture
def play(printed, monkeypatch):
    """Runs `splendor play` in this process with the typed text as its input."""

    def run(options="", typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return printed(f"play {options}")

    return run
