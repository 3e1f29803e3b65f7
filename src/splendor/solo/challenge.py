"""A solo deal with what is known about it. This needs no engine."""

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
    """A way to win, if one is known."""
    par: int | None = None
    """The turns of that line."""
    arranged: bool = False

    @staticmethod
    def of(game: Game) -> "Challenge | None":
        """A position has no deal. A record's par comes with no proof, so it is not taken over."""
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
