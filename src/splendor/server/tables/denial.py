"""Why a command is denied. `views/refusals.py` gives each reason its status and its sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto


class Reason(Enum):
    AGAINST_THE_RULES = auto()
    UNREADABLE_RECORD = auto()

    # Opening a table.
    WINNABLE_NEEDS_SOLO = auto()
    SOLO_SEAT_IS_YOURS = auto()
    NO_PERSON = auto()
    SEED_WITH_OTHERS = auto()
    STARTER_HAS_NO_SEAT = auto()
    NO_SUCH_BOT = auto()
    GAME_TOO_LONG = auto()
    NO_SUCH_STEP = auto()
    NO_SUCH_TURN = auto()
    PLAY_ON_WHEN_OVER = auto()
    PLAY_ON_NO_SUCH_SEAT = auto()
    RETRY_BY_ANOTHER = auto()
    REMATCH_BY_ANOTHER = auto()
    CLOCK_OF_NO_KIND = auto()
    RATED_NEEDS_FRIENDS = auto()
    LISTED_NEEDS_OPEN_SEAT = auto()

    # Names.
    NAME_EMPTY = auto()
    NAME_TOO_LONG = auto()
    NAME_HAS_CONTROLS = auto()

    # Seats.
    NO_SUCH_SEAT = auto()
    NOT_YOUR_SEAT = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    NO_SAY = auto()
    NOT_REPLACED = auto()
    TOO_MANY_HANDOVERS = auto()
    SEAT_HAS_BOT = auto()
    OWN_SEAT = auto()
    STILL_PRESENT = auto()
    WRONG_KEY = auto()
    RECORD_ON_TWO_DEVICES = auto()
    NOT_LISTED = auto()
    RESIGN_FIRST = auto()
    PEOPLE_ONLY = auto()
    CLOCK_DECIDES = auto()
    SEAT_IS_PERSONAL = auto()

    # Play.
    NOT_STARTED = auto()
    TOO_MANY_EVENTS = auto()
    STARTED = auto()
    UNDER_WAY = auto()
    OVER = auto()
    NOT_OVER = auto()
    NOT_SOLO = auto()
    OLD_VERSION = auto()
    NOT_YOUR_TURN = auto()
    UNDO_BETWEEN_PEOPLE = auto()
    NOTHING_TO_UNDO = auto()
    HINT_BETWEEN_PEOPLE = auto()


class Denied(Exception):
    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts


@contextmanager
def by_the_rules() -> Iterator[None]:
    """Around a call to `rules/`, whose `ValueError`s say which rule was broken."""
    try:
        yield
    except ValueError as error:
        raise Denied(Reason.AGAINST_THE_RULES, cause=error) from None
