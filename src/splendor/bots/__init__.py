"""Computer players. A bot gets one seat's view and answers with a move."""

from splendor.bots.ladder import NAMES, Bot, make_bot

__all__ = ["NAMES", "Bot", "make_bot"]
