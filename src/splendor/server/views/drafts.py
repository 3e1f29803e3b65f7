"""From the editor's form to a record."""

from collections.abc import Mapping
from typing import Any

from splendor import dumps
from splendor.records.setup_position.draws import game_from
from splendor.records.setup_position.history import check_history
from splendor.records.setup_position.setup import LATEST_ROUND, Setup, tokens_not_held
from splendor.rules.pieces import GOLD, LETTERS, Tokens
from splendor.rules.position import Player
from splendor.server.errors import Invalid, as_invalid
from splendor.server.schemas.analysis import Draft, Drafted, Holdings
from splendor.server.tables.names import checked_name
from splendor.server.tables.opening import checked_rules


def drafted(draft: Draft) -> Drafted:
    rules = checked_rules(draft.solo, draft.goal, draft.target, draft.takes, draft.extra_nobles)
    players = tuple(map(_player, draft.players))
    with as_invalid():
        rules.check_players(len(players))
    if draft.to_move not in range(len(players)):
        raise Invalid("Whoever is to move must have a seat.")
    bank, turn = tokens_not_held(rules, players), (draft.round - 1) * len(players) + draft.to_move
    if rules.solo and draft.bank is not None:
        bank, turn = _counts(draft.bank), max(0, sum(bank) - sum(draft.bank.values()))
    setup = Setup(rules, turn, bank, tuple(map(tuple, draft.market)), (*draft.nobles,), players)
    with as_invalid():
        game = game_from(setup, [checked_name(player.name) for player in draft.players])
        is_round_known = rules.solo or "round" in draft.model_fields_set
        latest = turn + (LATEST_ROUND - 1) * len(players)
        check_history(setup if is_round_known else setup._replace(turn=latest), game.names)
    return {"record": dumps(game), "bank": dict(zip(LETTERS, bank))}


def _player(holdings: Holdings) -> Player:
    return Player(
        tokens=_counts(holdings.tokens),
        reserved=tuple(reserve.card for reserve in holdings.reserved),
        blind=tuple(reserve.blind or reserve.card < 0 for reserve in holdings.reserved),
        nobles=tuple(holdings.nobles),
        bonuses=_counts(holdings.bonuses)[:GOLD],
        points=holdings.points,
    )


def _counts(by_letter: Mapping[Any, int]) -> Tokens:
    return tuple(by_letter.get(letter, 0) for letter in LETTERS)
