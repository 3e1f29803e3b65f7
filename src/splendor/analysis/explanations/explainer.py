"""Describes a move, and chooses the best reason that can be given for it."""

from collections.abc import Sequence
from typing import NamedTuple

from splendor.analysis.explanations.descriptions import describe
from splendor.analysis.explanations.differences import Comparison, MistakeKind, expected_purchase
from splendor.analysis.explanations.effects import Effects
from splendor.analysis.explanations.expansion_effects import ExpansionEffects
from splendor.analysis.explanations.standings import Standings
from splendor.analysis.explanations.voice import Voice, Wording
from splendor.analysis.lines import Line
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.rules.state import View

_CLEAR_EDGE = 0.02
"""A move is compared with the next best only if its value is at least this much higher."""


class Explanation(NamedTuple):
    move: Move
    description: Message
    """The move as an instruction, such as "Box 1 onyx"."""
    reason: Message


class Explainer:
    """Explains the moves of the player who is to move in a view.

    Without a `voice`, that player is the reader and their opponents have no names. With `ids`,
    cards are called by their numbers.
    """

    def __init__(self, view: View, voice: Voice | None = None, ids: bool = False) -> None:
        self._words = Wording(view, voice, ids)

    def describe(self, move: Move) -> Message:
        return describe(self._words, move)

    def explain(self, line: Line, next_best: Line | None = None) -> Explanation:
        """Explains a move that the search favours.

        The reason is the first of these that applies: a proven win, how its line beats the next
        best, what it does with the pieces of an expansion, the purchase that it leads to, and what
        else it does at once.
        """
        reason = (
            _forced_win(line.wins_in)
            or self._advantage(line, next_best)
            or self._with_expansions(line.move)
            or expected_purchase(self._words, line.moves)
            or self._effects(line.move)
        )
        return Explanation(line.move, self.describe(line.move), reason)

    def explain_all(self, lines: Sequence[Line]) -> list[Explanation]:
        """Explains a search's lines, which come best first. Only the first has a comparison."""
        return [self.explain(*lines[:2]), *map(self.explain, lines[1:])]

    def advise(
        self, better: Sequence[Move], played: Sequence[Move], *, wins_in: int | None = None
    ) -> Message:
        """Says which move was better than the one played, and why. Each comes with its line.

        `wins_in` is given if the better move is proven to win in that many turns. If the lines
        favour the better move in nothing that can be named, the advice says what that move does.
        """
        move, lines = self.describe(better[0]), Standings(self._words, better, played)
        reason = _forced_win(wins_in) or lines.difference().reason
        if not reason and not self._has_own_merit(better[0], played[0]):
            reason = lines.reason()
        if reason:
            return Message("reason.better_was", move=move, reason=reason)
        return Message("reason.better_by_itself", move=move, reason=self._effects(better[0]))

    def kind_of_mistake(self, better: Sequence[Move], played: Sequence[Move]) -> MistakeKind:
        """Returns the kind of `advise`'s reason. It is "unclear" if that names no single cause."""
        return Comparison(self._words, better, played).difference().kind

    def _effects(self, move: Move) -> Message:
        kind = ExpansionEffects if self._words.view.rules.expansions else Effects
        return kind(self._words, move).reason()

    def _with_expansions(self, move: Move) -> Message | None:
        """Says what a move does at once, if that concerns the pieces of an expansion."""
        if not self._words.view.rules.expansions:
            return None
        effects = ExpansionEffects(self._words, move)
        return effects.reason() if any(effects.news()) else None

    def _has_own_merit(self, better: Move, played: Move) -> bool:
        """Says whether only the better move does something telling with an expansion's pieces."""
        if not self._words.view.rules.expansions:
            return False
        ours, theirs = ({*ExpansionEffects(self._words, m).merits()} for m in (better, played))
        return bool(ours) and not theirs

    def _advantage(self, line: Line, next_best: Line | None) -> Message | None:
        if not next_best:
            return None
        other = Message("reason.next_best_move")
        kind, reason = Comparison(self._words, line.moves, next_best.moves, other).difference()
        is_clear = kind in ("win", "threat") or line.value - next_best.value >= _CLEAR_EDGE
        return reason if is_clear else None


def _forced_win(turns: int | None) -> Message | None:
    if turns is None:
        return None
    return Message("reason.wins") if turns == 1 else Message("reason.wins_by_force", turns=turns)
