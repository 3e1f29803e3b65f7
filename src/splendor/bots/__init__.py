"""Computer players. A bot is given one seat's view of the game and returns a move."""

from splendor.bots.ladder import NAMES, Bot, make_bot

__all__ = ["NAMES", "Bot", "make_bot"]
