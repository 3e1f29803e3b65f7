"""Old names, until their importers have moved."""

# ruff: noqa
from splendor.server.tables.table import Clock as Clock
from splendor.server.tables.opening import NewTable as NewTable
from splendor.server.tables.views import (
    Table as Table,
    TimeControl as TimeControl,
    Summary as Summary,
)
from splendor.server.schemas import Strict


class Play(Strict):
    move: str
    version: int
