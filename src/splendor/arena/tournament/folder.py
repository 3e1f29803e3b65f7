"""Saves a tournament in a folder, and reads the folders of earlier releases."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

from pydantic import TypeAdapter

from splendor.arena.folder import Folder
from splendor.arena.referee import Outcome
from splendor.arena.schedule import Settings, labels_of
from splendor.arena.tournament.settings import Entry, Result, Seating, Tournament
from splendor.rules.deal import shuffle_deal
from splendor.rules.game import Game
from splendor.rules.variant import Rules


@dataclass
class _Version:
    format: Literal[1, 2] = 1


@dataclass(frozen=True)
class _FirstFormat(Settings):
    """In format 1 the bots never changed, and a game's number alone said who played it."""

    bots: tuple[str, ...]
    rules: Rules
    games: int
    seed: int
    seconds: float
    simulations: int | None
    margin: float
    gauntlet: bool = False
    format: Literal[1] = 1

    def upgraded(self) -> Tournament:
        entries = tuple(map(Entry, labels_of(self.bots), self.bots))
        budgets = self.games, self.seed, self.seconds, self.simulations, self.margin
        return Tournament(
            entries, tuple(range(len(entries))), self.rules, *budgets, gauntlet=self.gauntlet
        )

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        pairs = combinations(range(len(self.bots)), 2)
        return [pair for pair in pairs if pair[0] == 0 or not self.gauntlet]

    def game(self, index: int) -> Seating:
        deal, within = divmod(index, 2 * len(self._pairs))
        pair, is_swapped = divmod(within, 2)
        return Seating(deal, self._pairs[pair][:: -1 if is_swapped else 1])


_OUTCOME, _RESULT = TypeAdapter(Outcome), TypeAdapter(Result)


class TournamentFolder(Folder[Tournament, Result]):
    kind = "tournament"
    _first_format: _FirstFormat | None = None

    def write_settings(self, settings: Tournament) -> None:
        if self._first_format:
            # The outcomes are upgraded first, because either format can read the new lines.
            self.replace_outcomes(self.recover_outcomes(settings))
            self._first_format = None
        super().write_settings(settings)

    def _parse_settings(self, text: str) -> Tournament:
        if TypeAdapter(_Version).validate_json(text).format == 2:
            return TypeAdapter(Tournament).validate_json(text)
        self._first_format = TypeAdapter(_FirstFormat).validate_json(text)
        return self._first_format.upgraded()

    def _parse_outcome(self, text: str, index: int, settings: Tournament) -> tuple[Result, int]:
        if self._first_format:
            deal, seats = self._first_format.game(index)
            return Result(**vars(_OUTCOME.validate_json(text)), deal=deal, seats=seats), 2
        result, players = _RESULT.validate_json(text), settings.players
        known = {entry for entry in result.seats if 0 <= entry < len(settings.entries)}
        if not len(known) == len(result.seats) == players:
            raise ValueError(f"'seats': should hold {players} different entries")
        return result, players

    def _is_same_try(self, old: Game, new: Game, settings: Tournament) -> bool:
        """Accepts any game of this tournament, since other bots may now get the game's number."""
        seeds = map(settings.deal_seed, range(settings.deals))
        return (
            set(old.names) <= {entry.name for entry in settings.entries}
            and dict(old.headers).get("Game") == dict(new.headers)["Game"]
            and any(
                shuffle_deal(settings.players, seed, settings.rules).decks == old.deal.decks
                for seed in seeds
            )
        )
