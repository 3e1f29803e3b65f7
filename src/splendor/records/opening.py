"""Any file that holds a game: a record, or a page saved from another site."""

import os

from splendor.records.bga import LARGEST_PAGE, from_replay_page
from splendor.records.reading import loads
from splendor.records.text import is_web_page
from splendor.rules.game import Game


def game_in(content: str | bytes) -> Game:
    return from_replay_page(content) if is_web_page(content) else loads(content)


def game_in_file(path: str | os.PathLike[str]) -> Game:
    with open(path, "rb") as file:
        return game_in(file.read(LARGEST_PAGE + 1))
