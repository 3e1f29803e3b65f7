"""Names as they are shown. "You" is the reader, and never a name."""

UNNAMED = "Player"


def public_name(name: str) -> str:
    """Older games call a player who gave no name "You"."""
    return UNNAMED if name.casefold() == "you" else name


def name_for(name: str, is_reader: bool) -> str:
    """A reader who gave no name is "You"."""
    name = public_name(name)
    return "You" if is_reader and name == UNNAMED else name
