"""What may be played. This list is the law: a move is legal if and only if it is on it."""

from functools import cache, lru_cache
from itertools import chain, combinations, compress
from operator import add, ge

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
    minus,
    tokens_of,
)
from splendor.rules.position import Market, Player, Position, VisiblePosition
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
    face_up, reserves = _on_table(position.market)
    moves: list[Move] = [*_takes(position.bank[:GOLD], position.rules.takes)]
    if len(player.reserved) < HAND_LIMIT:
        moves += reserves
        moves += compress(_RESERVE_BLIND, position.decks)
    unpaid, gold = _unpaid(player), player.tokens[GOLD]
    for card in face_up + player.reserved:
        if unpaid[card] <= gold:
            moves.append(_BUY[card])
            if unpaid[card] < gold:
                moves += _bought_otherwise(card, usual_payment(player, card), gold)
    return moves


def usual_payment(player: Player, card: int) -> Tokens:
    """Gems first, and gold for the rest."""
    paid, tokens, bonuses = [0] * len(COLOURS), player.tokens, player.bonuses
    for gem, cost in _COST[card]:
        price, held = cost - bonuses[gem], tokens[gem]
        if price > held:
            paid[gem] = held
            paid[GOLD] += price - held
        elif price > 0:
            paid[gem] = price
    return tuple(paid)


def eligible_nobles(nobles: tuple[int, ...], player: Player) -> list[int]:
    return [*nobles_won_by(player.bonuses, nobles)]


@lru_cache(maxsize=4096)
def nobles_won_by(bonuses: Tokens, nobles: tuple[int, ...]) -> tuple[int, ...]:
    """Tokens do not count."""
    return tuple([noble for noble in nobles if all(map(ge, bonuses, NOBLES[noble].needs))])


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


@lru_cache(maxsize=1024)
def _on_table(market: Market) -> tuple[tuple[int, ...], tuple[Reserve, ...]]:
    face_up = tuple(filter(None, chain(*market)))
    return face_up, tuple(map(_RESERVE.__getitem__, face_up))


def _unpaid(player: Player) -> bytes:
    """By card id, what gems and bonuses leave for gold to pay."""
    return sum(map(_unpaid_in, GEMS, map(add, player.bonuses, player.tokens))).to_bytes(
        len(CARDS) + 1, "little"
    )


@cache
def _unpaid_in(gem: int, means: int) -> int:
    """A byte for each card, so that one sum adds up the gems of all ninety."""
    return sum(max(0, card.cost[gem] - means) << 8 * id for id, card in CARDS.items())


@lru_cache(maxsize=4096)
def _bought_otherwise(card: int, usual: Tokens, gold_held: int) -> tuple[Buy, ...]:
    """Gold may also stand in for gems that the player holds."""
    gems, gold = usual[:GOLD], usual[GOLD]
    return tuple(
        Buy(card, (*minus(gems, kept), gold + extra))
        for extra in range(1, gold_held - gold + 1)
        for kept in _selections(gems, extra)
    )


@lru_cache(maxsize=4096)
def _returns(held: Tokens) -> tuple[Return, ...]:
    return tuple(Return(tokens) for tokens in _selections(held, sum(held) - TOKEN_LIMIT))


@lru_cache(maxsize=4096)
def _selections(tokens: Tokens, count: int) -> tuple[Tokens, ...]:
    """Each distinct way to pick `count` of these tokens."""
    return tuple(map(tokens_of, dict.fromkeys(combinations(colours_of(tokens), count))))
