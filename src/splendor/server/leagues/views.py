"""The JSON of a league."""

from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from splendor.server.leagues import league as model
from splendor.server.leagues.league import PLACES_OF, Outcome, System
from splendor.server.leagues.scoring import game_scores, standings
from splendor.server.players.identity import Person, Visitor
from splendor.server.schemas import Expansion
from splendor.server.tables.summary import Summary
from splendor.server.tables.views import TimeControl, terms_json

GameStatus = Literal["due", "playing", "void", "played", "settled", "cardboard", "ruled"]

_OUTCOME_OF = {places: outcome for outcome, places in PLACES_OF.items()}


class Entrant(TypedDict):
    player: Person | None
    """This is null for a player who has been erased."""
    is_me: bool
    withdrawn: bool
    suspended: bool
    missed_rounds: int
    """This many rounds had been paired when the player joined."""


class LeagueRow(TypedDict):
    place: int
    entrant: int
    score: float
    tiebreak: float
    is_ranked: bool
    """This is false for an erased or suspended player, who comes after all the others."""


class LeagueRuling(TypedDict):
    kind: Literal["void", "corrected"]
    reason: str


class LeagueGame(TypedDict):
    players: list[int]
    """These are indexes into `entrants`, in turn order. A bye has one player."""
    absent: list[int]
    """The game goes ahead without these of its players."""
    places: list[int | None] | None
    """Each player's place, once the game is decided. One who scores nothing for it has null."""
    scores: list[float] | None
    """What each player gets in the standings, once the game is decided."""
    points: list[int | None] | None
    """Each player's points in a cardboard game, if the organiser entered them."""
    first: int
    second: int | None
    """`first` and `second` are the first two of `players`. `second` is null for a bye."""
    outcome: Outcome | None
    """Who got the point. It is always null for a game of three or four."""
    table: str | None
    status: GameStatus
    """`void` means that the game was abandoned with no result, so the organiser must settle it. A
    game that the host has voided or corrected is `ruled`, not `void`. The organiser entered the
    result of a `cardboard` game."""
    ruling: LeagueRuling | None
    can_replay: bool
    """Whether the organiser can give this game a new table: after it was called off or settled, or
    to leave out a player who is absent from a table of three or four."""


class LeagueSummary(TypedDict):
    id: str
    name: str
    system: System
    status: Literal["open", "playing", "over"]
    players: int
    expansions: list[Expansion]
    table_size: int
    cardboard: bool


class League(LeagueSummary):
    is_organiser: bool
    """Whether the caller runs the league. While its organiser is suspended, an entrant does."""
    organiser: str | None
    """This is the name of whoever runs the league, if they have one."""
    clock: TimeControl | None
    rated: bool
    target: int
    round_count: int
    late_entry: bool
    """Whether the organiser lets players join after the start."""
    has_round_for_newcomer: bool
    """Whether a player who joined now would still be paired."""
    can_pair_again: bool
    """Whether no game of the latest round has begun, so that the organiser can pair it again."""
    entrants: list[Entrant]
    standings: list[LeagueRow]
    rounds: list[list[LeagueGame]]


def league_summary(league: model.League) -> LeagueSummary:
    return {
        "id": league.id,
        "name": league.name,
        "system": league.system,
        "status": league.status,
        "players": len(league.entrants),
        "expansions": list(league.expansions),
        "table_size": league.table_size,
        "cardboard": league.cardboard,
    }


def league_json(
    league: model.League,
    reader: Visitor,
    people: Mapping[Visitor, Person],
    tables: Mapping[str, Summary],
) -> League:
    """Returns a league as `reader` sees it. `tables` holds those of the undecided games."""
    rounds = [
        [_game_json(league, one, tables, pairings is league.rounds[-1]) for one in pairings]
        for pairings in league.rounds
    ]
    is_under_way = any(game["status"] == "playing" for games in rounds[-1:] for game in games)
    organiser = league.acting_organiser
    return {
        **league_summary(league),
        "is_organiser": reader == organiser,
        "organiser": people[organiser]["name"] if organiser and organiser in people else None,
        "clock": terms_json(league.terms)["clock"],
        "rated": league.terms.rated,
        "target": league.target,
        "round_count": len(league.rounds) if league.status == "over" else league.round_count,
        "late_entry": league.late_entry,
        "has_round_for_newcomer": league.has_round_for_newcomer,
        "can_pair_again": league.can_pair_again and not is_under_way,
        "entrants": [
            {
                "player": people.get(one.visitor),
                "is_me": one.visitor == reader,
                "withdrawn": one.withdrawn,
                "suspended": one.suspended,
                "missed_rounds": one.missed_rounds,
            }
            for one in league.entrants
        ],
        "standings": [
            {
                "place": row.place,
                "entrant": row.entrant,
                "score": float(row.score),
                "tiebreak": float(row.tiebreak),
                "is_ranked": row.is_ranked,
            }
            for row in standings(league)
        ],
        "rounds": rounds,
    }


def _game_json(
    league: model.League, pairing: model.Pairing, tables: Mapping[str, Summary], is_latest: bool
) -> LeagueGame:
    result, ruling = pairing.result, pairing.ruling
    status = _status(pairing, tables.get(pairing.table or ""))
    can_go_on_without_one = status == "due" and len(pairing.players) > 2
    is_replaceable = status in ("void", "settled", "cardboard") or can_go_on_without_one
    return {
        "players": list(pairing.players),
        "absent": list(pairing.absent),
        "places": list(result) if result else None,
        "scores": [*map(float, game_scores(league, pairing))] if result else None,
        "points": list(pairing.points) if pairing.points else None,
        "first": pairing.players[0],
        "second": None if pairing.is_bye else pairing.players[1],
        "outcome": _outcome(result) if result else None,
        "table": pairing.table,
        "status": status,
        "ruling": (
            {"kind": "void" if pairing.is_void else "corrected", "reason": ruling.reason}
            if ruling
            else None
        ),
        "can_replay": is_latest and is_replaceable and league.can_play(pairing.players),
    }


def _outcome(places: model.Places) -> Outcome | None:
    winners = tuple(1 if place == 1 else None for place in places)
    return _OUTCOME_OF.get(winners) if len(places) > 1 else "first"


def _status(pairing: model.Pairing, table: Summary | None) -> GameStatus:
    if pairing.ruling:
        return "ruled"
    if pairing.places:
        return "played" if pairing.source == "table" else pairing.source
    if not pairing.table:
        return "due"
    if not table or table.termination == "abandoned":
        return "void"
    # A bot that has taken over a seat has no deadline, though the clocks have started.
    has_begun = table.status == "over" or table.deadline or any(seat.bot for seat in table.seats)
    return "playing" if has_begun else "due"
