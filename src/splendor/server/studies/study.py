"""What a study is, and what it may hold."""

from typing import NamedTuple

from splendor import dumps
from splendor.messages import Message
from splendor.records.tree import tidy_comment
from splendor.server.infra.errors import Invalid, TooLarge, as_invalid
from splendor.server.infra.limits import Rate
from splendor.server.players.identity import Visitor
from splendor.server.tables.opening import imported

LARGEST_STUDY = 80_000
"""A study's record may have this many bytes, which leaves room in a request for its JSON."""
LONGEST_TITLE = 100
MOST_STUDIES = 200
"""One player may make this many studies."""
MOST_ON_SERVER = 50_000
SAVES = Rate(5, 300)
"""One address may save and rename studies at this rate."""


class Study(NamedTuple):
    id: str
    visitor: Visitor
    name: str
    version: int
    updated: float
    record: str


def checked_title(typed: str) -> str:
    title = " ".join(typed.split())
    if not 0 < len(title) <= LONGEST_TITLE or tidy_comment(title) != title:
        raise Invalid(Message("studies.bad_name", most=LONGEST_TITLE))
    return title


def checked_record(text: str) -> str:
    """Returns the record as the program writes it, after checking each of its moves."""
    with as_invalid():
        record = dumps(imported(text).game)
    if len(record.encode()) > LARGEST_STUDY:
        raise TooLarge(Message("studies.too_large", kilobytes=LARGEST_STUDY // 1000))
    return record
