"""Pieces and numbers in plain English, for messages."""

from collections.abc import Iterable

from splendor.rules.pieces import Tokens

SINGULAR = ("diamond", "sapphire", "emerald", "ruby", "onyx", "gold")
PLURAL = ("diamonds", "sapphires", "emeralds", "rubies", "onyx", "gold")
COLOUR_NAMES = ("white", "blue", "green", "red", "black", "yellow")
NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def gems(colour: int, count: int) -> str:
    return f"{count} {(SINGULAR if count == 1 else PLURAL)[colour]}"


def describe(tokens: Tokens) -> str:
    """For instance "2 sapphires and 1 ruby"."""
    parts = [gems(colour, count) for colour, count in enumerate(tokens) if count]
    return listed(parts) if parts else "nothing"


def quoted(text: str, longest: int = 40) -> str:
    """Someone's text inside a message: short, and with no control characters."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")
