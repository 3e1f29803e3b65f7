"""What a server and `splendor connect` agree on. `docs/ladder.md` describes their messages."""

PATH = "/api/ladder/connect"
KEY_PREFIX = "bot."
"""No player's token has a dot, so a bot's key can never be taken for one."""
LONGEST_REASON = 300
"""A client may describe a fault in this many characters."""
REPLACED = 4000
"""The server closes a socket with this code when another one connects with the same key."""
