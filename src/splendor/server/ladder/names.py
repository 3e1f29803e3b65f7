"""The names of connected bots. Among people, such a bot always has a mark after its name."""

from splendor.server.infra.limits import LONGEST_NAME

_MARK = " (bot)"
LONGEST_BOT_NAME = LONGEST_NAME - len(_MARK)


def marked(name: str) -> str:
    """Returns what a table calls the connected bot with this name, both as a seat and as a bot."""
    return name + _MARK


def is_marked(bot: str) -> bool:
    return bot.endswith(_MARK)
