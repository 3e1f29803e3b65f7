"""What differs between the line expected after a better move and the line after another."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from splendor.analysis.explanations.course import Course, Event
from splendor.rules.moves import Move
from splendor.rules.pieces import CARDS, GEMS
from splendor.rules.state import View

Kind = Literal[
    "win", "threat", "noble", "contested", "pile", "tempo", "return", "haste", "plan", "delay"
]


class Difference(NamedTuple):
    kind: Kind
    turn: int
    """When it happens: in the worse line if it is bad for the mover, else in the better."""
    piece: int | None = None
    """A noble for that kind, and else a card."""
    other: Event | None = None
    """What the worse line has in its place: the same piece later or for a rival, or another."""
    tokens: int = 0
    """That go back."""
    gem: int | None = None
    """Whose pile is empty."""
    ends_now: bool = False
    """A win that no other move comes between."""


def difference(view: View, better: Sequence[Move], worse: Sequence[Move]) -> Difference | None:
    """The most telling one, if any is clear. Each line starts with its move."""
    lines = _Lines(view, Course(view, better), Course(view, worse))
    finders = _win, _threats, _nobles, _contested, _piles, _tempo, _returns, _haste, _plans, _delays
    return next((found for find in finders for found in find(lines)), None)


class _Lines:
    def __init__(self, view: View, good: Course, bad: Course) -> None:
        self.view, self.me, self.good, self.bad = view, view.mover, good, bad
        self.both = max(t for t in range(max(good.last_turn, bad.last_turn) + 1) if self.knows(t))
        """The last turn that both lines know."""

    def knows(self, turn: int) -> bool:
        return self.good.knows(turn) and self.bad.knows(turn)

    def lead(self, turn: int) -> float:
        """How much more the mover has in the better line. A bonus counts as most of a point."""
        good, bad = (course.player_after(turn, self.me) for course in (self.good, self.bad))
        points = (good.points - bad.points) * self.view.rules.needs_points
        return points + 0.75 * (len(good.cards) - len(bad.cards))

    def rivals_purchases(self) -> list[Event]:
        return [event for event in self.bad.cards if event.seat != self.me and not event.is_reserve]


def _win(lines: _Lines) -> Iterator[Difference]:
    good, bad, turn = lines.good, lines.bad, lines.good.last_turn
    as_soon = bad.end.winners == (lines.me,) and bad.last_turn <= turn
    if good.end.winners == (lines.me,) and bad.knows(turn) and not as_soon:
        last = good.purchases(lines.me)[-1:]
        when, card = (last[0].turn, last[0].piece) if last else (0, None)
        yield Difference("win", when, card, ends_now=not turn)


def _threats(lines: _Lines) -> Iterator[Difference]:
    """A rival reaches the target with a card that the better line takes or keeps out of reach."""
    target = lines.view.rules.target
    for event in lines.rivals_purchases():
        before, then = (lines.bad.player_after(event.turn - n, event.seat) for n in (1, 0))
        reaches = lines.view.players[event.seat].points <= before.points < target <= then.points
        is_stopped = lines.good.knows(event.turn) or _takes(lines, event.piece)
        if (
            reaches
            and is_stopped
            and lines.good.player_after(event.turn, event.seat).points < target
        ):
            yield Difference("threat", event.turn, event.piece, event)


def _nobles(lines: _Lines) -> Iterator[Difference]:
    for turn, seat, noble, _ in lines.good.nobles if lines.view.rules.needs_points else ():
        other = next((event for event in lines.bad.nobles if event.piece == noble), None)
        good, bad = (course.player_after(turn, seat).nobles for course in (lines.good, lines.bad))
        is_lost = other and other.seat != seat
        # A visit that waits for a return is not missed, so the whole turn must be known.
        is_later = lines.bad.knows(turn + 1) and len(bad) < len(good)
        if seat == lines.me and (is_lost or (is_later and noble not in bad)):
            yield Difference("noble", turn, noble, other)


def _contested(lines: _Lines) -> Iterator[Difference]:
    """A rival soon takes a card that the better line takes."""
    soon = 2 * len(lines.view.players)
    lost = {e.piece: e for e in lines.bad.cards if e.seat != lines.me and e.turn < soon}
    for turn, seat, card, _ in lines.good.cards:
        if seat == lines.me and card in lost:
            yield Difference("contested", turn, card, lost[card])


def _piles(lines: _Lines) -> Iterator[Difference]:
    """The better move empties a pile that a rival needs."""
    good, bad = (course.at_start_of(1) for course in (lines.good, lines.bad))
    if not good or not bad:
        return
    for event in lines.rivals_purchases():
        lacked = lines.view.players[event.seat].missing(event.piece)
        later = lines.good.bought_at(event.seat, event.piece)
        if lines.good.knows(event.turn) and (later is None or later > event.turn):
            for gem in GEMS:
                if lacked[gem] and bad.bank[gem] and not good.bank[gem]:
                    yield Difference("pile", event.turn, event.piece, event, gem=gem)


def _tempo(lines: _Lines) -> Iterator[Difference]:
    """A card comes sooner, and it is no mere change of order."""
    purchases = lines.good.purchases(lines.me)
    for turn, seat, card, _ in sorted(purchases, key=lambda event: -CARDS[event.piece].points):
        later = lines.bad.bought_at(seat, card)
        if not lines.knows(turn) or (later is not None and later <= turn):
            continue
        if (turn or later) and lines.lead(turn) > 0 and lines.lead(lines.both) >= 0:
            other = None if later is None else Event(later, seat, card)
            yield Difference("tempo", turn, card, other, gem=_dry_pile(lines, turn, card))


def _dry_pile(lines: _Lines, turn: int, card: int) -> int | None:
    """In the worse line alone, at the mover's next turn, the bank lacks a gem for the card."""
    following = len(lines.view.players)
    good, bad = (course.at_start_of(following) for course in (lines.good, lines.bad))
    if not good or not bad or turn < following or not bad.players[lines.me].shortfall(card):
        return None
    ours, theirs = (state.players[lines.me].missing(card) for state in (good, bad))
    dry = (g for g in GEMS if theirs[g] and not bad.bank[g] and (good.bank[g] or not ours[g]))
    return next(dry, None)


