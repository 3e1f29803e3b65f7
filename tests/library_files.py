"""Makes small games and ZIPs of them, for the tests of importing."""

import io
import zipfile
from collections.abc import Mapping, Sequence

from splendor import Game


def short_game(
    seed: int, names: Sequence[str] = ("Ann", "Ben"), turns: int = 4, loser: int = 1, date: str = ""
) -> Game:
    """Returns a game that begins with a blind reserve, and that a player soon resigns."""
    game = Game(names, seed=seed)
    game.play("reserve deck2")
    while game.state.turn < turns:
        game.play(game.legal_moves()[0])
    game.headers += [("Date", date)] if date else []
    game.resign(loser)
    return game


def zip_of(files: Mapping[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
