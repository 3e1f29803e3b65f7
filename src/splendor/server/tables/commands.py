"""Old names, until their importers have moved."""

# ruff: noqa
from splendor.server.tables.actions.playing import (
    Play as Play,
    PlayBot as PlayBot,
    TakeHint as TakeHint,
)
from splendor.server.tables.actions.ending import Close as Close, Resign as Resign
from splendor.server.tables.actions.seating import Leave as Leave, Sit as Sit
from splendor.server.tables.table import Command as Command
