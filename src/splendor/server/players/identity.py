"""Who is asking. There are no accounts: a secret token identifies each device."""

import hashlib
import re
import secrets
from typing import Literal, NamedTuple, NewType

from typing_extensions import TypedDict

# The order matters, because a user agent also names the browsers and systems that come after it.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = "iPhone", "iPad", "Android", "Windows", "Mac", "Linux"

LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""Keys and ids are made of these characters, no two of which look alike."""
LINK_SECONDS = 10 * 60


class Person(TypedDict):
    id: str
    name: str


Visitor = NewType("Visitor", str)
"""Identifies a player. It equals the id of their first `Device`, unless that was ever removed."""
Device = NewType("Device", str)
"""Identifies a browser or a program. It is the hash of its token, which is never stored."""


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def device_with(secret: str) -> Device:
    return Device(hashlib.sha256(secret.encode()).hexdigest())


def new_visitor() -> Visitor:
    return Visitor(secrets.token_hex())


class Caller(NamedTuple):
    visitor: Visitor
    device: Device
    agent: str = ""

    @property
    def browser(self) -> str | None:
        return next((name for mark, name in _BROWSERS.items() if mark in self.agent), None)

    @property
    def system(self) -> str | None:
        return next((name for name in _SYSTEMS if name in self.agent), None)


KeyKind = Literal["link", "recovery"]


def random_letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def new_key() -> str:
    """Returns a key with 123 random bits, which is enough that its hash needs no salt."""
    return "-".join(random_letters(5) for _ in range(5))


def key_hash(typed: str) -> str:
    """Hashes a key as it was typed or pasted: in any case, with spaces, or as a whole link."""
    letters = re.sub("[^a-z0-9]", "", typed.rpartition("key=")[2].lower())
    return hashlib.sha256(letters.encode()).hexdigest()
