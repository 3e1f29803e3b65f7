"""Ratings and leagues as JSON."""

from collections.abc import Mapping

from splendor.server.leagues.league import League, Pairing
from splendor.server.leagues.standings import standings
from splendor.server.players.identity import Visitor
from splendor.server.players.ratings import ESTABLISHED
from splendor.server.schemas import club
from splendor.server.tables.summary import Summary
from splendor.server.views.lists import terms_json


def rated_json(id: str, name: str, mu: float, games: int, wins: int) -> club.Rated:
    return {
        "id": id,
        "name": name,
        "rating": round(mu),
        "provisional": games < ESTABLISHED,
        "games": games,
        "wins": wins,
    }


def league_summary(league: League) -> club.LeagueSummary:
    return {
        "id": league.id,
        "name": league.name,
        "system": league.system,
        "status": league.status,
        "players": len(league.entrants),
    }


def league_json(
    league: League,
    reader: Visitor,
    people: Mapping[Visitor, club.Person],
    tables: Mapping[str, Summary],
) -> club.League:
    """`tables` are those of the undecided games, as far as they are still stored."""
    return {
        **league_summary(league),
        "is_organiser": reader == league.organiser,
        "organiser": people[league.organiser]["name"] if league.organiser in people else None,
        "clock": terms_json(league.terms)["clock"],
        "rated": league.terms.rated,
        "target": league.target,
        "round_count": len(league.rounds) if league.status == "over" else league.round_count,
        "entrants": [
            {
                "player": people.get(one.visitor),
                "is_me": one.visitor == reader,
                "withdrawn": one.withdrawn,
            }
            for one in league.entrants
        ],
        "standings": [
            {"place": place, "entrant": entrant, "score": score, "tiebreak": tiebreak}
            for place, entrant, score, tiebreak in standings(league)
        ],
        "rounds": [
            [_game_json(pairing, tables.get(pairing.table or "")) for pairing in pairings]
            for pairings in league.rounds
        ],
    }


def _game_json(pairing: Pairing, table: Summary | None) -> club.LeagueGame:
    game: club.LeagueGame = {
        "first": pairing.first,
        "second": pairing.second,
        "table": pairing.table,
        "outcome": pairing.outcome,
        "status": "void",
    }
    if pairing.outcome:
        game["status"] = "played" if pairing.is_played else "settled"
    elif not pairing.table:
        game["status"] = "due"
    elif table and table.termination != "abandoned":
        game["status"] = "due" if table.status == "playing" and not table.deadline else "playing"
    return game
