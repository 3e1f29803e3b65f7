"""Picks placeholders for the bought cards, which give the players their bonuses and points."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from splendor.records.setup_position.setup import Setup, impossible, points_on_cards
from splendor.rules import nouns
from splendor.rules.moves import Buy, Move, Reserve, ReserveBlind
from splendor.rules.pieces import CARDS, GEMS, LEVELS, Card

_TRIES_PER_ORDER = 600

Bought = list[tuple[int, ...]]


NO_CARD = 0
"""Stands for the card of a refill that did not come, because its deck was empty."""


class Draws(NamedTuple):
    """What the turns after a position took from its decks."""

    cards: tuple[int, ...] = ()
    unnamed: tuple[int, ...] = ()
    """The level of each blind reserve that nobody named."""
    emptied: frozenset[int] = frozenset()
    """The levels whose decks ran out."""

    @staticmethod
    def of(steps: Iterable[tuple[Move | None, int | None]]) -> "Draws":
        """Collects the draws from each move and the card that it drew."""
        cards, unnamed, emptied = {}, [], set()
        for move, card in steps:
            if card and card in CARDS:
                cards[card] = True
            elif isinstance(move, ReserveBlind):
                unnamed.append(move.level)
            elif card == NO_CARD and isinstance(move, Buy | Reserve):
                emptied.add(CARDS[move.card].level)
        return Draws(tuple(cards), tuple(unnamed), frozenset(emptied))


def bought_cards(setup: Setup, names: Sequence[str], draws: Draws) -> Bought:
    """Returns each seat's placeholders, always the same. Cards drawn later stay in the decks.

    They are picked again only when one of them is drawn. So a game that is played on and saved is
    read back with the same decks, which run out at the same turn.
    """

    def left_after(drawn: Sequence[int]) -> Counter[int]:
        gone = set(setup.named_cards()).union(drawn, *bought)
        return Counter(card.level for card in CARDS.values() if card.id not in gone)

    bought = _pick(setup, names, Draws())
    drawn = tuple(card for card in draws.cards if CARDS[card].level not in _spent(setup))
    for count, card in enumerate(drawn, 1):
        is_bought = any(card in cards for cards in bought)
        if is_bought or not _hidden(setup) <= left_after(drawn[:count]):
            bought = _pick(setup, names, Draws(drawn[:count]))
    left, hidden = left_after(drawn), _hidden(setup) + Counter(draws.unnamed)
    if any(left[level] != hidden[level] for level in draws.emptied):
        bought = _pick(setup, names, draws._replace(cards=drawn))
    return bought


def _spent(setup: Setup) -> list[int]:
    """Returns the levels whose decks have run out."""
    return [level for level, row in zip(LEVELS, setup.market) if None in row]


def _hidden(setup: Setup) -> Counter[int]:
    """Counts the reserves of each level that nobody named."""
    return Counter(-card for player in setup.players for card in player.reserved if card < 0)


def _pick(setup: Setup, names: Sequence[str], draws: Draws) -> Bought:
    search = _Search(setup, draws)
    for seat, name in enumerate(names):
        player, owed = setup.players[seat], search.owed[seat]
        least, most = _range_of_points(search.pool, player.bonuses)
        if not least <= owed <= most:
            code = "position.points_too_high" if owed > most else "position.points_too_low"
            points, cards = nouns.points(player.points), nouns.cards(sum(player.bonuses))
            raise impossible(code, player=name, points=points, cards=cards, least=least, most=most)
    for level in search.spent:
        left = sum(card.level == level for card in search.pool) - search.hidden[level]
        if left > (bought := sum(sum(player.bonuses) for player in setup.players)):
            raise impossible("position.gap_in_row", level=level, needed=left, bought=bought)
    wanted = [list(player.bonuses) for player in setup.players]
    found = search.run(wanted, search.owed)
    if found is None and search.gave_up:
        # Late in a game, few ways to share the cards give each seat its points. Play needs only
        # that fitting cards are gone, and that each seat has its colours.
        found = search.run([_together(wanted)], [sum(search.owed)])
        found = found and _shared_by_colour([id for _, id in found], wanted)
    if found is None:
        raise impossible("position.no_cards_empty_deck" if search.spent else "position.no_cards")
    return [tuple(id for owner, id in found if owner == seat) for seat in range(len(names))]


def _together(wanted: list[list[int]]) -> list[int]:
    return [sum(wants) for wants in zip(*wanted)]


def _shared_by_colour(cards: list[int], wanted: list[list[int]]) -> list[tuple[int, int]]:
    seats = [seat for gem in GEMS for seat, wants in enumerate(wanted) for _ in range(wants[gem])]
    return list(zip(seats, sorted(cards, key=lambda id: CARDS[id].bonus)))


class _Search:
    def __init__(self, setup: Setup, draws: Draws) -> None:
        self.owed = [points_on_cards(player) for player in setup.players]
        self.spent = sorted(draws.emptied.union(_spent(setup)))
        self.hidden = _hidden(setup) + Counter(draws.unnamed)
        kept = {*setup.named_cards(), *draws.cards}
        free = [card for card in CARDS.values() if card.id not in kept]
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

    def _fill(
        self, pool: list[Card], wanted: list[list[int]], owed: list[int]
    ) -> list[tuple[int, int]] | None:
        """Returns pairs of seat and card. Each call picks one seat's cards of one gem."""
        self._tries += 1
        if not self._is_feasible(pool, wanted, owed):
            return None
        due = [(seat, gem) for gem in self._gems for seat, wants in enumerate(wanted) if wants[gem]]
        if not due:
            left = Counter(card.level for card in pool)
            return [] if all(left[level] == self.hidden[level] for level in self.spent) else None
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
