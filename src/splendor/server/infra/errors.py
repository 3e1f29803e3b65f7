"""Refusals, each with its HTTP status. A table's own begin as `tables.denial.Denied`."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from splendor.messages import Explained, Message


def sentence(phrase: str) -> str:
    """The rules word their reasons as phrases; a player reads sentences."""
    return phrase[:1].upper() + phrase[1:] + ("" if phrase.endswith((".", "?")) else ".")


class Refused(Exception):
    """A request that changed nothing. The message is for the player who made it."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message

    def to_json(self) -> dict[str, Any]:
        facts = self.message.to_json() if isinstance(self.message, Message) else {}
        return {"detail": str(self), **facts}


class Unidentified(Refused):
    status = HTTPStatus.UNAUTHORIZED


class Forbidden(Refused):
    status = HTTPStatus.FORBIDDEN


class NotFound(Refused):
    status = HTTPStatus.NOT_FOUND


class TooSlow(Refused):
    status = HTTPStatus.REQUEST_TIMEOUT


class Conflict(Refused):
    status = HTTPStatus.CONFLICT


class StaleWrite(Conflict):
    """The disk holds events that this server has not seen."""


class Damaged(Refused):
    status = HTTPStatus.GONE


class TooLarge(Refused):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class Invalid(Refused):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class TooMany(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS


class WorkFailed(Refused):
    status = HTTPStatus.FAILED_DEPENDENCY


class NotReady(Refused):
    """The same request will work in a while."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


class DiskTrouble(Refused):
    status = HTTPStatus.INSUFFICIENT_STORAGE


@contextmanager
def as_invalid() -> Iterator[None]:
    """Around code whose `ValueError`s can only come from what was sent."""
    try:
        yield
    except ValueError as error:
        cause = error.message if isinstance(error, Explained) else sentence(str(error))
        raise Invalid(cause) from None


class CannotStart(Exception):
    """Why there will be no server, as a phrase for whoever ran the command."""


def too_large(limit: int) -> TooLarge:
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    return TooLarge(f"That is over the limit of {size}.")
