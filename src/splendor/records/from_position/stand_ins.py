"""Picks stand-ins: unseen cards that take the place of unknown ones where a whole state is needed.

No other module makes up a card. That stand-ins exist also proves that a position is possible.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from splendor.records.from_position.setup import (
    UNKNOWN,
    impossible,
    points_on_cards,
    unknown_bonuses,
)
from splendor.rules import nouns
from splendor.rules.pieces import ALL_CARDS, BASE_DECKS, CARDS, GEMS, Card, deck_of
from splendor.rules.position import face_up, replaced
from splendor.rules.state import State

_TRIES_PER_ORDER = 600

BySeat = list[tuple[int, ...]]


class StandIns(NamedTuple):
    bought: BySeat
    reserved: BySeat

    def fill(self, known: State) -> State:
        """Returns a whole state, in which stand-ins have left the decks for the unknown places."""
        players = tuple(
            player._replace(
                cards=_filled(player.cards, bought), reserved=_filled(player.reserved, reserved)
            )
            for player, bought, reserved in zip(known.players, self.bought, self.reserved)
        )
        held = {card for player in players for card in (*player.cards, *player.reserved)}
        decks = [[card for card in deck if card not in held] for deck in known.decks]
        offered = tuple(c if c > 0 else decks[deck_of(c).row].pop(0) for c in known.offered)
        return known._replace(players=players, decks=tuple(map(tuple, decks)), offered=offered)

    def without(self, seat: int, card: int) -> "StandIns | None":
        """Returns the other stand-ins if this card is one that the seat bought, or else None."""
        if card not in self.bought[seat]:
            return None
        others = tuple(other for other in self.bought[seat] if other != card)
        return self._replace(bought=list(replaced(tuple(self.bought), seat, others)))


def _filled(cards: Sequence[int], stand_ins: Sequence[int]) -> tuple[int, ...]:
    spare = iter(stand_ins)
    return tuple(card if card > 0 else next(spare) for card in cards)


def unseen_cards(known: State, boxed: Iterable[int]) -> list[int]:
    seen = {*face_up(known), *known.offered, *boxed}
    seen = seen.union(*(player.cards + player.reserved for player in known.players))
    return [card for deck in known.rules.decks for card in deck.cards if card not in seen]


def stand_ins_for(
    known: State, boxed: Iterable[int], names: Sequence[str], earlier: StandIns | None = None
) -> StandIns:
    """Returns stand-ins that fit what is known, and keeps the `earlier` ones where they still do.

    The same arguments always give the same cards. Raises `ValueError` if no cards fit.
    """
    unseen = set(unseen_cards(known, boxed))
    _check_orient(known, unseen)
    search = _Search(known, sorted(unseen & CARDS.keys()))
    kept = set[int]().union(*earlier.bought) if earlier else set()
    left = (card for card in search.pool if card.id not in kept)
    if earlier and kept <= unseen and search.may_be_left(left):
        bought = earlier.bought
    else:
        bought = _bought(known, names, search)
    free = unseen.difference(*bought)
    return StandIns(bought, _reserved(known, free, earlier.reserved if earlier else None))


def _hidden(known: State) -> Counter[int]:
    """Returns for each deck how many of its cards are in a hand but not known."""
    hands = known.offered, *(player.reserved for player in known.players)
    return Counter(-card for hand in hands for card in hand if card < 0)


def _check_orient(known: State, unseen: set[int]) -> None:
    """Every bought card of the Orient is known, so its decks can be counted."""
    for deck in known.rules.decks[len(BASE_DECKS) :]:
        left = len(unseen.intersection(deck.cards)) - _hidden(known)[deck.id]
        if left < 0:
            raise impossible("position.orient_supply", level=deck.level, most=len(deck.cards))
        if left and not known.decks[deck.row]:
            raise impossible("position.gap_in_orient_row", level=deck.level, count=left)


def _reserved(known: State, free: set[int], earlier: BySeat | None) -> BySeat:
    """A new stand-in is the card furthest from its holder's reach, so that it is seldom bought."""
    hands, in_use = [], set[int]().union(*earlier or ())
    for seat, player in enumerate(known.players):
        hand = []
        for nth, deck in enumerate(-card for card in player.reserved if card < 0):
            cards = [card for card in free if ALL_CARDS[card].deck == deck]
            former = earlier[seat][nth : nth + 1] if earlier else ()
            ranks = {c: (c in former, c not in in_use, sum(player.missing(c)), c) for c in cards}
            hand.append(max(cards, key=ranks.__getitem__))
            free.remove(hand[-1])
        hands.append(tuple(hand))
    return hands


def _bought(known: State, names: Sequence[str], search: "_Search") -> BySeat:
    wanted, owed = [], []
    for name, player in zip(names, known.players):
        listed = [ALL_CARDS[card] for card in player.cards if card != UNKNOWN]
        wanted.append(list(unknown_bonuses(player)))
        owed.append(points_on_cards(player) - _points(listed))
        least, most = _range_of_points(search.pool, wanted[-1])
        if not least <= owed[-1] <= most:
            code = "position.points_too_high" if owed[-1] > most else "position.points_too_low"
            points, cards = nouns.points(player.points), nouns.cards(len(player.cards))
            if listed or player.posts:
                least, most = (bound + player.points - owed[-1] for bound in (least, most))
            raise impossible(code, player=name, points=points, cards=cards, least=least, most=most)
    for level in search.spent:
        left = sum(card.level == level for card in search.pool) - search.hidden[level]
        if left > (bought := sum(_together(wanted))):
            raise impossible("position.gap_in_row", level=level, needed=left, bought=bought)
    found = search.run(wanted, owed)
    if found is None and search.gave_up:
        # Late in a game, few ways to share the cards give each seat its points. Play needs only
        # that fitting cards are gone, and that each seat has its colours.
        found = search.run([_together(wanted)], [sum(owed)])
        found = found and _shared_by_colour([id for _, id in found], wanted)
    if found is None:
        raise impossible("position.no_cards_empty_deck" if search.spent else "position.no_cards")
    return [tuple(id for owner, id in found if owner == seat) for seat in range(len(names))]


