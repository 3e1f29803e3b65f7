"""Writes a game as a record in the strict format."""

import os
from collections.abc import Iterator

from splendor.files import write_atomically
from splendor.messages import InvalidValue, Message
from splendor.records.annotations import writable, written_turns
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.setup import Setup
from splendor.records.headers import (
    FORMAT,
    MOST_HEADERS,
    NAME,
    RESERVED,
    key_of,
    near_miss,
    write_handover,
    write_remark,
)
from splendor.records.move_times import MOVE_TIMES, write_move_times
from splendor.records.position_headers import position_headers
from splendor.records.text import LARGEST_RECORD, write_value
from splendor.rules.game import Game


def dump(game: Game, path: str | os.PathLike[str]) -> None:
    """Saves a record atomically, so that a crash leaves the old file or the new one whole."""
    write_atomically(path, dumps(game))


def dumps(game: Game) -> str:
    """Returns a game's record. Raises `ValueError` if it could not be read back."""
    game = writable(game)
    lines = [f"{name}: {value}" for name, value in _headers(game)]
    if turns := written_turns(game):
        lines += ["", *turns]
    text = "\n".join(lines) + "\n"
    if len(text.encode()) > LARGEST_RECORD:
        raise InvalidValue(Message("records.too_large_to_write"))
    return text


def result_text(game: Game) -> str:
    """Returns the value of a finished game's `Result:` header, which is never translated."""
    state = game.state
    winners = [str(seat + 1) for seat in state.winners]
    if game.rules.solo:
        verdict = "won" if winners else "lost"
    elif len(winners) > 1:
        verdict = f"players {', '.join(winners[:-1])} and {winners[-1]} share the win"
    else:
        verdict = f"player {winners[0]} wins" if winners else "unfinished"
    points = "-".join(str(player.points) for player in state.players)
    return f"{verdict}, {points} points, {state.turn} turn{'s' * (state.turn != 1)}"


def _headers(game: Game) -> Iterator[tuple[str, object]]:
    is_annotated = any(game.marks.values()) or any(game.variations.values())
    yield "Format", f"splendor {FORMAT if is_annotated or game.rules.expansions else 1}"
    if game.move_times and len(game.headers) < MOST_HEADERS:
        yield from _remarks([each for each in game.headers if each[0] != MOVE_TIMES], game.names)
        yield MOVE_TIMES, write_move_times(game)
    else:
        yield from _remarks(game.headers, game.names)
    for name in game.names:
        yield "Player", write_value(name)
    for seat, bot in sorted(game.bots.items()):
        since = f" from turn {bot.from_turn}" if bot.from_turn > 1 else ""
        yield "Bot", f"player {seat + 1}{since} is {write_value(bot.name)}"
    for handover in game.handovers:
        yield "Handover", write_handover(handover)
    yield from game.rules.to_headers().items()
    if game.assisted:
        yield "Assisted", ", ".join(sorted(game.assisted))
    if game.over:
        yield "Result", result_text(game)
    if game.termination:
        cause, culprit = game.termination
        yield "Termination", cause if culprit is None else f"{cause} by player {culprit + 1}"
    if game.starts_from_position:
        first = next((before for before, _, _ in game.steps()), game.state)
        setup = game.setup if isinstance(game, PositionGame) else Setup.of(first)
        yield from position_headers(setup)
        return
    for deck, cards in zip(game.rules.decks, game.deal.decks):
        yield deck.name.title(), " ".join(map(str, cards))
    tiles = game.deal.cities or game.deal.nobles
    yield "Cities" if game.deal.cities else "Nobles", " ".join(map(str, tiles))


def _remarks(headers: list[tuple[str, str]], players: list[str]) -> Iterator[tuple[str, str]]:
    if len(headers) > MOST_HEADERS:
        raise InvalidValue(Message("records.too_many_remarks", most=MOST_HEADERS))
    for name, value in headers:
        if not isinstance(value, str):
            raise TypeError(f"the header {name!r} holds {type(value).__name__}, not a string")
        reads_back = NAME.fullmatch(name) and "\n" not in name and "\r" not in name
        if not reads_back or key_of(name) in RESERVED or near_miss(name):
            raise InvalidValue(Message("records.bad_remark_name", name=name))
        yield name, write_remark(name, value, players)
