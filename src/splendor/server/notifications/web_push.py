"""Sending one message to a browser's push service (RFC 8030), signed by the server (RFC 8292).

The libraries are imported on first use, because they are slow to load.
"""

import base64
import hashlib
import json
import logging
import re
import secrets
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

# A visitor names the address, so it must be no way to make the server call anywhere else.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]*"
)
LONGEST_TTL = 28 * 24 * 60 * 60
"""Google's service keeps a message for at most this many seconds."""

_TIMEOUT_SECONDS = 10
_DOMAIN = re.compile(r"([\w-]+\.)+(?P<ending>[a-z][a-z0-9-]+)")
_PRIVATE_ENDINGS = "arpa", "home", "internal", "invalid", "lan", "local", "localhost", "test"
_NO_CONTACT = "https://example.org"
"""RFC 2606 reserves this domain as a placeholder, so it names nobody."""

_log = logging.getLogger(__name__)


class PushKeys(BaseModel):
    p256dh: str = Field(pattern=r"^B[\w-]{86}=?$")
    auth: str = Field(pattern=r"^[\w-]{22}(==)?$")


class Subscription(BaseModel):
    """The address and keys from a browser's `PushSubscription`."""

    endpoint: str = Field(max_length=2_000)
    keys: PushKeys


class Push(NamedTuple):
    text: str
    ttl: int
    """The push service keeps the message for this many seconds while the device is offline."""
    urgency: Literal["normal", "high"]
    topic: str
    """It replaces a waiting message of the same topic. The service sees only a hash of this."""


class Answer(NamedTuple):
    status: int | None
    """This is None if the service could not be reached."""
    retry_after: float = 0
    """The seconds for which the service asks to be left alone."""

    @property
    def is_gone(self) -> bool:
        """Whether the subscription has ended."""
        return self.status in (404, 410)

    @property
    def is_worth_retrying(self) -> bool:
        return self.status is None or self.status == 429 or self.status >= 500


def subject_for(public_url: str) -> str:
    """Returns the contact address that signs a push. Apple refuses one on a private domain."""
    domain = _DOMAIN.fullmatch(urlsplit(public_url).hostname or "")
    is_public = domain and domain["ending"] not in _PRIVATE_ENDINGS
    return f"https://{domain[0]}" if domain and is_public else _NO_CONTACT


def new_private_key() -> str:
    """Returns a random key. Any 31 bytes are a valid private key on the curve P-256."""
    return _text(secrets.token_bytes(31).rjust(32, b"\0"))


def public_key(private_key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_raw(private_key.encode()).public_key
    return _text(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def send(subscription: str, message: Push, private_key: str, subject: str) -> Answer:
    """Tries once, and blocks until the service answers."""
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    # Apple decodes a topic, so it must be true base64. These 24 bytes make the most allowed.
    topic = _text(hashlib.sha256(message.topic.encode()).digest()[:24])
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            response = webpush(
                json.loads(subscription),
                message.text,
                vapid_private_key=Vapid.from_raw(private_key.encode()),
                vapid_claims={"sub": subject},
                timeout=_TIMEOUT_SECONDS,
                ttl=message.ttl,
                headers={"Urgency": message.urgency, "Topic": topic},
                requests_session=session,
            )
    except (WebPushException, requests.RequestException) as error:
        response = error.response
        cause = type(error).__name__ if response is None else response.status_code
        _log.info("A push failed: %s.", cause)  # The error's text has the secret address.
    except ValueError:
        _log.info("A push failed: the subscription's keys are unusable.")
        return Answer(410)
    if response is None:
        return Answer(None)
    return Answer(response.status_code, _seconds(response.headers.get("Retry-After", "0")))


def _seconds(retry_after: str) -> float:
    """Returns the wait that a `Retry-After` header asks for, given as seconds or as a date."""
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    try:
        return Retry().parse_retry_after(retry_after)
    except (InvalidHeader, ValueError):
        return 0


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
