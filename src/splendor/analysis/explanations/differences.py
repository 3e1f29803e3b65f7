"""Reasons that come from lines: what the mover gains in a better line and not in a worse one.

Each method of `Comparison` looks for one kind of difference, and yields a message for each case
that it finds. Both lines stop where an unseen card would matter, so a method claims that something
does not happen only in turns that the line covers.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from splendor.analysis.explanations.voice import Wording
from splendor.analysis.lines import Gain, Timeline
from splendor.messages import Message, Param
from splendor.rules import nouns
from splendor.rules.expansions.cities import cities_met
from splendor.rules.moves import Move
from splendor.rules.payments import shortfall
from splendor.rules.pieces import ALL_CARDS, GEMS
from splendor.rules.turn import meets_goal

MistakeKind = Literal[
    "win", "threat", "noble", "contested", "pile", "tempo", "return", "haste", "plan", "delay",
    "city", "post", "stronghold", "unclear",
]  # fmt: skip

_MOVE_PLAYED = Message("reason.move_played")
_POINTS_PER_BONUS = 0.75


class Difference(NamedTuple):
    kind: MistakeKind
    reason: Message | None


def expected_purchase(words: Wording, line: Sequence[Move]) -> Message | None:
    """Names the card with most points that the mover buys later in a line, if there is one."""
    view = words.view
    later = [gain for gain in Timeline(view, line).purchases(view.mover) if gain.turn]
    if not later:
        return None
    turn, _, card, _ = _most_points(later)
    name = words.card_after(line[0], card)
    return Message("reason.leads_to", card=name, count=turn // len(view.players))


class Comparison:
    """Compares two lines of one position. `other` is what to call the worse line's first move."""

    def __init__(
        self,
        words: Wording,
        better: Sequence[Move],
        worse: Sequence[Move],
        other: Message = _MOVE_PLAYED,
    ) -> None:
        self._words, self._move, self._other = words, better[0], other
        self._view = view = words.view
        self._me, self._seats = view.mover, len(view.players)
        self._better, self._worse = Timeline(view, better), Timeline(view, worse)
        turns = range(max(self._better.last_turn, self._worse.last_turn) + 1)
        self._last_shared_turn = max(filter(self._both_cover, turns), default=-1)
        self._rivals_purchases = [
            gain for gain in self._worse.cards if gain.seat != self._me and gain.is_purchase
        ]

    def difference(self) -> Difference:
        """Returns the most important difference. The kinds are tried in this order."""
        finders: dict[MistakeKind, Callable[[], Iterator[Message]]] = {
            "win": self._win,
            "threat": self._threat,
            "city": self._city,
            "noble": self._noble,
            "stronghold": self._stronghold,
            "contested": self._contested,
            "post": self._post,
            "pile": self._pile,
            "tempo": self._tempo,
            "return": self._return,
            "haste": self._haste,
            "plan": lambda: chain(self._plan(), self._free_card()),
            "delay": self._delay,
        }
        found = (Difference(kind, reason) for kind, find in finders.items() for reason in find())
        return next(found, Difference("unclear", None))

    def _win(self) -> Iterator[Message]:
        """Finds that the mover wins in the better line, and not as soon in the worse."""
        better, worse, turn = self._better, self._worse, self._better.last_turn
        wins_as_soon = worse.end.winners == (self._me,) and worse.last_turn <= turn
        if better.end.winners != (self._me,) or not worse.covers(turn) or wins_as_soon:
            return
        purchases = better.purchases(self._me)
        if purchases and (last := purchases[-1]).turn:
            card = self._card(last.piece)
            yield Message("reason.wins_later", card=card, count=last.turn // self._seats)
        else:
            yield Message("reason.should_win" if turn else "reason.wins")

    def _threat(self) -> Iterator[Message]:
        """Finds a rival who reaches the goal with a card, but only in the worse line."""
        view = self._view
        mine = {gain.piece for gain in self._better.cards if gain.seat == self._me}
        for turn, rival, card, _ in self._rivals_purchases:
            before, then = (self._worse.player_after(t, rival) for t in (turn - 1, turn))
            reaches = meets_goal(view, then) and not meets_goal(view, before)
            is_known = self._better.covers(turn) or card in mine
            is_stopped = not meets_goal(view, self._better.player_after(turn, rival))
            if reaches and is_known and is_stopped and self._is_main_gain(turn, card):
                name = self._card(card, rival)
                if met := cities_met(view.cities, then):
                    city = nouns.city(met[0])
                    yield self._reason(None, "reason.city_threat", rival, card=name, city=city)
                else:
                    points = nouns.points(view.rules.target)
                    yield self._reason(None, "reason.threat", rival, card=name, target=points)

    def _is_main_gain(self, turn: int, card: int) -> bool:
        """Says whether no other purchase of that turn in the worse line has more points."""
        return _most_points(g for g in self._rivals_purchases if g.turn == turn).piece == card

    def _city(self) -> Iterator[Message]:
        """Finds that the mover meets a city in the better line, and not as soon in the worse."""
        for turn in range(0, self._better.last_whole_turn + 1, self._seats):
            players = (line.player_after(turn, self._me) for line in (self._better, self._worse))
            met, also_met = (cities_met(self._view.cities, player) for player in players)
            if met and not also_met and turn <= self._worse.last_whole_turn:
                yield self._reason(turn, "reason.brings_city", city=nouns.city(met[0]))

    def _stronghold(self) -> Iterator[Message]:
        """Finds a conquest, or a stronghold that keeps a rival from a card, in the better line."""
        for turn, seat, card, way in self._better.cards:
            later = self._worse.owned_from(self._me, card)
            is_sooner = self._worse.covers(turn) and (later is None or later > turn)
            is_later_step = turn or self._view.step != "conquest"
            is_conquest = (seat, way) == (self._me, "conquered") and is_later_step
            if is_conquest and is_sooner and self._lead(turn) > 0:
                yield self._reason(turn, "reason.conquest", card=self._card(card))
        states = (line.at_start_of(1) for line in (self._better, self._worse))
        held, also_held = (
            {each.card for each in (state.strongholds if state else ()) if each.seat == self._me}
            for state in states
        )
        lost = {g.piece: g for g in self._worse.cards if g.seat != self._me and g.way != "free"}
        for card in sorted((held - also_held) & lost.keys()):
            turn, rival, _, way = lost[card]
            sooner = (g for g in self._better.cards if g.seat != self._me and g.turn <= turn)
            if turn < 2 * self._seats and card not in (gain.piece for gain in sooner):
                code = "reason.stops_reserve" if way == "reserved" else "reason.stops_purchase"
                code += "" if card == self._move.named_card else "_later"
                yield self._reason(None, code, rival, card=self._card(card, rival))

    def _post(self) -> Iterator[Message]:
        """Finds a trading post that the mover gains in the better line, and not as soon."""
        for turn, seat, post, _ in self._better.posts:
            more, fewer = (t.player_after(turn, seat).posts for t in (self._better, self._worse))
            is_sooner = len(fewer) < len(more) and post not in fewer
            if seat == self._me and is_sooner and turn <= self._worse.last_whole_turn:
                yield self._reason(turn, "reason.brings_post", None, **self._words.post(post))

    def _noble(self) -> Iterator[Message]:
        """Finds a noble who comes later in the worse line, or goes to a rival there."""
        visits = (gain for gain in self._better.nobles if gain.seat == self._me)
        for turn, me, noble, _ in visits if self._view.rules.needs_points else ():
            visit = next((gain for gain in self._worse.nobles if gain.piece == noble), None)
            more, fewer = (t.player_after(turn, me).nobles for t in (self._better, self._worse))
            name = self._words.noble(noble)
            if visit and visit.seat != me:
                yield self._reason(turn, "reason.saves_noble", visit.seat, noble=name)
            # A noble comes only after tokens are returned, so the line must show the whole turn.
            elif self._worse.covers(turn + 1) and len(fewer) < len(more) and noble not in fewer:
                if visit:
                    sooner = self._turns(visit.turn - turn)
                    yield self._reason(turn, "reason.noble_sooner", noble=name, sooner=sooner)
                else:
                    yield self._reason(turn, "reason.brings_noble", noble=name)

    def _contested(self) -> Iterator[Message]:
        """Finds a card that the mover takes in the better line, and a rival soon in the worse."""
        soon = 2 * self._seats
        lost = {g.piece: g for g in self._worse.cards if g.seat != self._me and g.turn < soon}
        for turn, seat, card, _ in self._better.cards:
            if seat == self._me and (gain := lost.get(card)) and gain.way != "free":
                code = "reason.rival_buys" if gain.is_purchase else "reason.rival_reserves"
                yield self._reason(turn, code, gain.seat, card=self._card(card, gain.seat))

    def _pile(self) -> Iterator[Message]:
        """Finds that the better move empties a pile which a rival needs for a card."""
        better, worse = self._better.at_start_of(1), self._worse.at_start_of(1)
        if not better or not worse:
            return
        for turn, rival, card, _ in self._rivals_purchases:
            lacked = self._view.players[rival].missing(card)
            later = self._better.owned_from(rival, card)
            if self._better.covers(turn) and (later is None or later > turn):
                for gem in GEMS:
                    if lacked[gem] and worse.bank[gem] and not better.bank[gem]:
                        name, gems = self._card(card, rival), nouns.gems(gem)
                        yield self._reason(None, "reason.pile", rival, card=name, gems=gems)

    def _tempo(self) -> Iterator[Message]:
        """Finds a card that the mover buys sooner, where more differs than the order of buying."""
        purchases = self._own_purchases(self._better)
        for turn, _, card, _ in sorted(purchases, key=lambda gain: -ALL_CARDS[gain.piece].points):
            later = self._worse.owned_from(self._me, card)
            if not self._both_cover(turn) or (later is not None and later <= turn):
                continue
            if (turn or later) and self._lead(turn) > 0 and self._lead(self._last_shared_turn) >= 0:
                name, gem = self._card(card), self._empty_pile(turn, card)
                if gem is not None:
                    yield self._reason(turn, "reason.empty_pile", card=name, gems=nouns.gems(gem))
                elif later:
                    sooner = self._turns(later - turn)
                    yield self._reason(turn, "reason.card_sooner", card=name, sooner=sooner)
                else:
                    yield self._reason(turn, "reason.brings_card", card=name)

    def _return(self) -> Iterator[Message]:
        """Finds that the mover soon gives tokens back, but only in the worse line."""
        better, worse = ([*t.returns(self._last_shared_turn)] for t in (self._better, self._worse))
        for turn, count in worse:
            if not better and turn <= 2 * self._seats:
                yield self._reason(turn, "reason.returns", tokens=nouns.token_count(count))

    def _haste(self) -> Iterator[Message]:
        """Finds that the worse move takes a card which the mover gets later in the better line."""
        taken = {gain.piece for gain in self._worse.cards if not gain.turn}
        taken -= set(self._view.player.reserved)  # Nobody else can take a reserved card.
        gain = next((gain for gain in self._better.cards if gain.piece in taken), None)
        if gain and gain.turn and gain.seat == self._me:
            card = self._card(gain.piece)
            yield Message("reason.can_wait", card=card, count=gain.turn // self._seats)

    def _plan(self) -> Iterator[Message]:
        """Finds a card that the mover buys only in the better line."""
        aims = self._bought_only_in(self._better, self._worse)
        others = self._bought_only_in(self._worse, self._better)
        if not aims:
            return
        turn, _, card, _ = _most_points(aims)
        if others:
            instead = self._words.card(_most_points(others).piece)
            yield self._reason(turn, "reason.other_card", card=self._card(card), instead=instead)
        elif turn:
            yield self._reason(turn, "reason.brings_card", card=self._card(card))

    def _free_card(self) -> Iterator[Message]:
        """Finds a card that the mover gets for free in the better line, beyond the move itself."""
        for turn, seat, card, way in self._better.cards:
            is_new = self._worse.covers(turn) and self._worse.owned_from(seat, card) is None
            is_extra = (seat, way) == (self._me, "free") and card != self._move.named_card
            if is_extra and is_new and self._lead(turn) > 0:
                yield self._reason(turn, "reason.free_card", card=self._card(card))

    def _delay(self) -> Iterator[Message]:
        """Finds a rival who scores with a card in the worse line, and not as soon in the better."""
        for turn, rival, card, _ in self._rivals_purchases:
            held_up, free = (t.player_after(turn, rival) for t in (self._better, self._worse))
            is_behind = card not in held_up.cards and held_up.points < free.points
            if self._both_cover(turn) and ALL_CARDS[card].points and is_behind:
                yield self._reason(None, "reason.delay", rival, card=self._card(card, rival))

    def _both_cover(self, turn: int) -> bool:
        return self._better.covers(turn) and self._worse.covers(turn)

    def _lead(self, turn: int) -> float:
        """Returns how much more the mover has after a turn in the better line, in points."""
        better, worse = (t.player_after(turn, self._me) for t in (self._better, self._worse))
        points = (better.points - worse.points) * self._view.rules.needs_points
        return points + _POINTS_PER_BONUS * (sum(better.bonuses) - sum(worse.bonuses))

    def _empty_pile(self, turn: int, card: int) -> int | None:
        """Returns a gem for the card that the bank lacks next turn, but only in the worse line."""
        better, worse = (t.at_start_of(self._seats) for t in (self._better, self._worse))
        if not (better and worse and turn and shortfall(worse.players[self._me], card)):
            return None
        needed, lacked = (state.players[self._me].missing(card) for state in (better, worse))
        empty = (gem for gem in GEMS if lacked[gem] and not worse.bank[gem])
        return next((gem for gem in empty if better.bank[gem] or not needed[gem]), None)

    def _own_purchases(self, line: Timeline) -> list[Gain]:
        """Leaves out a conquest later in this turn, which the line's first move does not buy."""
        is_conquest = self._view.step == "conquest"
        purchases = line.purchases(self._me)
        return [gain for gain in purchases if gain.turn or gain.way == "bought" or is_conquest]

    def _bought_only_in(self, line: Timeline, other: Timeline) -> list[Gain]:
        gains = (gain for gain in self._own_purchases(line) if self._both_cover(gain.turn))
        return [gain for gain in gains if other.owned_from(self._me, gain.piece) is None]

    def _card(self, card: int, subject: int | None = None) -> Message:
        return self._words.card_after(self._move, card, subject)

    def _turns(self, turns: int) -> Message:
        return Message("reason.turns", count=turns // self._seats)

    def _reason(
        self, turn: int | None, code: str, rival: int | None = None, **params: Param
    ) -> Message:
        """Returns a message about one of the mover's turns, about a rival, or about both.

        What happens in the current turn is certain, while later turns are only expected. So it has
        a code of its own: `reason.returns` becomes `reason.now.returns`.
        """
        params["other"] = self._other
        if turn:
            params["count"] = turn // self._seats
        elif turn == 0:
            code = "reason.now." + code.removeprefix("reason.")
        return (
            Message(code, **params) if rival is None else self._words.about(code, rival, **params)
        )


def _most_points(purchases: Iterable[Gain]) -> Gain:
    return max(purchases, key=lambda gain: ALL_CARDS[gain.piece].points)
