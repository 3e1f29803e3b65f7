"""Matches the bots of a command with a tournament's entries, and notices which have changed."""

import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from splendor.arena.schedule import labels_of
from splendor.arena.tournament.settings import Entry, Tournament
from splendor.bots.specs import files_of, split_label


def first_entries(bots: Sequence[str]) -> tuple[Entry, ...]:
    return tuple(Entry(name, bot, _digests(bot)) for name, bot in zip(labels_of(bots), bots))


def identify(tournament: Tournament, bots: Sequence[str], resuming: bool) -> dict[str, str]:
    """Returns the bots by their names in the tournament, in order. A late entry gets a new name.

    A bot is known by its whole text, or else by its label. When `resuming`, a bot that has a label
    may also be named without it.
    """
    playing = [tournament.entries[entry] for entry in tournament.field]
    known, found = [*playing, *tournament.entries[::-1]], dict[int, tuple[str, str]]()

    def claim(entries: list[Entry], is_same: Callable[[Entry, str], bool], as_saved: bool) -> None:
        for place, bot in enumerate(bots):
            taken = {name for name, _ in found.values()}
            same = (entry for entry in entries if entry.name not in taken and is_same(entry, bot))
            if place not in found and (entry := next(same, None)):
                found[place] = entry.name, entry.bot if as_saved else bot

    claim(known, lambda entry, bot: entry.bot == bot, as_saved=False)
    claim(known, lambda entry, bot: entry.name == split_label(bot)[0], as_saved=False)
    if resuming:
        claim(playing, lambda entry, bot: split_label(entry.bot)[1] == bot, as_saved=True)
    taken = {entry.name for entry in known}
    for place, bot in enumerate(bots):
        if place not in found:
            label = split_label(bot)[0] or bot
            names = (f"{label} {number}" if number > 1 else label for number in count(1))
            taken.add(name := next(name for name in names if name not in taken))
            found[place] = name, bot
    return dict(found[place] for place in range(len(bots)))


def enter(
    tournament: Tournament,
    bots: dict[str, str],
    names: Iterable[str],
    played: Collection[int],
    faulty: Collection[int],
) -> Tournament:
    """Returns the tournament with the field `names`, in which each of `bots` is ready to play.

    A bot goes on with an earlier entry if its files are as they were, and the entry is not among
    the `faulty`. Otherwise it starts again with no games. `played` holds the entries that have any.
    """
    entries = list(tournament.entries)
    chosen = {entries[entry].name: entry for entry in tournament.field}
    for name, bot in bots.items():
        files = _digests(bot)
        own = [number for number, entry in enumerate(entries) if entry.name == name]
        current = chosen.get(name, own[-1] if own else None)
        same = [
            number
            for number in own
            if number in played and number not in faulty and entries[number].bot == bot
            if not _differ(entries[number].files, files, may_be_missing=number == current)
        ]
        if same:
            chosen[name] = current if current in same else same[-1]
            saved = entries[chosen[name]].files
            entries[chosen[name]] = Entry(name, bot, files if saved is None else saved)
        else:
            chosen[name] = next((number for number in own if number not in played), len(entries))
            entries[chosen[name] : chosen[name] + 1] = [Entry(name, bot, files)]
    return replace(tournament, entries=tuple(entries), field=tuple(chosen[name] for name in names))


def has_changed(entry: Entry) -> bool:
    return _differ(entry.files, _digests(entry.bot), may_be_missing=True)


def with_start_failures(tournament: Tournament, reasons: dict[int, str]) -> Tournament:
    entries = list(tournament.entries)
    for entry, reason in reasons.items():
        entries[entry] = replace(entries[entry], start_failure=reason)
    return replace(tournament, entries=tuple(entries))


def _differ(saved: dict[str, str] | None, now: dict[str, str], may_be_missing: bool) -> bool:
    """Compares the saved files only, so that a log which the bot has made since is no change.

    A missing file need not be a change either: the command may have been typed in the wrong folder.
    """
    return any(
        now[file] != digest if file in now else not may_be_missing
        for file, digest in (saved or {}).items()
    )


def _digests(bot: str) -> dict[str, str]:
    digests = {}
    for path in files_of(split_label(bot)[1]):
        with suppress(OSError), open(os.path.expanduser(path), "rb") as file:
            digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
