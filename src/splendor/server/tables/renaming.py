"""Old names, until their importers have moved."""

# ruff: noqa
from splendor.server.tables.history import Renaming as Renaming
