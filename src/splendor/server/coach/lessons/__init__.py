"""A lesson is a short record, with a script that says where to stop and what to explain."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from splendor import loads
from splendor.server.boards import log_of, position_of, states_of
from splendor.server.schemas import Replay

Name = Literal["basics", "solo", "cities", "posts", "orient", "strongholds"]


class Stop(TypedDict):
    at: int
    """How many steps are played before this stop is shown."""
    title: str
    text: str
    task: bool
    """Whether the learner plays the next step, or only reads."""
    card: NotRequired[int]
    """This card is marked while the learner reads."""


class Lesson(Replay):
    names: list[str]
    stops: list[Stop]


@cache
def load(name: Name) -> Lesson:
    game = loads((files(__name__) / f"{name}.splendor").read_bytes())
    script = tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        "names": game.names,
        "positions": [position_of(state.view(0)) for state in states_of(game)],
        "log": log_of(game, shown=[0]),
        "stops": script["stops"],
    }
