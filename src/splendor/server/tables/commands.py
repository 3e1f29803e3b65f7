"""Old names, until their importers have moved."""

from splendor.server.tables.actions.playing import TakeHint as TakeHint
