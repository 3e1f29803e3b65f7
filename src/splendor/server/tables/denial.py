"""Why a command is denied. `views/refusals.py` gives each reason its status and its sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from splendor.rules.words import counted, listed, quoted
from splendor.server.infra.errors import Conflict, Forbidden, Invalid, NotFound, Refused, sentence
from splendor.server.infra.limits import LONGEST_GAME, LONGEST_NAME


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


_WORDING: dict[type[Refused], dict[Reason, str]] = {
    Invalid: {
        Reason.AGAINST_THE_RULES: "{cause}",
        Reason.UNREADABLE_RECORD: "This record cannot be opened: {cause}",
        Reason.WINNABLE_NEEDS_SOLO: "Only a solo deal can be proven winnable.",
        Reason.SOLO_SEAT_IS_YOURS: "The one seat of a solo game is yours.",
        Reason.NO_PERSON: "A table needs at least one person.",
        Reason.SEED_WITH_OTHERS: "A seed is only for a game in which you are the one person.",
        Reason.STARTER_HAS_NO_SEAT: "Whoever starts must have a seat.",
        Reason.NO_SUCH_BOT: "There is no bot {bot}; choose {offered}.",
        Reason.GAME_TOO_LONG: f"A game at the table has at most {LONGEST_GAME:,} turns.",
        Reason.NO_SUCH_STEP: "This game has only {steps}.",
        Reason.NO_SUCH_TURN: "This game did not reach that turn.",
        Reason.PLAY_ON_WHEN_OVER: "This game is over; step back to play on.",
        Reason.PLAY_ON_NO_SUCH_SEAT: "This game has no such seat.",
        Reason.CLOCK_OF_NO_KIND: "A clock has either seconds and an increment, or days.",
        Reason.RATED_NEEDS_FRIENDS: "A rated game is for you and one to three friends by link.",
        Reason.LISTED_NEEDS_OPEN_SEAT: "Only a table with an open seat can be listed.",
        Reason.NAME_EMPTY: "Type a name.",
        Reason.NAME_TOO_LONG: f"A name has at most {LONGEST_NAME} characters.",
        Reason.NAME_HAS_CONTROLS: "A name cannot hold control characters.",
    },
    NotFound: {Reason.NO_SUCH_SEAT: "This table has no such seat."},
    Forbidden: {
        Reason.RETRY_BY_ANOTHER: "Only its player can try this deal again.",
        Reason.REMATCH_BY_ANOTHER: "Only its players can ask for a rematch of this game.",
        Reason.NOT_YOUR_SEAT: "That is not your seat.",
        Reason.NOT_SEATED: "You have no seat in this game.",
        Reason.NO_SAY: "Only the players at this table can change its seats.",
        Reason.NOT_REPLACED: "Only a player whose seat was given to a bot can take it back.",
        Reason.WRONG_KEY: "This link has been used already, or belongs to another table.",
        Reason.NOT_LISTED: "This table is not one of yours.",
    },
    Conflict: {
        Reason.ALREADY_SEATED: "You already have a seat at this table.",
        Reason.TABLE_FULL: "Every seat is taken, but you can watch.",
        Reason.SEAT_HAS_BOT: "A bot already plays that seat.",
        Reason.OWN_SEAT: "That seat is your own; resign to give it up.",
        Reason.STILL_PRESENT: "{name} is still at the table.",
        Reason.RECORD_ON_TWO_DEVICES: "A record shows the decks, so its game stays on one device.",
        Reason.RESIGN_FIRST: "Others are in this game, so resign before you delete it.",
        Reason.PEOPLE_ONLY: "No bot can be seated in a rated game or a league.",
        Reason.CLOCK_DECIDES: "With a clock, a player who stays away loses on time.",
        Reason.SEAT_IS_PERSONAL: "This seat stays with its player; join your devices instead.",
        Reason.UNDER_WAY: "That game is under way, so its clock will decide it.",
        Reason.NOT_STARTED: "The game has not started.",
        Reason.STARTED: "The game has started, so that seat can only go to a bot.",
        Reason.TOO_MANY_HANDOVERS: "The seats of this game have changed hands too often.",
        Reason.TOO_MANY_EVENTS: "This table has had too many changes; only moves are still taken.",
        Reason.OVER: "The game is over.",
        Reason.NOT_OVER: "That has to wait until the game is over.",
        Reason.NOT_SOLO: "That is only for a solo game.",
        Reason.OLD_VERSION: "The table has changed since you chose that; have another look.",
        Reason.NOT_YOUR_TURN: "It is not your turn.",
        Reason.UNDO_BETWEEN_PEOPLE: "A move cannot be taken back in a game between people.",
        Reason.NOTHING_TO_UNDO: "There is no move of yours to take back.",
        Reason.HINT_BETWEEN_PEOPLE: "There are no hints in a game between people.",
    },
}


def refusal_for(denied: Denied) -> Refused:
    kind = next(kind for kind, wording in _WORDING.items() if denied.reason in wording)
    facts = {name: _worded(name, fact) for name, fact in denied.facts.items()}
    text = _WORDING[kind][denied.reason].format(**facts)
    return kind(sentence(text) if "cause" in facts else text)


def _worded(name: str, fact: object) -> object:
    match name, fact:
        case "bot", str():
            return quoted(fact)
        case "offered", [*bots]:
            return listed(bots, "or")
        case "steps", int():
            return counted(fact, "step")
    return fact
