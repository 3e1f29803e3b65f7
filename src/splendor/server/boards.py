"""Positions and moves spelled out for the page, which holds no rules."""

from collections.abc import Sequence, Set
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from typing import Any, cast

from splendor.display.log_text import step_phrases
from splendor.display.names import public_name
from splendor.rules.game import Game
from splendor.rules.handovers import player_of
from splendor.rules.legal import usual_payment
from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Reserve,
    ReserveBlind,
    Return,
    Take,
    spell,
)
from splendor.rules.pieces import (
    CARDS,
    COLOURS,
    GEMS,
    GOLD,
    LETTERS,
    LEVELS,
    NO_TOKENS,
    ONE,
    Tokens,
    plus,
    tokens_of,
)
from splendor.rules.position import Player
from splendor.rules.refusal import why_refused
from splendor.rules.state import State, View
from splendor.rules.turn import is_last_round
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, Rules
from splendor.server import schemas
from splendor.server.infra.errors import sentence
from splendor.server.schemas import LogEntry, Position

_KEYS = {card: str(card) for card in CARDS}
_spelled = lru_cache(maxsize=4096)(spell)


def position_of(view: View, moves: Sequence[Move] | None = None) -> Position:
    """It is made from the view alone, so it cannot show more than the view does.

    `moves` are its legal moves, if the caller has them. Parts are shared between calls, so they
    are not to be changed.
    """
    known = _COMMON_MOVES[view.bank[GOLD] > 0]
    moves = view.legal_moves() if moves is None else moves
    return {
        "view": _view_json(view),
        "legal": [known.get(move) or move_json(view, move) for move in moves],
        "bonuses": [_counts(player.bonuses) for player in view.players],
        "missing": _missing(view),
        "refusals": _refusals(view) if moves and view.step == "action" else {},
        "last_round": view.step is not None and is_last_round(view.rules, view.players),
    }


def without_cards(position: Position, unknown: Set[int]) -> Position:
    """With the reserves that were made up lying face down."""
    position["legal"] = [move for move in position["legal"] if move["card"] not in unknown]
    for card in unknown:
        position["missing"].pop(str(card), None)
    for player in position["view"]["players"] if unknown else ():
        player["reserved"] = [-CARDS[c].level if c in unknown else c for c in player["reserved"]]
    return position


def _view_json(view: View) -> Any:
    """As `View.to_json`, but faster, for it leaves tuples as they are."""
    rules, seat, turn, step, passes, winners, bank, market, decks, nobles, players = view
    return {
        "rules": rules_json(rules),
        "seat": seat,
        "turn": turn,
        "to_move": turn % len(players) if step else None,
        "step": step,
        "passes": passes,
        "over": step is None,
        "winners": winners,
        "bank": _counts(bank),
        "market": market,
        "decks": decks,
        "nobles": nobles,
        "players": list(map(_player_json, players)),
    }


@lru_cache(maxsize=8192)
def _counts(tokens: Tokens) -> dict[str, int]:
    return dict(zip(LETTERS, tokens))


def _player_json(player: Player) -> dict[str, object]:
    tokens, cards, reserved, blind, nobles, _, points = player
    return {
        "tokens": _counts(tokens),
        "cards": cards,
        "reserved": reserved,
        "blind": blind,
        "nobles": nobles,
        "points": points,
    }


def viewing_seat(state: State, mine: Sequence[int]) -> int | None:
    """People who share a device see only the hand of the one whose turn it is."""
    if len(mine) == 1:
        return mine[0]
    return state.to_move if state.to_move in mine else None


def rules_json(rules: Rules) -> schemas.Rules:
    shown: schemas.Rules = {
        "solo": rules.solo,
        "goal": rules.goal,
        "target": rules.target,
        "takes": rules.takes,
    }
    return {**shown, "extra_nobles": True} if rules.extra_nobles else shown


def move_json(view: View, move: Move) -> schemas.Move:
    return _parts(move, _tokens_moved(view, move)).copy()


def states_of(game: Game) -> list[State]:
    """Before each step, and now."""
    return [*(before for before, _, _ in game.steps()), game.state]


