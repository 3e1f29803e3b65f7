"""What can be seen of a game between two turns, and whether the rules could have led there."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from splendor.rules.deal import nobles_in_play, tokens_in_play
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
from splendor.rules.turn import is_last_round, short_of_points, solo_won, tokens_left
from splendor.rules.variant import FACE_UP, HAND_LIMIT, TOKEN_LIMIT, Rules
from splendor.rules.words import SINGULAR, counted, describe, gems

CARDS_PER_GEM = len(CARDS) // len(GEMS)
LATEST_ROUND = 200


class Setup(NamedTuple):
    """The players list no bought cards, and a reserve that nobody named is minus its level."""

    rules: Rules
    turn: int
    bank: Tokens
    market: Market
    nobles: tuple[int, ...]
    players: tuple[Player, ...]

    def named_cards(self) -> list[int]:
        hands = [player.reserved for player in self.players]
        return [card for cards in (*self.market, *hands) for card in cards if card and card > 0]


def tokens_not_held(rules: Rules, players: Sequence[Player]) -> Tokens:
    """The bank, except in solo, where some of these are in the box."""
    left = tokens_in_play(rules, len(players))
    for player in players:
        left = minus(left, player.tokens)
    return left


def points_on_cards(player: Player) -> int:
    return player.points - sum(NOBLES[noble].points for noble in player.nobles)


def check(setup: Setup, names: Sequence[str]) -> None:
    """Raises `ValueError` with the first thing that cannot be."""
    if setup.turn not in range(LATEST_ROUND * len(names)):
        raise ValueError(f"a position is in round 1 to {LATEST_ROUND}")
    _check_cards(setup)
    _check_nobles(setup)
    for name, player in zip(names, setup.players):
        _check_player(name, player)
    _check_supply(setup)
    _check_not_over(setup, names)


def _check_cards(setup: Setup) -> None:
    for level, row, cards in zip(LEVELS, setup.market, CARDS_BY_LEVEL, strict=True):
        if len(row) != FACE_UP or not {*row} <= {None, *cards}:
            raise ValueError(f"row {level} has {FACE_UP} places, for level {level} cards")
    for card in (card for player in setup.players for card in player.reserved):
        if card not in CARDS and -card not in LEVELS:
            raise ValueError(f"there is no card {card}")
    for id, times in Counter(setup.named_cards()).items():
        if times > 1:
            gem, cost = SINGULAR[CARDS[id].bonus], describe(CARDS[id].cost)
            raise ValueError(f"the {gem} card that costs {cost} is in two places")


def _check_nobles(setup: Setup) -> None:
    nobles = [*setup.nobles, *(noble for player in setup.players for noble in player.nobles)]
    for noble, times in Counter(nobles).items():
        if noble not in setup.rules.nobles:
            raise ValueError(f"there is no noble {noble} under these rules")
        if times > 1:
            raise ValueError(f"the noble for {describe(NOBLES[noble].needs)} is in two places")
    if len(nobles) != (dealt := nobles_in_play(len(setup.players))):
        raise ValueError(f"this game has {dealt} nobles, waiting or won, not {len(nobles)}")


def _check_player(name: str, player: Player) -> None:
    if sum(player.tokens) > TOKEN_LIMIT:
        held = sum(player.tokens)
        raise ValueError(f"{name} cannot hold {held} tokens; the limit is {TOKEN_LIMIT}")
    if len(player.reserved) > HAND_LIMIT:
        raise ValueError(f"{name} cannot hold more than {HAND_LIMIT} reserved cards")
    for noble in player.nobles:
        if any(short := lacking(NOBLES[noble].needs, player.bonuses)):
            raise ValueError(f"{name} cannot have won that noble without {describe(short)} more")
    if points_on_cards(player) < 0:
        least, nobles = player.points - points_on_cards(player), len(player.nobles)
        raise ValueError(f"with {counted(nobles, 'noble')}, {name} needs {least} points or more")


def _check_supply(setup: Setup) -> None:
    spare = tokens_not_held(setup.rules, setup.players)
    for colour in COLOURS:
        held = sum(player.tokens[colour] for player in setup.players)
        placed = held + max(0, setup.bank[colour])
        if placed > (supply := held + spare[colour]):
            raise ValueError(f"this game has only {gems(colour, supply)}, not {placed}")
    if min(setup.bank) < 0 or (setup.bank != spare and not setup.rules.solo):
        raise ValueError("the bank holds every token that no player holds")
    shown = Counter(CARDS[card].bonus for card in setup.named_cards())
    for gem in GEMS:
        used = shown[gem] + sum(player.bonuses[gem] for player in setup.players)
        if used > CARDS_PER_GEM:
            raise ValueError(f"there are only {CARDS_PER_GEM} {SINGULAR[gem]} cards, not {used}")


def _check_not_over(setup: Setup, names: Sequence[str]) -> None:
    rules, players = setup.rules, setup.players
    if rules.solo:
        if solo_won(rules, players[0]):
            raise ValueError("this game is already won")
        if short_of_points(rules, players[0]) and not tokens_left(setup.bank, players[0]):
            raise ValueError("this game is already lost: no token is left")
        return
    for seat in range(setup.turn % len(players), len(players)):
        if is_last_round(rules, [players[seat]]):
            when = f"the round in which {names[seat]} reached {rules.target} points"
            raise ValueError(f"this game is already over: it ended with {when}")
