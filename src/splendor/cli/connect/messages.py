"""The messages that a server sends to a connected bot, and how they are printed."""

import time
from typing import Annotated, Any

from msgspec import Meta, Struct, json

from splendor.bots.specs import LONGEST_SECONDS
from splendor.display.text import printable

_ENDINGS = {
    "forfeit": "by forfeit",
    "resignation": "by resignation",
    "timeout": "on time",
    "round cap": "at the round cap",
    "abandoned": "unfinished",
}


class Welcome(Struct, tag="welcome"):
    name: str
    id: str


class Request(Struct, tag="request"):
    id: int
    limit: Annotated[float, Meta(ge=0, le=LONGEST_SECONDS)]
    request: dict[str, Any]


class Forfeit(Struct, tag="fault"):
    game: str
    detail: str
    code: str = ""


class Result(Struct, tag="result"):
    """A game at a person's table has no `rival` and no rating."""

    game: str
    rival: str | None
    seat: int
    score: float
    points: list[int]
    termination: str | None
    games: int = 0
    rating: int = 0
    low: int = 0
    high: int = 0

    def line(self) -> str:
        outcome = {1.0: "won", 0.0: "lost"}.get(self.score, "drew")
        own_first = sorted(enumerate(self.points), key=lambda seat: seat[0] != self.seat)
        points = "-".join(str(points) for _, points in own_first)
        if self.termination:
            points += f" {_ENDINGS.get(self.termination, self.termination)}"
        if self.rival is None:
            return f"Game {self.game}: {outcome} {points} at a person's table, unrated."
        rating = f"Rating {self.rating} ({self.low} to {self.high}), " * (self.games > 1)
        played = f"{rating}game {self.games}." if rating else "This was its first game."
        return f"Game {self.game}: {outcome} {points} against {self.rival}. {played}"


class Bye(Struct, tag="bye"):
    pass


class Ping(Struct, tag="ping"):
    pass


ServerMessage = Welcome | Request | Forfeit | Result | Bye | Ping
decode = json.Decoder[ServerMessage](ServerMessage).decode


def say(line: str) -> None:
    """Prints a line that may quote the server or the bot, without its control characters."""
    print(time.strftime("%H:%M:%S"), printable(line), flush=True)
