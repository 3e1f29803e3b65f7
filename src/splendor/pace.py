"""The pace of the bots at a table, which the command line and the static site share."""

BOT_PACE_SECONDS = 0.8
"""By default a bot takes at least this long for its action, so that people can follow it."""
