"""Who is asking. There are no accounts: a visitor is whoever knows a secret."""

import hashlib
import re
import secrets
from typing import NewType

from starlette.requests import HTTPConnection

from splendor.server.errors import Unidentified

Visitor = NewType("Visitor", str)
"""A player. Until its device is joined to another, it is the same as that `Device`."""
Device = NewType("Device", str)
"""The hash of a secret, which is all that the server keeps of it."""

COOKIE = "splendor"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The most that browsers allow.
_SECRET = re.compile(r"[A-Za-z0-9_-]{22,128}")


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
