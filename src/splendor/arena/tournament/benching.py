"""Decides when a bot has forfeited so often that it is taken out of a tournament."""

from dataclasses import dataclass

from splendor.arena.referee import Performance

IN_A_ROW = 3
TIMEOUTS = 10
"""This limits the time that a bot can cost if it hangs only now and then."""
FORFEITS, SHARE = 5, 0.1
"""A bot is benched once it has forfeited this many games, if they are over this share of all."""


@dataclass
class Conduct:
    """Counts the forfeits of one entry, in the order in which its games were played."""

    games: int = 0
    forfeits: int = 0
    in_a_row: int = 0
    timeouts: int = 0
    benched: str | None = None
    """Once the bot is benched, this is the reason."""

    def add(self, performance: Performance, is_cut_short: bool) -> None:
        """Counts a game. One that another bot's forfeit cut short says nothing about this bot."""
        if self.benched or (is_cut_short and not performance.fault):
            return
        self.games += 1
        self.in_a_row = self.in_a_row + 1 if performance.fault else 0
        if performance.fault:
            self.forfeits += 1
            self.timeouts += performance.timed_out
            if offence := self._offence():
                self.benched = f"{offence}; in the last, it {performance.fault}"

    def _offence(self) -> str | None:
        if self.in_a_row >= IN_A_ROW:
            return f"forfeited {self.in_a_row} games in a row"
        if self.timeouts >= TIMEOUTS:
            return f"ran out of time in {self.timeouts} games"
        if self.forfeits >= FORFEITS and self.forfeits > SHARE * self.games:
            return f"forfeited {self.forfeits} of {self.games} games"
        return None
