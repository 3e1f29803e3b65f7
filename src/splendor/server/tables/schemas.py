"""Old names, until their importers have moved."""

from splendor.server.tables.views import Table as Table
