"""Pieces and numbers in English, for the notation and for text that only the terminal shows.

Sentences that the API sends are made of `nouns` instead.
"""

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
    """Returns a text such as "2 sapphires and 1 ruby"."""
    parts = [gems(colour, count) for colour, count in enumerate(tokens) if count]
    return listed(parts) if parts else "nothing"


def quoted(text: str, longest: int = 40) -> str:
    """Returns a user's text in quotes, shortened and with control characters escaped."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")
