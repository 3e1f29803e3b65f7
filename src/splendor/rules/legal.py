"""What may be played. This list is the law: a move is legal if and only if it is on it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from operator import ge

from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Pass,
    Reserve,
    ReserveBlind,
    Return,
    Take,
)
from splendor.rules.pieces import (
    CARDS,
    COLOURS,
    GEMS,
    GOLD,
    LEVELS,
    NOBLES,
    Tokens,
    colours_of,
    lacking,
    minus,
    plus,
    tokens_of,
)
from splendor.rules.position import Player, Position, VisiblePosition
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT

# Moves are values, so the common ones are made once.
_RESERVE = {card: Reserve(card) for card in CARDS}
_RESERVE_BLIND = [ReserveBlind(level) for level in LEVELS]
_BUY = {card: Buy(card) for card in CARDS}
_COST = {id: [(gem, n) for gem, n in enumerate(card.cost) if n] for id, card in CARDS.items()}


def legal_moves(position: Position | VisiblePosition) -> list[Move]:
    player = position.players[position.mover]
    match position.step:
        case "action":
            return actions(position, player) or [Pass()]
        case "return":
            return list(_returns(player.tokens))
        case "noble":
            return [ChooseNoble(noble) for noble in eligible_nobles(position.nobles, player)]
        case "box":
            source = position.bank if any(position.bank) else player.tokens
            return [Box(colour) for colour in COLOURS if source[colour]]
        case None:
            return []


def actions(position: Position | VisiblePosition, player: Player) -> list[Move]:
    face_up = [card for row in position.market for card in row if card]
    moves: list[Move] = [*_takes(position.bank[:GOLD], position.rules.takes)]
    if len(player.reserved) < HAND_LIMIT:
        moves += [_RESERVE[card] for card in face_up]
        moves += [move for move, deck in zip(_RESERVE_BLIND, position.decks) if deck]
    for card in _affordable(player, [*face_up, *player.reserved]):
        moves.append(_BUY[card])
        if player.tokens[GOLD]:
            moves += [Buy(card, payment) for payment in _other_payments(player, card)]
    return moves


def usual_payment(player: Player, card: int) -> Tokens:
    """Gems first, and gold for the rest."""
    price = player.price(card)
    missing = lacking(price, player.tokens)
    return (*minus(price, missing), sum(missing))


def eligible_nobles(nobles: tuple[int, ...], player: Player) -> list[int]:
    """The nobles whose bonuses the player has. Tokens do not count."""
    return [noble for noble in nobles if all(map(ge, player.bonuses, NOBLES[noble].needs))]


@cache
def _takes(piles: Tokens, rule: str) -> tuple[Take, ...]:
    left = [gem for gem in GEMS if piles[gem]]
    most = min(3, len(left))
    sizes = range(most, 0, -1) if rule == "up-to-three" else [most]
    different = [gems for size in sizes if size for gems in combinations(left, size)]
    pairs = [(gem, gem) for gem in GEMS if piles[gem] >= PILE_FOR_TWO]
    return tuple(_take(gems) for gems in different + pairs)


@cache
def _take(gems: tuple[int, ...]) -> Take:
    return Take(tokens_of(gems))


def _affordable(player: Player, cards: list[int]) -> Iterator[int]:
    """The cards for which gold covers whatever gems and bonuses leave unpaid."""
    means, gold = plus(player.bonuses, player.tokens), player.tokens[GOLD]
    for card in cards:
        unpaid = 0
        for gem, cost in _COST[card]:
            if cost > means[gem]:
                unpaid += cost - means[gem]
        if unpaid <= gold:
            yield card


def _other_payments(player: Player, card: int) -> Iterator[Tokens]:
    """Gold may also stand in for gems that the player holds."""
    *gems, gold = usual_payment(player, card)
    for extra in range(1, player.tokens[GOLD] - gold + 1):
        for kept in _selections(tuple(gems), extra):
            yield (*minus(tuple(gems), kept), gold + extra)


@lru_cache(maxsize=4096)
def _returns(held: Tokens) -> tuple[Return, ...]:
    return tuple(Return(tokens) for tokens in _selections(held, sum(held) - TOKEN_LIMIT))


@lru_cache(maxsize=4096)
def _selections(tokens: Tokens, count: int) -> tuple[Tokens, ...]:
    """Each distinct way to pick `count` of these tokens."""
    return tuple(map(tokens_of, dict.fromkeys(combinations(colours_of(tokens), count))))
