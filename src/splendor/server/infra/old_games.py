"""Taking erased players' names out of a game that is stored under any earlier schema.

The release that wrote the game must still read it, so only the names in its text are replaced.
"""

import json
import re
import sqlite3
from collections.abc import Container, Iterator
from typing import Any

_FORMER = "Former player"
_NAME_FIELDS = "name", "left_by", "declined_by"
_NAME_LINE = re.compile(r"(?m)^(Player: |Handover: .*?, was person )(.*)$")
_COMMENT = re.compile(r"(?m)^(?!Player: |Handover: )([^#\n]*#)(.*)$")


def replace_names(copy: sqlite3.Connection, id: str, erased: Container[str]) -> None:
    """Raises `ValueError`, `TypeError` or `LookupError` if the game is damaged."""
    if copy.execute("PRAGMA user_version").fetchone() < (5,):
        query = "SELECT digest, holders, record FROM tables WHERE id = ?"
        digest, holders, record = copy.execute(query, [id]).fetchone()
        digest, seated = json.loads(digest), [held and held[0] for held in json.loads(holders)]
        names = _numbered(s["name"] for s, one in zip(digest["seats"], seated) if one in erased)
        row = json.dumps(_renamed(digest, names)), _renamed_record(record, names), id
        copy.execute("UPDATE tables SET digest = ?, record = ? WHERE id = ?", row)
    else:
        [(summary,)] = copy.execute("SELECT summary FROM tables WHERE id = ?", [id])
        rows = copy.execute("SELECT number, event FROM events WHERE table_id = ?", [id])
        summary, events = json.loads(summary), {number: json.loads(text) for number, text in rows}
        names = _numbered(_names_of(erased, summary, [*events.values()]))
        rewrite = "UPDATE tables SET summary = ? WHERE id = ?"
        copy.execute(rewrite, (json.dumps(_renamed(summary, names)), id))
        for number, event in events.items():
            if (changed := _renamed(event, names)) != event:
                update = "UPDATE events SET event = ? WHERE table_id = ? AND number = ?"
                copy.execute(update, (json.dumps(changed), id, number))
    if copy.execute("PRAGMA user_version").fetchone() in ((3,), (4,)):  # Its advice named players.
        copy.execute("DELETE FROM decisions WHERE table_id = ?", [id])


def _names_of(erased: Container[str], summary: Any, events: list[Any]) -> Iterator[str]:
    """Yields the names under which erased players sat, also in seats that they later gave up."""
    for seat in summary["seats"]:
        if seat.get("holder") in erased:
            yield seat.get("left_by") or seat["name"]
    for event in events:
        if event["type"] == "Sat" and event["holder"]["visitor"] in erased:
            yield event["name"]
        elif event["type"] == "Opened":
            players = re.findall(r"(?m)^Player: ?(.*)$", event["record"])
            for name, held in zip(players, event["holders"]):
                if held and held["visitor"] in erased:
                    yield _unquoted(name)


def _numbered(names: Iterator[str]) -> dict[str, str]:
    distinct = enumerate(dict.fromkeys(filter(None, names)), 1)
    return {name: f"{_FORMER} {number}" if number > 1 else _FORMER for number, name in distinct}


def _renamed(value: Any, names: dict[str, str], field: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _renamed(item, names, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names, field) for item in value]
    if isinstance(value, str) and field in ("record", "first_record"):
        return _renamed_record(value, names)
    return names.get(value, value) if field in _NAME_FIELDS else value


def _renamed_record(record: str, names: dict[str, str]) -> str:
    def without_names(comment: str) -> str:
        for name, new in names.items():
            comment = re.sub(rf"(?i)(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", new, comment)
        return comment

    record = _NAME_LINE.sub(lambda line: line[1] + names.get(_unquoted(line[2]), line[2]), record)
    return _COMMENT.sub(lambda line: line[1] + without_names(line[2]), record)


def _unquoted(value: str) -> str:
    return str(json.loads(value)) if value.startswith('"') else value
