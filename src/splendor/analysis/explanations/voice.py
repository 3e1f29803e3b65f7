"""How a reason refers to the players. "You" is only ever the reader."""

from typing import NamedTuple

from splendor.display.names import public_name
from splendor.rules.game import Game
from splendor.rules.handovers import player_of


class Subject(NamedTuple):
    """A player, as a sentence refers to them."""

    name: str
    possessive: str
    is_reader: bool = False

    def __str__(self) -> str:
        return self.name

    def does(self, after_you: str, after_name: str) -> str:
        """Returns the player with the fitting form of a verb: "you are" or "Ann is"."""
        return f"{self.name} {after_you if self.is_reader else after_name}"


YOU = Subject("you", "your", is_reader=True)


class Voice(NamedTuple):
    """The players' names, and the seat of the reader if they are one of the players."""

    names: tuple[str, ...]
    reader: int | None = None

    def subject(self, seat: int) -> Subject:
        name = self.names[seat]
        return YOU if seat == self.reader else Subject(name, f"{name}'s")


class Reader(NamedTuple):
    """One of a game's players. Others may have played the same seat before or after them."""

    seat: int
    name: str


def voice_at(game: Game, step: int, reader: Reader | None = None) -> Voice:
    """Returns the voice for a move, with the names of those who had the seats at that step."""
    players = [player_of(game, seat, step) for seat in range(len(game.names))]
    seat = reader.seat if reader and players[reader.seat] == (reader.name, False) else None
    return Voice(tuple(public_name(name) for name, _ in players), seat)
