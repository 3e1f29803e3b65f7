"""The daily deals: which day may be played, and how a player stands."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.rules.variant import SOLO_LEVELS
from splendor.server.infra.errors import Invalid
from splendor.server.players.results import Origin, Result
from splendor.server.schemas import SoloLevel

_DAY = datetime.timedelta(days=1)


class UnfinishedDaily(TypedDict):
    day: str
    table: str
    streak: int
    """Winning that game would continue a streak of this length."""


class Daily(TypedDict):
    level: SoloLevel
    table: str | None
    """This is the table of the first attempt or, if that is deleted, of the latest retry."""
    seen: bool
    """Whether the caller has begun this deal. With no `table`, another go is a retry."""
    over: bool
    won_in: int | None
    streak: int
    """This counts the days in a row that were won at the first attempt, without help."""
    yesterday: UnfinishedDaily | None
    """This is yesterday's game, while it is unfinished and can still count."""


class DailyGame(NamedTuple):
    level: str | None
    day: str | None
    origin: Origin
    table: str | None
    """This is None once the table is deleted."""
    result: Result | None
    """This is None unless the game was played to its end."""
    can_count: bool = False
    """This is true while the game is in play as a first attempt without help."""


def parse_day(text: str) -> datetime.date:
    try:
        day = datetime.date.fromisoformat(text)
    except ValueError:
        raise Invalid(Message("daily.bad_day")) from None
    if day.year < 2000:
        raise Invalid(Message("daily.too_long_ago"))
    return day


def current_days() -> list[datetime.date]:
    """Returns the dates that can be today somewhere: the date in Greenwich and its neighbours."""
    today = datetime.datetime.now(datetime.UTC).date()
    return [today, today - _DAY, today + _DAY]


def require_today(day: datetime.date) -> None:
    if day not in current_days():
        raise Invalid(Message("daily.not_today"))


def standings(played: Sequence[DailyGame], day: datetime.date) -> list[Daily]:
    """Returns how the player stands at each level. `played` must be ordered oldest first."""
    games = {
        (game.level, game.day): game
        for game in sorted(played, key=lambda game: game.origin == "shuffle")
    }

    latest_tables = {(game.level, game.day): game.table for game in played if game.table}

    def wins_up_to(level: str, last: datetime.date) -> int:
        days = 0
        while _counts(games.get((level, str(last - days * _DAY)))):
            days += 1
        return days

    def standing(level: str) -> Daily:
        game, before = (games.get((level, str(one))) for one in (day, day - _DAY))
        result = game.result if game else None
        streak = wins_up_to(level, day if result else day - _DAY)
        yesterday: UnfinishedDaily | None = None
        if before and before.table and before.can_count:
            run = wins_up_to(level, day - 2 * _DAY)
            yesterday = {"day": str(day - _DAY), "table": before.table, "streak": run}
            streak = streak if result else run
        return {
            "level": level,
            "table": (game.table if game else None) or latest_tables.get((level, str(day))),
            "seen": game is not None,
            "over": result is not None,
            "won_in": result.turns if result and result.won else None,
            "streak": streak,
            "yesterday": yesterday,
        }

    return [standing(level) for level in SOLO_LEVELS]


def _counts(game: DailyGame | None) -> bool:
    return bool(game and game.result and game.result.won and game.result.is_first_attempt)
