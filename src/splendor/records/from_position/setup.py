"""Holds what can be seen of a game between two turns, and checks that it fits the rules."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from splendor.messages import InvalidValue, Message, Param
from splendor.rules import nouns
from splendor.rules.deal import SplitMix64, nobles_in_play, shuffled
from splendor.rules.pieces import (
    CARDS,
    CARDS_BY_LEVEL,
    COLOURS,
    GEMS,
    LEVELS,
    NOBLES,
    Tokens,
    lacking,
    minus,
)
from splendor.rules.position import Market, Player
from splendor.rules.state import State
from splendor.rules.turn import tokens_left
from splendor.rules.variant import FACE_UP, HAND_LIMIT, TOKEN_LIMIT, Rules

CARDS_PER_GEM = len(CARDS) // len(GEMS)
LATEST_ROUND = 200
UNKNOWN = 0
"""Stands among a player's bought cards for one of which only the bonus is known."""


class Setup(NamedTuple):
    """A position with no decks and no bought cards. An unknown reserve is minus its level."""

    rules: Rules
    turn: int
    bank: Tokens
    market: Market
    nobles: tuple[int, ...]
    players: tuple[Player, ...]

    def named_cards(self) -> list[int]:
        hands = [player.reserved for player in self.players]
        return [card for cards in (*self.market, *hands) for card in cards if card and card > 0]

    def position(self) -> State:
        """Returns a state that holds only what is known.

        Each bought card is `UNKNOWN`. A deck lists every card that may still come from it, so it
        may be longer than the real one. It is shuffled for moves that are not told what they draw.
        """
        # Any order would do. One that follows from the table gives the same game on every reading.
        below = SplitMix64(int.from_bytes(bytes(c or 0 for r in self.market for c in r))).below
        orders, named = [shuffled(d.cards, below) for d in self.rules.decks], self.named_cards()
        decks = tuple(
            () if None in row else tuple(card for card in order if card not in named)
            for row, order in zip(self.market, orders)
        )
        players = tuple(p._replace(cards=(UNKNOWN,) * sum(p.bonuses)) for p in self.players)
        return State(self.rules, self.bank, self.market, decks, self.nobles, players, self.turn)


def tokens_not_held(rules: Rules, players: Sequence[Player]) -> Tokens:
    """Returns the tokens that no player holds. They are in the bank, or in solo also in the box."""
    left = rules.bank(len(players))
    for player in players:
        left = minus(left, player.tokens)
    return left


def points_on_cards(player: Player) -> int:
    return player.points - sum(NOBLES[noble].points for noble in player.nobles)


def impossible(code: str, /, **params: Param) -> InvalidValue:
    return InvalidValue(Message(code, **params))


def check(setup: Setup, names: Sequence[str]) -> None:
    """Raises `ValueError` for the first thing in the position that the rules do not allow."""
    if setup.turn not in range(LATEST_ROUND * len(names)):
        raise impossible("position.round", latest=LATEST_ROUND)
    _check_cards(setup)
    _check_nobles(setup)
    for name, player in zip(names, setup.players):
        _check_player(name, player)
    _check_supply(setup)
    _check_not_over(setup, names)


def _check_cards(setup: Setup) -> None:
    for level, row, cards in zip(LEVELS, setup.market, CARDS_BY_LEVEL, strict=True):
        if len(row) != FACE_UP or not {*row} <= {None, *cards}:
            raise impossible("position.row", level=level, places=FACE_UP)
    for card in (card for player in setup.players for card in player.reserved):
        if card not in CARDS and -card not in LEVELS:
            raise impossible("position.no_such_card", card=card)
    for id, times in Counter(setup.named_cards()).items():
        if times > 1:
            gem, cost = nouns.gem(CARDS[id].bonus), nouns.tokens(CARDS[id].cost)
            raise impossible("position.card_twice", gem=gem, cost=cost)


def _check_nobles(setup: Setup) -> None:
    nobles = [*setup.nobles, *(noble for player in setup.players for noble in player.nobles)]
    for noble, times in Counter(nobles).items():
        if noble not in setup.rules.nobles:
            raise impossible("position.no_such_noble", noble=noble)
        if times > 1:
            raise impossible("position.noble_twice", needs=nouns.tokens(NOBLES[noble].needs))
    if len(nobles) != (dealt := nobles_in_play(len(setup.players))):
        raise impossible("position.noble_count", dealt=dealt, given=len(nobles))


def _check_player(name: str, player: Player) -> None:
    if (held := sum(player.tokens)) > TOKEN_LIMIT:
        raise impossible("position.too_many_tokens", player=name, held=held, most=TOKEN_LIMIT)
    if len(player.reserved) > HAND_LIMIT:
        raise impossible("position.too_many_reserves", player=name, most=HAND_LIMIT)
    for noble in player.nobles:
        if any(short := lacking(NOBLES[noble].needs, player.bonuses)):
            raise impossible("position.noble_not_earned", player=name, short=nouns.tokens(short))
    if points_on_cards(player) < 0:
        least, nobles = player.points - points_on_cards(player), len(player.nobles)
        raise impossible("position.too_few_points", player=name, count=nobles, least=least)


def _check_supply(setup: Setup) -> None:
    spare = tokens_not_held(setup.rules, setup.players)
    for colour in COLOURS:
        held = sum(player.tokens[colour] for player in setup.players)
        placed = held + max(0, setup.bank[colour])
        if placed > (supply := held + spare[colour]):
            supplied = nouns.counted_gems(colour, supply)
            raise impossible("position.token_supply", supply=supplied, given=placed)
    if min(setup.bank) < 0 or (setup.bank != spare and not setup.rules.solo):
        raise impossible("position.bank")
    shown = Counter(CARDS[card].bonus for card in setup.named_cards())
    for gem in GEMS:
        used = shown[gem] + sum(player.bonuses[gem] for player in setup.players)
        if used > CARDS_PER_GEM:
            raise impossible(
                "position.card_supply", most=CARDS_PER_GEM, gem=nouns.gem(gem), used=used
            )


def _check_not_over(setup: Setup, names: Sequence[str]) -> None:
    rules, players = setup.rules, setup.players
    if rules.solo:
        if rules.goal_met(players[0]):
            raise impossible("position.won")
        if rules.lacks_points(players[0]) and not tokens_left(setup.bank, players[0]):
            raise impossible("position.lost")
        return
    for seat in range(setup.turn % len(players), len(players)):
        if rules.goal_met(players[seat]):
            raise impossible("position.over", player=names[seat], target=rules.target)
