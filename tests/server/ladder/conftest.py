import pytest

from splendor.server.engine import Engine
from splendor.server.ladder import pacing


@pytest.fixture(autouse=True)
def quick_games(monkeypatch):
    """The engine is never loaded, so `novice` is the only anchor that plays."""
    monkeypatch.setattr(Engine, "has", lambda *_: False)
    monkeypatch.setattr(pacing, "LONGEST_GAP_SECONDS", 0)
