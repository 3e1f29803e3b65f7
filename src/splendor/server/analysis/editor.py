"""Turns the position editor's form into a record, or says why the position cannot occur."""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from splendor import dumps
from splendor.messages import Message
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.history import check_history
from splendor.records.from_position.setup import LATEST_ROUND, Setup, tokens_not_held
from splendor.rules.pieces import ALL_CARDS, GOLD, LETTERS, Tokens, plus
from splendor.rules.position import Player, Stronghold
from splendor.rules.variant import Rules
from splendor.server.infra.errors import Invalid, as_invalid
from splendor.server.players.names import checked_name
from splendor.server.schemas import GEM_LETTERS, RuleFields, Strict, TokenCounts, counts_by

_MOST = 200
_Count = Annotated[int, Field(ge=0, le=_MOST)]
_Gems = Annotated[
    dict[Literal["W", "U", "G", "R", "K"], _Count],
    counts_by(GEM_LETTERS, required=False, minimum=0, maximum=_MOST),
]
_Tokens = Annotated[
    dict[Literal["W", "U", "G", "R", "K", "Y"], _Count],
    counts_by(LETTERS, required=False, minimum=0, maximum=_MOST),
]


class Reserved(Strict):
    card: int = Field(description="A card that was not seen is given as minus the id of its deck.")
    blind: bool = False


class Bought(Strict):
    card: int
    gem: Literal["W", "U", "G", "R", "K"] | None = Field(
        None, description="The gem that a copy card took on."
    )


class Holdings(Strict):
    name: str
    points: _Count = 0
    tokens: _Tokens = Field({})
    bonuses: _Gems = Field({}, description="The bonuses of the bought cards that are not listed.")
    cards: list[Bought] = Field(
        [], max_length=_MOST, description="Every bought card of the Orient, and any others."
    )
    reserved: list[Reserved] = Field([])
    nobles: list[int] = Field([])
    posts: list[int] = Field([])
    strongholds: list[int] = Field([], description="The card on which each one stands.")


class Draft(RuleFields):  # type: ignore[misc,valid-type]
    round: int = Field(1, description="In solo it follows from the tokens that are gone.")
    to_move: int = 0
    bank: _Tokens | None = Field(
        {}, description="Only solo reads this. Otherwise the bank holds what no player does."
    )
    market: list[list[int | None]] = Field(min_length=3, max_length=3)
    orient: list[list[int | None]] = Field([], max_length=3)
    boxed: list[int] = Field([], description="The cards that were given up, with the Orient.")
    nobles: list[int] = Field([])
    cities: list[int] = Field([])
    players: list[Holdings]


class Drafted(TypedDict):
    record: str
    bank: TokenCounts


def drafted(draft: Draft) -> Drafted:
    players = tuple(map(_player, draft.players))
    with as_invalid():
        rules = Rules.from_json(dict(draft))
        rules.check_players(len(players))
    if draft.to_move not in range(len(players)):
        raise Invalid(Message("analysis.mover_without_seat"))
    bank, turn = tokens_not_held(rules, players), (draft.round - 1) * len(players) + draft.to_move
    if rules.solo and draft.bank is not None:
        bank, turn = _counts(draft.bank), max(0, sum(bank) - sum(draft.bank.values()))
    strongholds = (
        Stronghold(card, seat, count)
        for seat, holdings in enumerate(draft.players)
        for card, count in Counter(holdings.strongholds).items()
    )
    setup = Setup(
        rules=rules,
        turn=turn,
        bank=bank,
        market=tuple(map(tuple, draft.market + draft.orient)),
        nobles=tuple(draft.nobles),
        players=players,
        cities=tuple(draft.cities),
        strongholds=tuple(sorted(strongholds)),
        boxed=tuple(draft.boxed),
    )
    with as_invalid():
        game = PositionGame(setup, [checked_name(player.name) for player in draft.players])
        is_round_known = rules.solo or "round" in draft.model_fields_set
        latest = turn + (LATEST_ROUND - 1) * len(players)
        check_history(setup if is_round_known else setup._replace(turn=latest), game.names)
    return {"record": dumps(game), "bank": dict(zip(LETTERS, bank))}


def _player(holdings: Holdings) -> Player:
    copies = ((each.card, LETTERS.index(each.gem)) for each in holdings.cards if each.gem)
    player = Player(
        tokens=_counts(holdings.tokens),
        cards=tuple(each.card for each in holdings.cards),
        reserved=tuple(reserve.card for reserve in holdings.reserved),
        blind=tuple(reserve.blind or reserve.card < 0 for reserve in holdings.reserved),
        nobles=tuple(holdings.nobles),
        bonuses=_counts(holdings.bonuses)[:GOLD],
        points=holdings.points,
        posts=tuple(sorted(holdings.posts)),
        copies=tuple(sorted(copies)),
    )
    listed = (player.bonuses_of(card) for card in player.cards if card in ALL_CARDS)
    return player._replace(bonuses=reduce(plus, listed, player.bonuses))


def _counts(by_letter: Mapping[Any, int]) -> Tokens:
    return tuple(by_letter.get(letter, 0) for letter in LETTERS)
