"""Tells a player who lost where their game slipped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from splendor.analysis.explanations.voice import Reader, voice_at
from splendor.analysis.reviews.decision import FAULTS, GradedStep, chance_after
from splendor.messages import Message, Param, all_of, paragraph
from splendor.rules.facts import Drew
from splendor.rules.game import Game
from splendor.rules.handovers import player_of

_NOTICEABLE = 0.05
_WEIGHT_OF_OTHER_CAUSES = 0.5
"""A drop in the chance to win counts half unless the player's own move caused it."""


class _Fall(NamedTuple):
    """The player's chance to win falls at one step."""

    step: int
    before: float
    after: float
    code: str
    mover: str | None = None


def story_of(
    decisions: Sequence[GradedStep],
    game: Game,
    seat: int,
    span: range,
    own: Sequence[int],
    moments: Sequence[int],
    reader: Reader | None,
) -> tuple[int, Message]:
    """Returns the step at which the game slipped, and a few sentences about it.

    The player had the seat during `span` and made the steps `own`. `moments` are their key moments.
    """
    chances = [chance_after(decision, seat) for decision in decisions[: span.stop]]

    def weight(fall: _Fall) -> float:
        """A fall from which the player later recovered counts for a quarter of its size."""
        size, lasting = fall.before - fall.after, fall.before - max(chances[fall.step :])
        is_own = fall.code == "review.slipped_by_move"
        return max(min(size, lasting), size / 4) * (1 if is_own else _WEIGHT_OF_OTHER_CAUSES)

    worst = max(_falls(decisions, game, seat, span, own, chances, reader), key=weight, default=None)
    if chances[-1] > _NOTICEABLE and not (worst and worst.before - chances[-1] > _NOTICEABLE):
        has_left = player_of(game, seat, span[-1]) != player_of(game, seat, game.step_count)
        code = "review.seat_left" if has_left else "review.ended_early"
        return span[-1], Message(code, chance=chances[-1])
    if not worst:
        peak = max(span, key=chances.__getitem__)
        return peak, Message("review.lost_gradually", chance=chances[peak])
    turn = decisions[worst.step]["turn"]
    mover: dict[str, Param] = {"player": worst.mover} if worst.mover else {}
    story = Message(worst.code, turn=turn, before=worst.before, after=worst.after, **mover)
    if worst.code == "review.slipped_by_draw":
        points = round(100 * (worst.before - worst.after))
        is_one = sum(isinstance(fact, Drew) for fact in game.facts(worst.step)) <= 1
        story = Message(
            worst.code if is_one else "review.slipped_by_draws", turn=turn, points=points
        )
    elif worst.code == "review.slipped_by_move" and (
        wins_in := decisions[worst.step].get("wins_in")
    ):
        story = Message("review.slipped_forced_win", turn=turn, wins_in=wins_in, after=worst.after)
    serious = {decisions[step]["turn"] for step in moments if decisions[step]["mark"] in FAULTS[1:]}
    if others := sorted(serious - {turn}):
        also = Message("review.also_given_up", turns=all_of(others), count=len(others))
        story = paragraph(story, also)
    return worst.step, story


def _falls(
    decisions: Sequence[GradedStep],
    game: Game,
    seat: int,
    span: range,
    own: Sequence[int],
    chances: list[float],
    reader: Reader | None,
) -> Iterator[_Fall]:
    """Yields the falls whose cause the review shows: a marked move, or a card that was drawn."""
    for step in span:
        decision = decisions[step]
        mover, win, chance = decision["seat"], decision["win"], decision["chances"][seat]
        if decision["mark"] in FAULTS and step in own:
            yield _Fall(step, win, win - decision["loss"], "review.slipped_by_move")
        elif decision["mark"] in FAULTS and step and chances[step - 1] - chance >= _NOTICEABLE:
            voice, earlier = voice_at(game, step, reader), chances[step - 1]
            if voice.reader == mover:
                yield _Fall(step, earlier, chance, "review.slipped_after_your_move")
            else:
                yield _Fall(step, earlier, chance, "review.slipped_after_move", voice.names[mover])
        if (luck := decision["luck"][seat]) <= -_NOTICEABLE:
            yield _Fall(step, chance, chance + luck, "review.slipped_by_draw")
