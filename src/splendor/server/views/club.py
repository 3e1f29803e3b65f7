"""Ratings and leagues as JSON."""

from collections.abc import Mapping

from splendor.server.leagues.league import League, Pairing
from splendor.server.leagues.standings import standings
from splendor.server.players.identity import Visitor
from splendor.server.players.ratings import Standing
from splendor.server.schemas import club
from splendor.server.tables.summary import Summary
from splendor.server.views.lists import terms_json


def rated_json(id: str, name: str, standing: Standing) -> club.Rated:
    return {
        "id": id,
        "name": name,
        "rating": round(standing.rating),
        "deviation": round(standing.deviation),
        "provisional": standing.is_provisional,
        "games": standing.games,
        "wins": standing.wins,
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
            [
                _game_json(league, pairing, tables, is_latest=pairings is league.rounds[-1])
                for pairing in pairings
                # Stored rounds may have one. It comes last, so the games keep their numbers.
                if not pairing.is_empty_bye
            ]
            for pairings in league.rounds
        ],
    }


def _game_json(
    league: League, pairing: Pairing, tables: Mapping[str, Summary], is_latest: bool
) -> club.LeagueGame:
    table = tables.get(pairing.table or "")
    game: club.LeagueGame = {
        "first": pairing.first,
        "second": pairing.second,
        "table": pairing.table,
        "outcome": pairing.outcome,
        "status": "void",
        "can_replay": False,
    }
    if pairing.outcome:
        game["status"] = "played" if pairing.is_played else "settled"
    elif not pairing.table:
        game["status"] = "due"
    elif table and table.termination != "abandoned":
        game["status"] = "due" if table.status == "playing" and not table.deadline else "playing"
    both_are_in = league.by_default(pairing) is None
    game["can_replay"] = is_latest and both_are_in and game["status"] in ("void", "settled")
    return game
