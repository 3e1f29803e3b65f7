"""Leagues with random results, and a check of their pairing, for tests and benchmarks."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, groupby
from random import Random

from splendor.server.leagues.league import PLACES_OF, Entrant, League, System, places_by
from splendor.server.leagues.pairing import next_round
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Terms


def new_league(system: System, players: int, extra_rounds: int = 0, table_size: int = 2) -> League:
    entrants = [Entrant(Visitor(str(number))) for number in range(players)]
    league = League("", "", Visitor(""), system, None, 15, Terms(), entrants, [])
    league.table_size = table_size
    league.wanted_rounds = league.round_count + extra_rounds
    return league


def enter_late(league: League) -> None:
    visitor = Visitor(str(len(league.entrants)))
    league.entrants.append(Entrant(visitor, missed_rounds=len(league.rounds)))


def play_round(league: League, rng: Random) -> None:
    league.rounds.append(next_round(league))
    for game in league.undecided:
        if len(game.players) == 2:
            [game.places] = rng.choices([*PLACES_OF.values()], weights=[10, 8, 1, 1])
        else:
            game.places = places_by([rng.randrange(20) for _ in game.players])


def played_out(league: League, rng: Random) -> League:
    while league.status != "over":
        play_round(league, rng)
    return league


def faults(league: League) -> int:
    """Counts second meetings, second byes, and runs of three games in one seat."""
    games = league.pairings
    repeats = len(games) - len({frozenset(game.players) for game in games})
    return repeats + seat_runs(league)


def seat_runs(league: League) -> int:
    """Counts the runs of three games in one seat."""
    runs = 0
    for entrant in range(len(league.entrants)):
        seats = [g.players.index(entrant) for g in league.pairings_of(entrant) if not g.is_bye]
        runs += sum(len(list(run)) >= 3 for _, run in groupby(seats))
    return runs


def can_end_without_fault(league: League) -> bool:
    """Tries every way to pair the remaining rounds, with none of the product's pairing code."""
    games = [(g.players[0], None if g.is_bye else g.players[1]) for g in league.pairings]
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


def has_avoidable_fault(league: League, withdrawals: int, rng: Random, late: int = 0) -> bool:
    """Plays a Swiss which so many players leave or join late, each after a random round."""
    leaving = [rng.randrange(1, league.round_count) for _ in range(withdrawals)]
    joining = [rng.randrange(1, league.round_count) for _ in range(late)]
    is_avoidable = True
    while league.status != "over":
        play_round(league, rng)
        if len(league.rounds) in leaving + joining:
            if is_avoidable and faults(league):
                return True
            for entrant in rng.sample(league.active, leaving.count(len(league.rounds))):
                league.entrants[entrant].withdrawn = True
            for _ in range(joining.count(len(league.rounds))):
                enter_late(league)
            # A large field is taken to have a way, which is the stricter test.
            is_avoidable &= len(league.active) > 8 or can_end_without_fault(league)
    return is_avoidable and faults(league) > 0


def has_avoidable_repeat(league: League) -> bool:
    """Says whether other tables of the same sizes would have spared the latest round a repeat.

    It tries them all, with none of the product's pairing code. Two players who have met n times
    before count as n² repeats.
    """
    *earlier, latest = ([sorted(game.players) for game in games] for games in league.rounds)
    met = Counter(pair for games in earlier for game in games for pair in combinations(game, 2))

    def repeats(table: list[int]) -> int:
        return sum(met[pair] ** 2 for pair in combinations(table, 2))

    def has_fewer(limit: int, free: list[int], sizes: Counter[int]) -> bool:
        if limit <= 0 or not free:
            return limit > 0
        return any(
            has_fewer(
                limit - repeats([free[0], *others]),
                [one for one in free[1:] if one not in others],
                sizes - Counter([size]),
            )
            for size in sizes
            for others in combinations(free[1:], size - 1)
        )

    field = sorted(one for table in latest for one in table)
    return has_fewer(sum(map(repeats, latest)), field, Counter(map(len, latest)))
