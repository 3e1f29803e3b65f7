"""Decides when a bot has forfeited so often that it is taken out of a tournament."""

from collections.abc import Set
from dataclasses import dataclass, field

from splendor.arena.referee import Performance

IN_A_ROW = 3
TIMEOUTS = 10
"""This limits the time that a bot can cost if it hangs only now and then."""
FORFEITS, SHARE = 5, 0.1
"""A bot is benched once it has forfeited this many games, if they are over this share of all."""


@dataclass
class Conduct:
    """Counts the forfeits of one entry, in the order in which its games were played.

    The games of one deal are played together, and so are those against a late entry. So forfeits
    in a row do not show that a bot is broken if they all have the same deal or the same rival.
    """

    games: int = 0
    forfeits: int = 0
    timeouts: int = 0
    benched: str | None = None
    """Once the bot is benched, this is the reason."""
    _deals: set[int] = field(default_factory=set)
    """These are the deals on which it has forfeited."""
    _run: list[tuple[int, Set[int]]] = field(default_factory=list)
    """These are the deal and the rivals of each forfeit since it last finished a game."""

    def add(
        self, performance: Performance, is_cut_short: bool, deal: int, rivals: Set[int]
    ) -> None:
        """Counts a game. One that another bot's forfeit cut short says nothing about this bot."""
        if self.benched or (is_cut_short and not performance.fault):
            return
        self.games += 1
        if not performance.fault:
            self._run.clear()
            return
        self.forfeits += 1
        self.timeouts += performance.timed_out
        self._deals.add(deal)
        self._run.append((deal, rivals))
        if offence := self._offence():
            self.benched = f"{offence}; in the last, it {performance.fault}"

    def _offence(self) -> str | None:
        deals, rivals = zip(*self._run)
        is_varied = len(set(deals)) > 1 and not set(rivals[0]).intersection(*rivals)
        if len(self._run) >= IN_A_ROW and (is_varied or self.forfeits == self.games):
            return f"forfeited {len(self._run)} games in a row"
        if self.timeouts >= TIMEOUTS:
            return f"ran out of time in {self.timeouts} games"
        is_often = self.forfeits >= FORFEITS and self.forfeits > SHARE * self.games
        if is_often and len(self._deals) > 1:
            return f"forfeited {self.forfeits} of {self.games} games"
        return None
