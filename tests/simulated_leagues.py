"""Leagues with random results, and a check of their pairing, for tests and benchmarks."""

from collections.abc import Iterator
from itertools import groupby
from random import Random

from splendor.server.leagues.league import Entrant, League, Outcome, System
from splendor.server.leagues.pairing import next_round
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Terms

_OUTCOMES: list[Outcome] = ["first", "second", "shared", "neither"]


def new_league(system: System, players: int, extra_rounds: int = 0) -> League:
    entrants = [Entrant(Visitor(str(number))) for number in range(players)]
    league = League("", "", Visitor(""), system, None, 15, Terms(), entrants, [])
    league.wanted_rounds = league.round_count + extra_rounds
    return league


def play_round(league: League, rng: Random) -> None:
    league.rounds.append(next_round(league))
    for game in league.undecided:
        [game.outcome] = rng.choices(_OUTCOMES, weights=[10, 8, 1, 1])


def played_out(league: League, rng: Random) -> League:
    while league.status != "over":
        play_round(league, rng)
    return league


def faults(league: League) -> int:
    """Counts second meetings, second byes, and runs of three games in one seat."""
    games = [game for games in league.rounds for game in games]
    repeats = len(games) - len({frozenset((game.first, game.second)) for game in games})
    runs = 0
    for entrant in range(len(league.entrants)):
        starts = [g.first == entrant for g in league.pairings_of(entrant) if g.second is not None]
        runs += sum(len(list(run)) >= 3 for _, run in groupby(starts))
    return repeats + runs


def can_end_without_fault(league: League) -> bool:
    """Tries every way to pair the remaining rounds, with none of the product's pairing code."""
    games = [(game.first, game.second) for games in league.rounds for game in games]
    field: list[int | None] = [*league.active, *[None] * (len(league.active) % 2)]

    def allows(first: int, second: int | None) -> bool:
        if (first, second) in games or (second, first) in games:
            return False
        for seat, player in enumerate((first, second) if second is not None else ()):
            seats = [game.index(player) for game in games if player in game and None not in game]
            if seats[-2:] == [seat, seat]:
                return False
        return True

    def endings(free: list[int | None], rounds: int) -> Iterator[bool]:
        if not rounds:
            yield True
        elif not free:
            yield from endings(field, rounds - 1)
        for other in free[1:] if rounds else ():
            for first, second in ((free[0], other), (other, free[0])):
                if first is not None and allows(first, second):
                    games.append((first, second))
                    yield from endings([one for one in free[1:] if one != other], rounds)
                    games.pop()

    return any(endings(field, league.round_count - len(league.rounds)))


def has_avoidable_fault(league: League, withdrawals: int, rng: Random) -> bool:
    """Plays a Swiss from which so many players withdraw, each after a random round."""
    leaving = [rng.randrange(1, league.round_count) for _ in range(withdrawals)]
    is_avoidable = True
    while league.status != "over":
        play_round(league, rng)
        if count := leaving.count(len(league.rounds)):
            if is_avoidable and faults(league):
                return True
            for entrant in rng.sample(league.active, count):
                league.entrants[entrant].withdrawn = True
            # A large field is taken to have a way, which is the stricter test.
            is_avoidable &= len(league.active) > 8 or can_end_without_fault(league)
    return is_avoidable and faults(league) > 0
