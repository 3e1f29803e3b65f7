"""The bot protocol: writes the JSON request for a move, and answers such requests with a bot."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from splendor.bots.ladder import Bot
from splendor.bots.specs import check_budget
from splendor.rules.moves import Move
from splendor.rules.state import View

VERSION = 1


class BadRequest(ValueError):
    pass


class Terms(NamedTuple):
    """The fields of a request that stay the same for one seat throughout a game."""

    game: str | None
    seconds: float | None
    simulations: int | None = None
    seed: int | None = None


def request(terms: Terms, view: View, history: Iterable[Move]) -> str:
    return json.dumps(request_fields(terms, view, history, view.legal_moves()))


def request_fields(
    terms: Terms, view: View, history: Iterable[Move], legal: Iterable[Move]
) -> dict[str, object]:
    return {
        "protocol": VERSION,
        **{name: value for name, value in terms._asdict().items() if value is not None},
        "view": view.to_json(),
        "legal": [str(move) for move in legal],
        "history": [str(move) for move in history],
    }


def answers(requests: Iterable[str], new_bot: Callable[[Terms], Bot]) -> Iterator[str]:
    """Yields a move for each request. Every game gets a new bot, so that its seed repeats it."""
    playing = None
    for line in filter(str.strip, requests):
        terms, view = _read(line)
        if playing != (terms, view.seat):
            playing, bot = (terms, view.seat), new_bot(terms)
        yield str(bot.choose(view))


def _read(line: str) -> tuple[Terms, View]:
    try:
        fields = json.loads(line)
        if not isinstance(fields, dict):
            raise ValueError("it is no JSON object")
        terms = Terms._make(map(fields.get, Terms._fields))
        check_budget(terms.seconds, terms.simulations)
        if not all(isinstance(number, int | None) for number in (terms.seed, terms.simulations)):
            raise ValueError("'seed' and 'simulations' are whole numbers")
        view = View.from_json(fields["view"])
        if not view.legal_moves():
            raise ValueError("the seat is not to move")
    except KeyError as error:
        raise BadRequest(f"cannot read the request: {error} is missing or unknown") from None
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise BadRequest(f"cannot read the request: {error}") from None
    return terms, view
