"""Guided games. Each is a record, played through the real rules, and a script of stops."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

from splendor import loads
from splendor.server.schemas import responses
from splendor.server.views.position import log_of, position_of, states_of

_FOLDER = files("splendor.server") / "lessons"

router = APIRouter(tags=["lessons"])


class Stop(TypedDict):
    at: int
    """How many steps are played before it is shown."""
    title: str
    text: str
    task: bool
    """Whether the learner plays the next step, or only reads."""


class Lesson(responses.Replay):
    names: list[str]
    stops: list[Stop]


@router.get("/lessons/{name}")
def lesson(name: Literal["basics", "solo"]) -> Lesson:
    """A guided game for seat 0."""
    return _load(name)


@cache
def _load(name: str) -> Lesson:
    game = loads((_FOLDER / f"{name}.splendor").read_bytes())
    script = tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        "names": game.names,
        "positions": [position_of(state.view(0)) for state in states_of(game)],
        "log": log_of(game),
        "stops": script["stops"],
    }
