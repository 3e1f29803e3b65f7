"""Old names, until their importers have moved."""

# ruff: noqa
from splendor.server.tables.opening import Opened as Opened

opened_table = lambda id, opened: Opened.new_table(opened, id)
