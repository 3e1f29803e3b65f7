"""What is stored beside each game, so that lists and results need not replay it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NotRequired, TypedDict

from splendor.rules.variant import GOALS, SOLO_LEVELS
from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses
from splendor.server.tables.table import Origin, Table
from splendor.server.views.table import rules_json


class _Seat(TypedDict):
    name: str
    bot: str | None
    player: Visitor | None
    points: int


class Digest(TypedDict):
    id: str
    status: responses.Status
    kind: responses.Kind
    origin: Origin
    rules: responses.Rules
    seats: list[_Seat]
    turn: int
    winners: list[int]
    assisted: list[str]
    day: NotRequired[str | None]


def digest_of(table: Table) -> Digest:
    game = table.game
    return {
        "id": table.id,
        "status": table.status,
        "kind": table.kind,
        "origin": table.origin,
        "rules": rules_json(game.rules),
        "seats": [
            {
                "name": game.names[seat],
                "bot": table.bot_at(seat),
                "player": table.player_at(seat),
                "points": player.points,
            }
            for seat, player in enumerate(game.state.players)
        ],
        "turn": game.state.turn,
        "winners": list(game.winners),
        "assisted": sorted(game.assisted),
        "day": table.day,
    }


def is_first_attempt(digest: Digest) -> bool:
    return digest["origin"] == "shuffle" and not digest["assisted"]


def summary_for(visitor: Visitor, digest: Digest, updated: float) -> responses.Summary:
    seats: list[responses.SummarySeat] = [
        {"name": s["name"], "bot": s["bot"], "mine": s["player"] == visitor, "points": s["points"]}
        for s in digest["seats"]
    ]
    return {
        "id": digest["id"],
        "status": digest["status"],
        "kind": digest["kind"],
        "rules": digest["rules"],
        "seats": seats,
        "turn": digest["turn"],
        "my_turn": digest["status"] == "playing" and seats[digest["turn"] % len(seats)]["mine"],
        "winners": digest["winners"],
        "assisted": digest["assisted"],
        "updated": updated,
    }


def solo_results(digests: Iterable[Digest]) -> list[responses.SoloResults]:
    games = defaultdict(list)
    for digest in digests:
        if digest["status"] == "over" and digest["origin"] != "record":
            games[digest["rules"]["solo"], digest["rules"]["goal"]].append(digest)
    return [
        _tally(level, goal, games[level, goal])
        for level in SOLO_LEVELS
        for goal in GOALS
        if (level, goal) in games
    ]


def _tally(level: str, goal: str, games: list[Digest]) -> responses.SoloResults:
    firsts = [game for game in games if is_first_attempt(game)]
    wins = [game["turn"] for game in firsts if game["winners"]]
    return {
        "level": level,
        "goal": goal,
        "played": len(firsts),
        "won": len(wins),
        "fewest_turns": min(wins, default=None),
        "other_played": len(games) - len(firsts),
        "other_won": sum(bool(game["winners"]) for game in games) - len(wins),
    }
