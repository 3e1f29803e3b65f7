"""Compares two lines by playing both to the end of the game, many times over.

A draw is one shuffle of the cards that the mover has not seen. Both lines meet the same draws, so
they share part of their luck, and their difference is measured draw by draw.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from splendor.analysis.lines import in_guess, steps_of
from splendor.analysis.student_t import t_quantile
from splendor.rules.expansions.posts import Keep
from splendor.rules.moves import Move, Pass
from splendor.rules.notation import parse_move
from splendor.rules.refusal import checked
from splendor.rules.state import View
from splendor.rules.turn import after
from splendor.rules.variant import ROUND_CAP, Rules

_SHARP, _LATE, _QUICK = 400, 64, 16
"""These are the simulations for a decision in the first rounds, near the end, and otherwise.

A reply that a short search overlooks is overlooked in every draw, so the first rounds get most.
"""
_SHARP_ROUNDS, _LATE_POINTS = 2, 7


class Outcome(NamedTuple):
    """How one game ended for the seat that was to move."""

    wins: float
    """This is 1 for a win and 0 for a loss. A shared win is split."""
    points: int
    cards: int
    turns: int
    """The seat's own turns until the end, counting the current one."""


class Estimate(NamedTuple):
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


class Contrast(NamedTuple):
    """One field of `Outcome` in two lines. The difference is the first less the second."""

    first: Estimate
    second: Estimate
    difference: Estimate


def known_part(view: View, line: Sequence[str]) -> tuple[Move, ...]:
    """Returns the start of a line that can be played whatever is drawn, or raises `IllegalMove`.

    Like every line that is shown, it lasts at most `ROUNDS`.
    """
    moves = [checked(view, line[0])]
    state = next(steps_of(view, moves)).after
    unseen = {card for cards in view.unseen() for card in cards}
    for later in line[1:]:
        move = parse_move(later)
        # An unseen card might allow an action, and then a pass is illegal.
        if move.named_card in unseen or isinstance(move, Pass | Keep):
            break
        moves.append(checked(state, move))
        state = after(state, moves[-1])
    return tuple(step.move for step in steps_of(view, moves))


def play_out(view: View, line: Sequence[Move], draw: int) -> Outcome:
    """Plays the `known_part` of a line on a numbered draw, and lets the engine finish the game.

    No seat sees the draw: each search guesses at the cards that are hidden from its own seat.
    """
    from splendor.engine.game import convert
    from splendor.engine.game.layouts import layout_for
    from splendor.engine.game.position import OVER
    from splendor.engine.precompile import warm_up
    from splendor.engine.search.configs import default_config
    from splendor.engine.search.search_run import Budget, SearchRun

    layout = layout_for(view.rules)
    warm_up(layout)
    seat, seats, state = view.mover, len(view.players), view.sample(Random(draw))
    for move in line:
        state = after(state, in_guess(move, view, state))
    packed: Any = convert.pack(state)
    start = int(packed["turn"]) - (state.turn - view.turn)
    searches: dict[int, SearchRun] = {}
    while packed["step"] != OVER and (turns := int(packed["turn"]) - start) < ROUND_CAP * seats:
        goals = packed["goals"][:seats] if view.cities else view.rules.target
        is_late = (packed["points"][:seats] + _LATE_POINTS >= goals).any()
        size = _SHARP if turns <= _SHARP_ROUNDS * seats else _LATE if is_late else _QUICK
        if size in searches:
            searches[size].restart(packed)
        else:
            config = default_config(seats, layout)._replace(guesses=8 if size == _SHARP else 4)
            searches[size] = SearchRun(packed, Budget(size), config, seed=draw)
        convert.play(packed, searches[size].decide())
    winners = int(packed["winners"])
    return Outcome(
        wins=(winners >> seat & 1) / max(1, winners.bit_count()),
        points=int(packed["points"][seat]),
        cards=_cards_owned(packed, seat, view.rules),
        turns=-((start - int(packed["turn"])) // seats),
    )


def _cards_owned(packed: Any, seat: int, rules: Rules) -> int:
    from splendor.engine.game.counts import unpack_counts

    if not rules.expansions:
        return sum(unpack_counts(packed["bonuses"][seat]))
    return sum(int(bits).bit_count() for bits in packed["owned"][2 * seat : 2 * seat + 2])


def contrast(first: Sequence[Outcome], second: Sequence[Outcome]) -> dict[str, Contrast]:
    """Sums up the outcomes of two lines on the same two or more draws, for each field."""
    found = {}
    for field, ones, others in zip(Outcome._fields, zip(*first), zip(*second)):
        differences = [one - other for one, other in zip(ones, others, strict=True)]
        if field == "wins":
            one, other = (_share(wins, (0, 0, 1, 1)) for wins in (ones, others))
            found[field] = Contrast(one, other, _share(differences, (-1, 1)))
        else:
            found[field] = Contrast(*map(_estimate, (ones, others, differences)))
    return found


def _estimate(values: Sequence[float]) -> Estimate:
    mean, count = fmean(values), len(values)
    margin = t_quantile(count - 1, 0.975) * stdev(values) / sqrt(count)
    return Estimate(mean, mean - margin, mean + margin)


def _share(values: Sequence[float], extremes: Sequence[float]) -> Estimate:
    """Estimates a share of wins, or a difference of two shares.

    The interval also counts some extreme results, as in the Agresti-Coull interval. Otherwise a
    run of equal results would seem to leave no doubt.
    """
    padded = [*values, *extremes]
    _, low, high = _estimate(padded)
    return Estimate(fmean(values), max(low, min(padded)), min(high, max(padded)))
