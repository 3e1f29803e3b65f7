"""Works out from a tournament's results who is benched, which games are missing, and the ratings.

Only games among the bots that are still playing count, and only on deals that all have finished.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np

from splendor.arena.referee import Job, Performance, Seat
from splendor.arena.results import faults_and_time
from splendor.arena.tournament.benching import Conduct
from splendor.arena.tournament.ratings import Games, fit, groups, wins_between
from splendor.arena.tournament.seating import games_by_deal, opponents
from splendor.arena.tournament.settings import Result, Seating, Tournament
from splendor.bots.specs import Spec

_DEALS_COUNTED = 50
"""To count the games that are left, this many new deals are seated. The rest are estimated."""


class Standings:
    def __init__(self, tournament: Tournament, results: Iterable[Result] = ()) -> None:
        self._tournament = tournament
        self.conduct = defaultdict[int, Conduct](Conduct)
        """This has a key for each entry that has played. Only games against the field count."""
        self.saved = 0
        """This many games have been played in all, also those that no longer count."""
        self._results: dict[Seating, Result] = {}
        for result in results:
            self.add(result)

    @property
    def tournament(self) -> Tournament:
        return self._tournament

    @tournament.setter
    def tournament(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self.conduct.clear()
        for result in self._results.values():
            self._judge(result)

    def add(self, result: Result) -> None:
        self.saved += 1
        self._results[Seating(result.deal, result.seats)] = result
        self._judge(result)

    def _judge(self, result: Result) -> None:
        is_cut_short = any(performance.fault for performance in result.bots)
        for entry, performance in zip(sorted(result.seats), result.bots):
            conduct, rivals = self.conduct[entry], {*result.seats} - {entry}
            if rivals.issubset(self.tournament.field):
                conduct.add(performance, is_cut_short, result.deal, rivals)

    def benched(self, entry: int) -> str | None:
        """Returns the reason why an entry is benched, or None."""
        for_faults = self.conduct[entry].benched if entry in self.conduct else None
        return for_faults or self.tournament.entries[entry].start_failure

    @property
    def playing(self) -> list[int]:
        """Returns the entries that are not benched, sorted by name after a gauntlet's first bot.

        The tables follow from this order, so they do not depend on the order of a command's bots.
        """
        field, entries = self.tournament.field, self.tournament.entries
        first = 1 if self.tournament.gauntlet else 0
        ordered = [*field[:first], *sorted(field[first:], key=lambda entry: entries[entry].name)]
        return [entry for entry in ordered if not self.benched(entry)]

    @property
    def can_play(self) -> bool:
        """Says whether the bots that are not benched can fill a table."""
        lacks_first = self.tournament.gauntlet and self.benched(self.tournament.field[0])
        return len(self.playing) >= self.tournament.players and not lacks_first

    def _deals(self) -> Iterator[list[Seating]]:
        tournament = self.tournament
        deals = games_by_deal(self.playing, tournament.players, tournament.gauntlet, self._results)
        return (games for _, games in zip(range(tournament.deals * self.can_play), deals))

    def missing(self) -> Iterator[Seating]:
        return (game for deal in self._deals() for game in deal if game not in self._results)

    @property
    def over(self) -> bool:
        return next(self.missing(), None) is None

    def games_left(self) -> int:
        counted = max((game.deal + 1 for game in self._results), default=0) + _DEALS_COUNTED
        deals = islice(self._deals(), counted)
        sizes = [sum(game not in self._results for game in deal) for deal in deals]
        later = max(0, self.tournament.deals - counted)
        return sum(sizes) + later * sum(sizes[-_DEALS_COUNTED:]) // _DEALS_COUNTED

    def job(self, number: int, game: Seating, specs: dict[int, Spec]) -> Job:
        """Returns a game as a job. Its seeds depend on who plays, and not on when they entered."""
        tournament = self.tournament
        names = [tournament.entries[entry].name for entry in game.seats]
        seats = tuple(
            Seat(entry, name, specs[entry], tournament.bot_seed(game.deal, name, *names))
            for entry, name in zip(game.seats, names)
        )
        deal_seed = tournament.deal_seed(game.deal)
        return Job(number, tournament.rules, deal_seed, seats, tournament.margin)

    def to_json(self) -> dict[str, Any]:
        tournament, entries = self.tournament, self.tournament.entries
        whole = list(takewhile(lambda deal: all(g in self._results for g in deal), self._deals()))
        results = [self._results[game] for deal in whole for game in deal]
        lines = self._rated(results)
        lowest = min((line["elo_low"] for line in lines.values()), default=0.0)
        highest = max((line["elo_high"] for line in lines.values()), default=0.0)
        names = {entries[entry].name for entry in tournament.field}
        playing = set(self.playing)
        played = sum(playing.issuperset(game.seats) for game in self._results)
        is_interrupted = self.can_play and len(whole) < tournament.deals
        return {
            "games": len(results),
            "waiting": played - len(results) if is_interrupted else 0,
            "unfinished": sum(result.unfinished for result in results),
            "players": tournament.players,
            "bots": [
                {"name": entries[entry].name, "bot": entries[entry].bot}
                | (lines.get(entry) or self._unrated(entry, lowest, highest))
                | {"benched": self.benched(entry)}
                for entry in tournament.field
            ],
            "dropped": sorted({entries[entry].name for entry in self.conduct} - names),
            "expansions": list(tournament.rules.expansions),
            "seed": tournament.seed,
            "interrupted": is_interrupted,
        }

    def _rated(self, results: list[Result]) -> dict[int, dict[str, Any]]:
        """Returns the figures of each entry that is playing."""
        if not self.can_play:
            return {}
        tournament, places = self.tournament, {entry: n for n, entry in enumerate(self.playing)}
        shape = len(results), tournament.players
        games = Games(
            np.array([[places[e] for e in sorted(r.seats)] for r in results], int).reshape(shape),
            np.array([[bot.share for bot in r.bots] for r in results], float).reshape(shape),
            np.array([result.deal for result in results], int),
        )
        elos, margins = fit(games, opponents(len(places), tournament.gauntlet))
        wins = wins_between(games, len(places))
        group_of, decided = groups(wins), wins + wins.T
        performances = defaultdict[int, list[Performance]](list)
        for result in results:
            for entry, performance in zip(sorted(result.seats), result.bots):
                performances[entry].append(performance)
        return {
            entry: {
                "games": len(own := performances[entry]),
                "score": sum(game.share for game in own) / max(1, len(own)),
                "elo": elos[bot],
                "elo_low": elos[bot] - margins[bot],
                "elo_high": elos[bot] + margins[bot],
                "group": group_of[bot],
                **faults_and_time(own),
                "against": [
                    None
                    if other is None or not decided[bot, other]
                    else float(wins[bot, other] / decided[bot, other])
                    for other in map(places.get, tournament.field)
                ],
            }
            for entry, bot in places.items()
        }

    def _unrated(self, entry: int, lowest: float, highest: float) -> dict[str, Any]:
        """Returns figures that sort a bot last, with an interval that spans the whole list."""
        return {
            "games": 0,
            "score": 0.0,
            "elo": lowest,
            "elo_low": lowest,
            "elo_high": highest,
            "group": None,
            "faults": self.conduct.get(entry, Conduct()).forfeits,
            "seconds_per_move": 0.0,
            "against": [None] * len(self.tournament.field),
        }
