"""Keys that join a device to a player. They are read off one screen and typed into another."""

import hashlib
import re
import secrets
from typing import Literal

KeyKind = Literal["link", "recovery"]

LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""None that look alike."""
LINK_SECONDS = 10 * 60


def random_letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def new_key() -> str:
    """Of 123 bits, so a plain hash keeps it safe."""
    return "-".join(random_letters(5) for _ in range(5))


def key_hash(typed: str) -> str:
    """Case, spaces and dashes do not matter, and a whole link will do."""
    letters = re.sub("[^a-z0-9]", "", typed.rpartition("key=")[2].lower())
    return hashlib.sha256(letters.encode()).hexdigest()