def _together(wanted: list[list[int]]) -> list[int]:
    return [sum(wants) for wants in zip(*wanted)]


def _shared_by_colour(cards: list[int], wanted: list[list[int]]) -> list[tuple[int, int]]:
    seats = [seat for gem in GEMS for seat, wants in enumerate(wanted) for _ in range(wants[gem])]
    return list(zip(seats, sorted(cards, key=lambda id: CARDS[id].bonuses.index(1))))


class _Search:
    """Searches the unseen base cards for some that give the seats their bonuses and points."""

    def __init__(self, known: State, unseen: list[int]) -> None:
        self.spent = [deck.level for deck in BASE_DECKS if not known.decks[deck.row]]
        hidden = _hidden(known)
        self.hidden = Counter({deck.level: hidden[deck.id] for deck in BASE_DECKS})
        """The number of unknown reserves of each level, for which cards must be left."""
        free = (CARDS[card] for card in unseen)
        self.pool = sorted(free, key=lambda card: (card.points, card.level not in self.spent))
        self._tries, self._gems = 0, list(GEMS)

    def run(self, wanted: list[list[int]], owed: list[int]) -> list[tuple[int, int]] | None:
        """Searches from each gem in turn, since a bad first choice shows only late in a search."""
        for first in GEMS:
            self._tries, self._gems = 0, [*GEMS[first:], *GEMS[:first]]
            found = self._fill(self.pool, wanted, owed)
            if found is not None or not self.gave_up:
                break
        return found

    @property
    def gave_up(self) -> bool:
        """Says whether the search ran out of tries. If it did not, a failure is a proof."""
        return self._tries > _TRIES_PER_ORDER

    def may_be_left(self, cards: Iterable[Card]) -> bool:
        """Says whether these cards supply the unknown reserves, and leave spent decks empty."""
        left = Counter(card.level for card in cards)
        return self.hidden <= left and all(left[n] == self.hidden[n] for n in self.spent)

    def _fill(
        self, pool: list[Card], wanted: list[list[int]], owed: list[int]
    ) -> list[tuple[int, int]] | None:
        """Returns pairs of seat and card. Each call picks one seat's cards of one gem."""
        self._tries += 1
        if not self._is_feasible(pool, wanted, owed):
            return None
        due = [(seat, gem) for gem in self._gems for seat, wants in enumerate(wanted) if wants[gem]]
        if not due:
            return [] if self.may_be_left(pool) else None
        seat, gem = due[0]
        share = owed[seat] * wanted[seat][gem] / sum(wanted[seat])
        hands = _hands([c for c in pool if c.bonus == gem], wanted[seat][gem], owed[seat])
        for hand in sorted(hands, key=lambda hand: abs(_points(hand) - share)):
            if self.gave_up:
                break
            still_wanted, still_owed = [wants.copy() for wants in wanted], owed.copy()
            still_wanted[seat][gem] = 0
            still_owed[seat] -= _points(hand)
            rest = self._fill([card for card in pool if card not in hand], still_wanted, still_owed)
            if rest is not None:
                return [(seat, card.id) for card in hand] + rest
        return None

    def _is_feasible(self, pool: list[Card], wanted: list[list[int]], owed: list[int]) -> bool:
        together = _together(wanted)
        for wants, points in (*zip(wanted, owed), (together, sum(owed))):
            least, most = _range_of_points(pool, wants)
            if not least <= points <= most:
                return False
        for levels in (self.spent, *([level] for level in self.spent)):
            must_go = Counter(card.bonus for card in pool if card.level in levels)
            stranded = sum(max(0, must_go[gem] - together[gem]) for gem in GEMS)
            if stranded > sum(self.hidden[level] for level in levels):
                return False
        return self.hidden <= Counter(card.level for card in pool)


def _hands(cards: list[Card], size: int, most_points: int) -> Iterator[list[Card]]:
    """Yields one hand for each mix of points and levels, those with most cheap cards first."""
    if not size:
        yield []
    elif len(cards) >= size and cards[0].points * size <= most_points:
        first = cards[0]
        for others in _hands(cards[1:], size - 1, most_points - first.points):
            yield [first, *others]
        unlike = [c for c in cards if (c.points, c.level) != (first.points, first.level)]
        yield from _hands(unlike, size, most_points)


def _points(cards: list[Card]) -> int:
    return sum(card.points for card in cards)


def _range_of_points(pool: list[Card], bonuses: Sequence[int]) -> tuple[int, int]:
    least = most = 0
    for gem, size in zip(GEMS, bonuses):
        if size:
            points = [card.points for card in pool if card.bonus == gem]
            least, most = least + sum(points[:size]), most + sum(points[-size:])
    return least, most
