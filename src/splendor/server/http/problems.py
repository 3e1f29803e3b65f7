"""Every error leaves as {"detail": "One sentence."}."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from splendor.rules.words import quoted
from splendor.server.errors import Invalid, Refused, sentence
from splendor.server.tables.denial import Denied
from splendor.server.views.refusals import refusal_for

_PLAINER = {
    400: "The request cannot be read.",
    404: "There is nothing at this address.",
    405: "This address does not take that kind of request.",
}
_ADVICE = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = json.dumps({"detail": detail})  # As ASCII, since it may quote broken text.
    return Response(body, status, headers or _ADVICE.get(status), "application/json")


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(_: Request, error: Refused) -> Response:
        return problem(error.status, str(error))

    @app.exception_handler(Denied)
    async def denied(request: Request, error: Denied) -> Response:
        return await refused(request, refusal_for(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        no_object = "The request must be a JSON object, sent as application/json."
        return problem(Invalid.status, first_fault(fault["loc"][1:], fault) or no_object)

    @app.exception_handler(HTTPException)
    async def misdirected(_: Request, error: HTTPException) -> Response:
        detail = _PLAINER.get(error.status_code) or sentence(error.detail)
        return problem(error.status_code, detail, error.headers)

    @app.exception_handler(Exception)
    async def crashed(_: Request, error: Exception) -> Response:
        return problem(500, "Something went wrong on the server.")


def first_fault(place: Sequence[int | str], fault: Mapping[str, Any]) -> str | None:
    """Pydantic's error as a sentence, or None if no one field is at fault."""
    path = [part for part in place if isinstance(part, str) and part != "int"]
    if not path:
        return None
    field = quoted(path[-1])
    match fault["type"]:
        case "missing":
            return f"The request lacks {field}."
        case "extra_forbidden":
            return f"The request has an unknown field, {field}."
        case "union_tag_invalid" | "union_tag_not_found":
            return "The kind of a seat is 'me', 'friend' or 'bot'."
    return sentence(f"the value of {field} is wrong: {fault['msg'][:1].lower()}{fault['msg'][1:]}")