def log_of(game: Game, first: int = 0) -> list[LogEntry]:
    return [
        log_entry(before, move, after, public_name(player_of(game, before.mover, step)[0]))
        for step, (before, move, after) in enumerate(game.steps(first), first)
    ]


def log_entry(before: State, move: Move, after: State, player: str) -> LogEntry:
    """Public facts only."""
    seat = before.mover
    visitors = after.players[seat].nobles[len(before.players[seat].nobles) :]
    return {
        **_parts(move, _tokens_moved(before, move)),
        "noble": visitors[0] if visitors else None,
        "turn": before.turn,
        "seat": seat,
        "player": player,
        "text": ", and ".join(step_phrases(before, move, after, ids=False)),
    }


@lru_cache(maxsize=4096)
def _parts(move: Move, tokens: Tokens) -> schemas.Move:
    text, card, noble = str(move), None, None
    match move:
        case Reserve() | Buy():
            card = move.card
        case ReserveBlind():
            card = -move.level
        case ChooseNoble():
            noble = move.noble
    verb = cast(schemas.Verb, text.partition(" ")[0])
    return {"move": text, "verb": verb, "card": card, "tokens": _spelled(tokens), "noble": noble}


def _tokens_moved(position: State | View, move: Move) -> Tokens:
    match move:
        case Take(tokens) | Return(tokens):
            return tokens
        case Reserve() | ReserveBlind() if position.bank[GOLD]:
            return ONE[GOLD]
        case Buy(card, payment):
            return payment or usual_payment(position.players[position.mover], card)
        case Box(colour):
            return ONE[colour]
    return NO_TOKENS


def _missing(view: View) -> dict[str, str]:
    if view.seat is None:
        return {}
    me = view.players[view.seat]
    w, u, g, r, k = map(_lacked, GEMS, plus(me.bonuses, me.tokens))
    low, middle, high = view.market
    cards = low + middle + high + me.reserved
    return {_KEYS[c]: f"{w[c]}{u[c]}{g[c]}{r[c]}{k[c]}" for c in cards if c}


@cache
def _lacked(gem: int, held: int) -> dict[int, str]:
    """For each card, the letters of this gem that are still needed."""
    return {id: LETTERS[gem] * max(0, card.cost[gem] - held) for id, card in CARDS.items()}


def _refusals(view: View) -> dict[str, str]:
    is_hand_full = len(view.players[view.mover].reserved) >= HAND_LIMIT
    reasons = dict(chain.from_iterable(map(_take_refusals, COLOURS, view.bank)))
    return reasons | _FULL_HAND if is_hand_full else reasons


@cache
def _take_refusals(colour: int, pile: int) -> list[tuple[str, str]]:
    """Why one or two of a colour cannot be taken, which depends on its pile alone."""
    is_gold, state = colour == GOLD, _ANY_STATE._replace(bank=(pile,) * len(COLOURS))
    counts = [1] * (is_gold or not pile) + [2] * (not is_gold and pile < PILE_FOR_TWO)
    takes = [Take(tokens_of([colour] * count)) for count in counts]
    return [(str(take), sentence(why_refused(state, take))) for take in takes]


def _common_moves(gold: Tokens) -> dict[Move, schemas.Move]:
    """Takes and reserves, which are most of any legal list, when a reserve brings this gold."""
    takes = [tokens_of(gems) for n in (1, 2, 3) for gems in combinations_with_replacement(GEMS, n)]
    moves: dict[Move, Tokens] = {Take(tokens): tokens for tokens in takes}
    moves |= dict.fromkeys([*map(Reserve, CARDS), *map(ReserveBlind, LEVELS)], gold)
    return {move: _parts(move, tokens) for move, tokens in moves.items()}


_COMMON_MOVES = _common_moves(NO_TOKENS), _common_moves(ONE[GOLD])
_ANY_STATE = Game(seed=0).state
_FULL_HAND = {
    "reserve": sentence(
        why_refused(_ANY_STATE._replace(players=(Player(reserved=(1, 2, 3)),)), ReserveBlind(1))
    )
}
