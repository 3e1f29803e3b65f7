"""The English of `display.log`, for code that does not use its messages yet."""

from splendor.display import log
from splendor.rules.game import Game


def verdict(game: Game, reader: int | None = None) -> str:
    return str(log.verdict(game, reader))
