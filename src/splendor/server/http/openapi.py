"""What FastAPI leaves out of the OpenAPI document: the fields' docstrings, and the socket."""

from functools import cache
from types import GenericAlias
from typing import Any

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from pydantic import ConfigDict, TypeAdapter

from splendor.server.schemas.socket import MoveMessage, ServerMessage, VisibilityMessage


def complete_openapi(app: FastAPI) -> None:
    """The work is done when the document is first asked for."""

    @cache
    def openapi() -> dict[str, Any]:
        document = FastAPI.openapi(app)
        components = document["components"]
        components["schemas"] = dict(sorted((components["schemas"] | _schemas(app)).items()))
        return document

    app.openapi = openapi  # type: ignore[method-assign]  # As FastAPI's manual does it.


def _schemas(app: FastAPI) -> dict[str, Any]:
    answers = [getattr(route, "response_model", None) for route in iter_route_contexts(app.routes)]
    # Not set on the schemas themselves, where reading the source would add a second to each start.
    config = ConfigDict(use_attribute_docstrings=True)
    together: Any = GenericAlias(tuple, (ServerMessage, MoveMessage, VisibilityMessage, *answers))
    adapter: TypeAdapter[Any] = TypeAdapter(together, config=config)
    schema = adapter.json_schema(ref_template="#/components/schemas/{model}")
    return {**schema["$defs"], "ServerMessage": schema["prefixItems"][0]}
