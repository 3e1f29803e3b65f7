"""The errors with which the server refuses a request, each with its HTTP status."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from typing_extensions import TypedDict

from splendor.messages import Explained, Message, one_of


class Problem(TypedDict):
    """Every error is answered with this object."""

    detail: str
    """This is the reason in English, for the player."""
    code: str
    """This names the sentence, so that a program can recognise or translate it."""
    params: dict[str, Any]
    """These are the facts that the sentence mentions."""


class Refused(Exception):
    """Raised for a request that changed nothing. The message is for the player who made it."""

    status = HTTPStatus.BAD_REQUEST

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def to_json(self) -> Problem:
        facts = self.message.to_json()
        return {"detail": str(self), "code": facts["code"], "params": facts["params"]}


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
    """Raised when the database already holds a row that this server meant to add."""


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
    """Raised when the same request will succeed if it is sent again later."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


class DiskTrouble(Refused):
    status = HTTPStatus.INSUFFICIENT_STORAGE


class CannotStart(Exception):
    """Raised when the server cannot start. Its text is for whoever ran the command."""


@contextmanager
def as_invalid() -> Iterator[None]:
    """Turns a `ValueError` into `Invalid`. Use it where only the client's input can cause one."""
    try:
        yield
    except ValueError as error:
        raise Invalid(_message_of(error)) from None


def _message_of(error: Exception) -> Message:
    if isinstance(error, Explained):
        return error.message
    text = str(error)  # Python's own errors have no capital and no full stop.
    return Message("server.other", text=text[:1].upper() + text[1:].removesuffix(".") + ".")


def too_large(limit: int) -> TooLarge:
    """Returns the refusal of a request's body that is longer than `limit` bytes."""
    if limit >= 10**6:
        return TooLarge(Message("server.over_megabytes", limit=limit // 10**6))
    return TooLarge(Message("server.over_kilobytes", limit=limit // 1000))


# For each type of Pydantic error that reports a limit: our code, and Pydantic's name for the limit.
_LIMITS = {
    "greater_than_equal": ("server.field.too_small", "ge"),
    "less_than_equal": ("server.field.too_large", "le"),
    "too_short": ("server.field.too_few_items", "min_length"),
    "too_long": ("server.field.too_many_items", "max_length"),
    "string_too_long": ("server.field.too_many_characters", "max_length"),
}
# For the other types, the first word says what was expected, as in `int_parsing` and `int_type`.
_EXPECTED = {
    "missing": "server.field.missing",
    "int": "server.field.not_integer",
    "float": "server.field.not_number",
    "finite": "server.field.not_number",
    "bool": "server.field.not_boolean",
    "list": "server.field.not_list",
    "dict": "server.field.not_object",
    "model": "server.field.not_object",
}


def invalid_field(place: Sequence[int | str], error: Mapping[str, Any]) -> Message | None:
    """Words one of Pydantic's errors. Returns None if no single field is at fault."""
    kind, facts = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return Message("server.field.unknown", field=place[-1])
    # In a union, Pydantic adds the type that it tried to the path.
    path = [part for part in place if isinstance(part, str) and part not in ("int", "[key]")]
    if kind == "value_error":
        return _message_of(facts["error"])
    if not path:
        return None
    field = facts.get("discriminator", path[-1]).strip("'")
    if kind in _LIMITS:
        code, limit = _LIMITS[kind]
        return Message(code, field=field, count=int(facts[limit]))
    if kind in ("literal_error", "union_tag_invalid"):
        choices = re.findall(r"'([^']*)'", facts.get("expected") or facts["expected_tags"])
        if choices:
            return Message("server.field.not_a_choice", field=field, choices=one_of(choices))
    if kind == "union_tag_not_found":
        return Message("server.field.missing", field=field)
    if kind == "string_type":
        return Message("server.field.not_text", field=field)
    return Message(_EXPECTED.get(kind.partition("_")[0], "server.field.wrong"), field=field)
