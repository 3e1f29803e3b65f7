"""Who is asking. There are no accounts: a visitor is whoever knows a secret."""

import hashlib
import re
import secrets
from typing import Literal, NamedTuple, NewType

from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from splendor.server.infra.errors import Unidentified

COOKIE = "splendor"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The most that browsers allow.
_SECRET = re.compile(r"[A-Za-z0-9_-]{22,128}")

# Each user agent also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_SYSTEMS = "iPhone", "iPad", "Android", "Windows", "Mac", "Linux"

LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""None that look alike."""
LINK_SECONDS = 10 * 60


class Person(TypedDict):
    id: str
    name: str


Visitor = NewType("Visitor", str)
"""A player. Until its device is joined to another, it is the same as that `Device`."""
Device = NewType("Device", str)
"""The hash of a secret, which is all that the server keeps of it."""


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def device_with(secret: str) -> Device:
    return Device(hashlib.sha256(secret.encode()).hexdigest())


def new_visitor() -> Visitor:
    return Visitor(secrets.token_hex())


def secret_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":  # Any other scheme is a proxy's own login.
        if not _SECRET.fullmatch(token):
            raise Unidentified("A bearer token is 22 to 128 random letters, digits, - and _.")
        return token
    held = connection.cookies.get(COOKIE, "")
    return held if _SECRET.fullmatch(held) else None


def cookie(secret: str, secure: bool) -> str:
    # Lax, not Strict: a link followed from a chat must arrive with the seat.
    text = f"{COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{text}; Secure" if secure else text


_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}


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
    """Of 123 bits, so a plain hash keeps it safe."""
    return "-".join(random_letters(5) for _ in range(5))


def key_hash(typed: str) -> str:
    """Case, spaces and dashes do not matter, and a whole link will do."""
    letters = re.sub("[^a-z0-9]", "", typed.rpartition("key=")[2].lower())
    return hashlib.sha256(letters.encode()).hexdigest()
