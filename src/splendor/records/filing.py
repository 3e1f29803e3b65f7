"""The two facts by which a collection files a game: its fingerprint and its date."""

import datetime
import hashlib
import json
import re
from contextlib import suppress

from splendor.rules.game import Game
from splendor.rules.position import face_up

_DATE_FORMATS = "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"
_DATE_IN_NAME = re.compile(r"(?<![0-9])[0-9]{4}-[0-9]{2}-[0-9]{2}(?![0-9])")


def fingerprint(game: Game) -> bytes:
    """Returns a hash that is the same for every copy of a game, whatever its file's format.

    It covers the start, the moves and the outcome as a spectator saw them. Names, comments and
    hidden cards are left out, since copies differ in those. Databases store it, so it must not
    change.
    """
    start = next((before for before, _, _ in game.steps()), game.state)
    facts = [
        [start.turn, start.bank, sorted(start.nobles), sorted(face_up(start))],
        [[player.tokens, player.bonuses, player.points] for player in start.players],
        [str(move) for move in game.history_seen_by(None)],
        [sorted(face_up(game.state)), game.winners],
    ]
    if game.rules.expansions:
        facts.append([game.rules.expansions, sorted(start.cities)])
    return hashlib.sha256(json.dumps(facts).encode()).digest()[:16]


def date_of(game: Game, file: str = "") -> datetime.date | None:
    """Returns the date in the game's `Date` header, or else one like 2024-03-25 in its file's name.

    A date that can be read in two ways, such as 01/02/2024, is not used.
    """
    stated = [value for name, value in game.headers if name.casefold() == "date"]
    in_name = _DATE_IN_NAME.findall(file.rpartition("/")[2])
    return next(filter(None, map(_date_in, stated + in_name)), None)


def _date_in(text: str) -> datetime.date | None:
    parts = re.findall(r"[0-9]+|[a-z]{3,}", text[:100].lower())
    words = " ".join([part for part in parts if not part.endswith("day")][:3])
    readings = set()
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            readings.add(datetime.datetime.strptime(words, form).date())
    return readings.pop() if len(readings) == 1 else None
