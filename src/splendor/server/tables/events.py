"""Old names, until their importers have moved."""

# ruff: noqa
from splendor.server.tables.actions.seating import (
    Merged as Merged,
    SeatClaimed as SeatClaimed,
    Unlisted as Unlisted,
)
from splendor.server.tables.opening import Opened as Opened
from splendor.server.tables.table import Event as Event

Change = Event
