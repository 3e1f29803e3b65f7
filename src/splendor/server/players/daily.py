"""The daily deals: which day may be played, and how a player stands."""

import datetime
from collections.abc import Iterable

from splendor.rules.variant import SOLO_LEVELS
from splendor.server.errors import Invalid
from splendor.server.schemas import responses
from splendor.server.storage.digests import Digest, is_first_attempt

_DAY = datetime.timedelta(days=1)


def parse_day(text: str) -> datetime.date:
    try:
        day = datetime.date.fromisoformat(text)
    except ValueError:
        raise Invalid("A day is written like 2027-01-31.") from None
    if day.year < 2000:
        raise Invalid("There were no daily deals that long ago.")
    return day


def require_today(day: datetime.date) -> None:
    """The player's calendar is at most a day from that of Greenwich."""
    if abs(day - datetime.datetime.now(datetime.UTC).date()) > _DAY:
        raise Invalid("A daily deal is dealt only on its day; check your device's date.")


def standings(digests: Iterable[Digest], day: datetime.date) -> list[responses.Daily]:
    """`digests` are oldest first. A day's game is the first attempt, or else the latest."""
    games = {
        (digest["rules"]["solo"], digest.get("day")): digest
        for digest in sorted(digests, key=lambda digest: digest["origin"] == "shuffle")
    }

    def streak(level: str) -> int:
        today = games.get((level, str(day)))
        last = day if today and today["status"] == "over" else day - _DAY
        days = 0
        while _counts(games.get((level, str(last - days * _DAY)))):
            days += 1
        return days

    return [_standing(level, games.get((level, str(day))), streak(level)) for level in SOLO_LEVELS]


def _counts(game: Digest | None) -> bool:
    return game is not None and bool(game["winners"]) and is_first_attempt(game)


def _standing(level: str, game: Digest | None, streak: int) -> responses.Daily:
    return {
        "level": level,
        "table": game["id"] if game else None,
        "over": game is not None and game["status"] == "over",
        "won_in": game["turn"] if game and game["winners"] else None,
        "streak": streak,
    }
