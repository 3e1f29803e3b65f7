"""The date of a finished game: the moment at which it ended, or the day that its record states."""

import datetime
from contextlib import suppress

from splendor.records.filing import date_of
from splendor.records.headers import MOST_HEADERS
from splendor.rules.game import Game
from splendor.server.tables.table import Table

_FORM = "%Y-%m-%d %H:%M UTC"


def dated(table: Table, ended: float) -> Game:
    """Returns the game with a `Date` remark. An imported game keeps its own, or has none."""
    others = [header for header in table.game.headers if header[0].casefold() != "date"]
    if table.imported or len(others) >= MOST_HEADERS:
        return table.game
    game = table.game.copy()
    game.headers = [("Date", f"{datetime.datetime.fromtimestamp(ended, datetime.UTC):{_FORM}}")]
    game.headers += others
    return game


def stated_end(game: Game) -> float | None:
    """Returns the moment in a `Date` remark that `dated` wrote, in seconds since 1970."""
    with suppress(KeyError, ValueError):
        moment = datetime.datetime.strptime(dict(game.headers)["Date"], _FORM)
        return moment.replace(tzinfo=datetime.UTC).timestamp()
    return None


def stated_day(game: Game) -> str | None:
    return str(day) if (day := date_of(game)) else None
