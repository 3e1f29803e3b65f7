"""Where a lost game slipped. The figures are those shown at the step that it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from splendor.analysis.explanations.voice import Reader, voice_at
from splendor.analysis.reviews.decision import FAULTS, Decision
from splendor.records.setup_position.draws import level_drawn
from splendor.rules.game import Game
from splendor.rules.handovers import player_of
from splendor.rules.words import listed

_NOTICEABLE = 0.05
_CHANCE_OVER_CHOICE = 0.5
"""What a player can mend is told first, unless the rest weighs twice as much."""


class _Fall(NamedTuple):
    step: int
    before: float
    after: float
    cause: str
    is_own: bool = False


def story_of(
    decisions: Sequence[Decision],
    game: Game,
    seat: int,
    span: range,
    own: Sequence[int],
    moments: Sequence[int],
    reader: Reader | None,
) -> tuple[int, str]:
    """For whoever had the seat during `span`, and made the steps `own`, of which `moments`."""
    course = [min(1, max(0, d["chances"][seat] + d["luck"][seat])) for d in decisions[: span.stop]]

    def weight(fall: _Fall) -> float:
        """What was later made good counts for little."""
        size, lasting = fall.before - fall.after, fall.before - max(course[fall.step :])
        return max(min(size, lasting), size / 4) * (1 if fall.is_own else _CHANCE_OVER_CHOICE)

    falls = sorted(
        _falls(decisions, game, seat, span, own, course, reader), key=weight, reverse=True
    )
    if course[-1] > _NOTICEABLE and not (falls and falls[0].before - course[-1] > _NOTICEABLE):
        has_left = player_of(game, seat, span[-1]) != player_of(game, seat, game.step_count)
        end = "The seat was left" if has_left else "The game ended early,"
        return span[-1], f"{end} with the chance at {course[-1]:.0%}."
    if not falls:
        peak = max(span, key=course.__getitem__)
        return peak, f"No one step lost it: the chance ebbed from {course[peak]:.0%} at its best."
    worst = falls[0]
    change = f"the chance fell from {worst.before:.0%} to {worst.after:.0%}"
    story = f"It slipped at turn {decisions[worst.step]['turn']}: {change}, {worst.cause}."
    grave = {decisions[step]["turn"] for step in moments if decisions[step]["mark"] in FAULTS[1:]}
    if turns := sorted(grave - {decisions[worst.step]["turn"]}):
        story += f" Much was also given up at turn{'s' * (len(turns) > 1)} {listed(turns)}."
    return worst.step, story


def _falls(
    decisions: Sequence[Decision],
    game: Game,
    seat: int,
    span: range,
    own: Sequence[int],
    course: list[float],
    reader: Reader | None,
) -> Iterator[_Fall]:
    """Only those with a cause that the review shows: a marked move, or a card that turned up."""
    for step, (before, _, after) in zip(span, game.steps(span.start)):
        decision, chance = decisions[step], decisions[step]["chances"][seat]
        if decision["mark"] in FAULTS and step in own:
            win, cause = decision["win"], "by the move played"
            yield _Fall(step, win, win - decision["loss"], cause, is_own=True)
        elif decision["mark"] in FAULTS and step and course[step - 1] - chance >= _NOTICEABLE:
            mover = voice_at(game, step, reader).subject(decision["seat"])
            cause = "after your move" if mover.is_reader else f"after the move of {mover}"
            yield _Fall(step, course[step - 1], chance, cause)
        if level_drawn(before, after) and chance - course[step] >= _NOTICEABLE:
            yield _Fall(step, chance, course[step], "by the card that was drawn")
