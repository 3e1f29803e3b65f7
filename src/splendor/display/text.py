"""Making names and other people's text fit to show."""

import unicodedata

UNNAMED = "Player"
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def printable(text: str) -> str:
    """Returns the text without characters that could control a terminal or reverse a line."""
    return "".join(
        "?" if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char
        for char in text
        if char not in _DIRECTION_MARKS
    )


def name_for(name: str, is_reader: bool) -> str:
    """Returns the label of a seat, which is "You" for a reader who gave no name."""
    return "You" if is_reader and name == UNNAMED else name
