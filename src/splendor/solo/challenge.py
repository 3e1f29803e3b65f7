"""A challenge is a solo deal with its rules and, if one is known, a way to win it."""

from typing import NamedTuple

from splendor.rules.deal import Deal
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.variant import Rules

_ARRANGED = ("Dealt", "arranged")


class Challenge(NamedTuple):
    rules: Rules
    deal: Deal
    line: tuple[Move, ...] = ()
    """The moves of a win. This is empty if none is known."""
    par: int | None = None
    """The number of turns that this win takes."""
    arranged: bool = False

    @staticmethod
    def of(game: Game) -> "Challenge | None":
        """Returns a game's deal, or None if it starts from a position.

        The `Par:` of a record is ignored, because the record holds no proof of it.
        """
        if game.starts_from_position:
            return None
        return Challenge(game.rules, game.deal, arranged=_ARRANGED in game.headers)

    def new_game(self, name: str) -> Game:
        game = Game.from_deal(self.rules, [name], self.deal)
        if self.arranged:
            game.headers.append(_ARRANGED)
        if self.par:
            game.headers.append(("Par", str(self.par)))
        return game

    def solved(self, name: str) -> Game:
        game = self.new_game(name)
        for move in self.line:
            game.play(move)
        game.assisted.add("solver")
        return game