def _returns(lines: _Lines) -> Iterator[Difference]:
    good, bad = (list(course.returns(lines.both)) for course in (lines.good, lines.bad))
    if bad and not good and bad[0][0] <= 2 * len(lines.view.players):
        yield Difference("return", bad[0][0], tokens=bad[0][1])


def _haste(lines: _Lines) -> Iterator[Difference]:
    """The worse move takes a card that the better line leaves for later, and still gets."""
    now = {event.piece for event in lines.bad.cards if not event.turn}
    for event in lines.good.cards:
        if event.piece in now:
            if event.turn and event.seat == lines.me:
                yield Difference("haste", event.turn, event.piece)
            return


def _plans(lines: _Lines) -> Iterator[Difference]:
    """The lines go for different cards."""
    good, bad = (course.purchases(lines.me) for course in (lines.good, lines.bad))
    ours, others = (
        [event for event in these if event.piece not in {other.piece for other in those}]
        for these, those in ((good, bad), (bad, good))
    )
    ours = [event for event in ours if lines.knows(event.turn)]
    others = [event for event in others if lines.knows(event.turn)]
    if ours and (others or _richest(ours).turn):
        aim = _richest(ours)
        yield Difference("plan", aim.turn, aim.piece, _richest(others) if others else None)


def _delays(lines: _Lines) -> Iterator[Difference]:
    """A rival scores with a card, and in the better line is behind that by then."""
    for event in lines.rivals_purchases():
        good, bad = (c.player_after(event.turn, event.seat) for c in (lines.good, lines.bad))
        is_behind = event.piece not in good.cards and good.points < bad.points
        if lines.knows(event.turn) and CARDS[event.piece].points and is_behind:
            yield Difference("delay", event.turn, event.piece, event)


def _richest(events: list[Event]) -> Event:
    return max(events, key=lambda event: CARDS[event.piece].points)


def _takes(lines: _Lines, card: int) -> bool:
    return any((event.seat, event.piece) == (lines.me, card) for event in lines.good.cards)
