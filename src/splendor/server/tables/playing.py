"""Old names, until their importers have moved."""

# ruff: noqa
take_hint = lambda table, command: command.events(table, 0)
