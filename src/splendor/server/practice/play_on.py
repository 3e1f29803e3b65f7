"""Opens a table at a position of the analysis board, with new draws, and keeps its score."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace
from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.records.from_position.draws import cards_in, steps_with_draws
from splendor.records.from_position.game import PositionGame
from splendor.records.parser import parse_strict
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.posts import Keep
from splendor.rules.game import Game
from splendor.rules.pieces import ALL_CARDS, deck_of
from splendor.server.infra.errors import Conflict
from splendor.server.players.identity import Visitor
from splendor.server.practice.facts import PlayedOn
from splendor.server.tables import opening
from splendor.server.tables.opening import Opened
from splendor.server.tables.summary import Summary

_ABOUT_THE_DEAL = "Par", "Dealt"
"""These remarks of a solo record are untrue of any other order of the decks."""


class Tally(TypedDict):
    """The caller's games from one position in one seat, against one bot."""

    bot: str | None
    """It is null in solo."""
    won: int
    shared: int
    lost: int
    unfinished: int


def position_key(game: Game, seat: int) -> str:
    """Names a position by what its mover sees, so that no hidden card or name changes the key."""
    seen = game.known_view(game.state.mover).to_json()
    return hashlib.sha256(json.dumps([seen, seat], sort_keys=True).encode()).hexdigest()[:32]


def first_try(
    game: Game, seat: int, bot: str, reshuffle: bool, host: Visitor, bots: Sequence[str]
) -> Opened:
    facts = PlayedOn(position_key(game, seat), seat, bot, _new_seed() if reshuffle else None)
    return _opened(game, facts, host, bots)


def next_try(last: Opened, host: Visitor, bots: Sequence[str]) -> Opened:
    """Opens a table like the last one. If that was reshuffled, this is reshuffled anew."""
    if not (facts := last.played_on):
        raise Conflict(Message("analysis.not_played_on"))
    shuffle = None if facts.shuffle is None else _new_seed()
    return _opened(parse_strict(last.first_record), replace(facts, shuffle=shuffle), host, bots)


def with_same_draws(retry: Opened, last: Opened) -> Opened:
    """Gives a solo game's retry the shuffle of the last try, which its record does not hold."""
    start = parse_strict(retry.record)
    if not (last.played_on and isinstance(start, PositionGame)):
        return retry
    return replace(retry, played_on=replace(last.played_on, position=position_key(start, 0)))


def score_of(tries: Iterable[tuple[PlayedOn, Summary]]) -> list[Tally]:
    results: dict[str | None, Counter[str]] = {}
    for facts, summary in tries:
        bot = None if summary.rules.solo else facts.bot
        results.setdefault(bot, Counter())[_result(summary, facts.seat)] += 1
    return [
        Tally(bot=bot, won=n["won"], shared=n["shared"], lost=n["lost"], unfinished=n["unfinished"])
        for bot, n in results.items()
    ]


def _result(summary: Summary, seat: int) -> str:
    if summary.seats[seat].left:
        return "lost"
    if summary.status != "over" or summary.termination in ("abandoned", "round cap"):
        return "unfinished"
    return "lost" if seat not in summary.winners else "shared" if summary.winners[1:] else "won"


def _new_seed() -> int:
    return secrets.randbits(53)


def _opened(game: Game, facts: PlayedOn, host: Visitor, bots: Sequence[str]) -> Opened:
    if facts.shuffle is not None and not game.over:
        game = reshuffled(game, facts.seat, Random(facts.shuffle))
    return replace(opening.played_on(game, facts.seat, facts.bot, host, bots), played_on=facts)


def reshuffled(game: Game, seat: int, rng: Random) -> Game:
    """Returns the same moves with the decks and the rivals' blind reserves dealt anew.

    The player has seen the mover's hand on the board, so that stays, as does their own. So do the
    cards that these two put under a deck. The decks of a game from a position are shuffled later,
    by the table.
    """
    game = game.copy()
    game.variations = {}  # They may name cards that will no longer come.
    shown = seat, game.state.mover
    seen = {card for state, _, _ in game.steps() if state.mover in shown for card in state.offered}
    hands = (p for at, p in enumerate(game.state.players) if at not in shown)
    blind = {card for p in hands for card, is_blind in zip(p.reserved, p.blind) if is_blind} - seen
    in_decks = {card for deck in game.state.decks for card in deck} - seen
    with suppress(IllegalMove):  # A rival who once had to pass may have afforded the new card.
        if isinstance(game, PositionGame):
            return _with_other_reserves(game, blind, rng)
        return _with_other_deal(game, blind | in_decks, rng)
    return game if isinstance(game, PositionGame) else _with_other_deal(game, in_decks, rng)


def _with_other_deal(game: Game, hidden: set[int], rng: Random) -> Game:
    swap: dict[int, int] = {}
    for dealt in game.deal.decks:
        unseen = [card for card in dealt if card in hidden]
        swap |= zip(unseen, rng.sample(unseen, len(unseen)))
    decks = tuple(tuple(swap.get(card, card) for card in dealt) for dealt in game.deal.decks)
    new = Game.from_deal(game.rules, game.names, game.deal._replace(decks=decks))
    for move in game.history:
        new.play(Keep(swap.get(move.card, move.card)) if isinstance(move, Keep) else move)
    new.headers = [header for header in game.headers if header[0] not in _ABOUT_THE_DEAL]
    new.bots, new.handovers, new.assisted = game.bots, game.handovers, game.assisted
    new.marks, new.comments, new.move_times = game.marks, game.comments, game.move_times
    return new


def _with_other_reserves(game: Game, blind: set[int], rng: Random) -> Game:
    """Forgets which cards these blind reserves are, and then draws each unknown reserve."""
    new = game.copy()
    assert isinstance(new, PositionGame)
    players = tuple(
        p._replace(reserved=tuple(-ALL_CARDS[c].deck if c in blind else c for c in p.reserved))
        for p in new.setup.players
    )
    steps = [
        (
            move.unseen() if isinstance(move, Keep) and move.card in blind else move,
            None if blind.intersection(cards_in(drawn)) else drawn,
        )
        for move, drawn in steps_with_draws(new)
    ]
    new.replay(new.setup._replace(players=players), steps)
    for seat, player in enumerate(new.known.players):
        for place, card in enumerate(player.reserved):
            if card < 0:
                stand_in = new.state.players[seat].reserved[place]
                deck = new.state.decks[deck_of(card).row]
                new.name_reserve(seat, 0, rng.choice([stand_in, *deck]))
    return new
