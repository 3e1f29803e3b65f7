"""A key identifies a game or a study in an export, and stays the same wherever it is imported.

Whoever knows an id can open its table or study, so a file holds no ids. The key of an original is a
hash of its id. An imported copy gets a new id that begins with its key, so that the key needs no
column of its own, and a file can never choose an id.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from splendor.server.players.identity import LETTERS, random_letters

_LENGTH = 12
KEY_PATTERN = rf"^[a-z0-9]{{{_LENGTH}}}\Z"
IS_COPY = f"length(table_id) = {2 * _LENGTH}"
"""This is `is_copy` as a condition in SQL."""


def new_id(key: str) -> str:
    return key + random_letters(_LENGTH)


def is_copy(id: str) -> bool:
    return len(id) == 2 * _LENGTH


def key_of(id: str) -> str:
    """Files hold these keys, so the result must never change."""
    if is_copy(id):
        return id[:_LENGTH]
    digest = hashlib.sha256(f"key of {id}".encode()).digest()
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:_LENGTH])


def by_key(ids: Iterable[str]) -> defaultdict[str, list[str]]:
    """Groups ids by key. Several share a key if a game went on differently in two places."""
    groups = defaultdict(list)
    for id in ids:
        groups[key_of(id)].append(id)
    return groups
