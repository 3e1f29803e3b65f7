"""Old names, until their importers have moved."""

# ruff: noqa
from splendor.server.infra.errors import Invalid, Refused
from splendor.server.tables.table import Denied as Denied


class Reason:
    NAME_EMPTY = "Type a name."
    NAME_TOO_LONG = "A name has at most 32 characters."
    NAME_HAS_CONTROLS = "A name cannot hold control characters."


def refusal_for(denied: Denied) -> Refused:
    return Invalid(denied.message) if isinstance(denied.message, str) else denied
