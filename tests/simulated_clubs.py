"""Clubs whose players' true strengths are known, for tests and benchmarks of ratings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from splendor.server.players.identity import Visitor
from splendor.server.ratings.glicko import Finish, Standing, after_game

SPREAD, GAMES, NEAR = 200, 60, 100


@dataclass
class Tally:
    """What happened in some clubs. An error is a rating less the truth, each from its mean."""

    games_to_establish: list[float] = field(default_factory=list)
    """Each player needed this many games to get an established rating.

    The number is infinite if the rating was still provisional when the club stopped.
    """
    first_errors: list[float] = field(default_factory=list)
    """Of each rating, at the moment when it was established."""
    last_errors: list[float] = field(default_factory=list)
    """Of the established ratings, once every player had `GAMES` games."""

    @property
    def share_in_time(self) -> float:
        return fmean(games <= GAMES for games in self.games_to_establish)


def share_near(errors: Sequence[float]) -> float:
    return fmean(abs(error) <= NEAR for error in errors)


def finishes(strengths: dict[Visitor, float], rng: Random) -> Iterator[Finish]:
    """Plays a game. With Gumbel noise, any two players finish as Elo's formula expects."""
    noise = 400 / math.log(10)
    form = {one: true - noise * math.log(rng.expovariate(1)) for one, true in strengths.items()}
    for place, visitor in enumerate(sorted(form, key=lambda one: -form[one]), 1):
        yield Finish(visitor, place, won=place == 1)


def play_club(size: int, table_sizes: Sequence[int], rng: Random, tally: Tally) -> None:
    """Random players meet, all new at first, until each has `GAMES` games."""
    truth = {Visitor(str(number)): rng.gauss(0, SPREAD) for number in range(size)}
    standings, mean_truth = dict.fromkeys(truth, Standing()), fmean(truth.values())
    established: dict[Visitor, int] = {}

    def error(visitor: Visitor) -> float:
        mean_rating = fmean(standing.rating for standing in standings.values())
        return standings[visitor].rating - mean_rating - (truth[visitor] - mean_truth)

    while waiting := [one for one in truth if standings[one].games < GAMES]:
        # Whoever has played least sits down, so that all reach the end at about the same time.
        host = min(waiting, key=lambda one: standings[one].games)
        guests = rng.sample([one for one in truth if one != host], rng.choice(table_sizes) - 1)
        table = {one: truth[one] for one in (host, *guests)}
        standings |= after_game(standings, finishes(table, rng))
        for visitor in table:
            if visitor not in established and not standings[visitor].is_provisional:
                established[visitor] = standings[visitor].games
                tally.first_errors.append(error(visitor))
    tally.games_to_establish += [established.get(one, math.inf) for one in truth]
    tally.last_errors += [error(one) for one in truth if not standings[one].is_provisional]


def play_clubs(size: int, table_sizes: Sequence[int], players: int, seed: int) -> Tally:
    """Plays enough clubs of this size to have about so many players in all."""
    rng, tally = Random(seed), Tally()
    for _ in range(math.ceil(players / size)):
        play_club(size, table_sizes, rng, tally)
    return tally
