"""The English of `display.log`, for code that does not use its messages yet."""

from splendor.display import log
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import State
from splendor.rules.turn import play


def step_phrases(before: State, move: Move, after: State, ids: bool = True) -> list[str]:
    return list(map(log.without_player, log.describe(play(before, move)[1], None, ids)))


def verdict(game: Game, reader: int | None = None) -> str:
    return str(log.verdict(game, reader))
