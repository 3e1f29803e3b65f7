"""Cards that could have given the players their bonuses and points."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set

from splendor.rules.pieces import CARDS, GEMS, LEVELS, Card
from splendor.rules.sketches.sketch import Sketch, points_on_cards
from splendor.rules.words import counted

_TRIES_PER_ORDER = 600


def bought_cards(sketch: Sketch, names: Sequence[str], drawn: Set[int]) -> list[tuple[int, ...]]:
    """For each seat, and always the same. The cards that are `drawn` later stay in the decks."""
    search = _Search(sketch, drawn)
    for seat, name in enumerate(names):
        player, owed = sketch.players[seat], search.owed[seat]
        least, most = _range_of_points(search.pool, player.bonuses)
        if not least <= owed <= most:
            bound = f"at most {most}" if owed > most else f"at least {least}"
            given = f"{counted(sum(player.bonuses), 'card')} in these colours"
            points = counted(player.points, "point")
            raise ValueError(f"{name} cannot have {points}: {given} would give {bound}")
    for level in search.spent:
        left = sum(card.level == level for card in search.pool) - search.hidden[level]
        if left > (bought := sum(sum(player.bonuses) for player in sketch.players)):
            raise ValueError(
                f"row {level} lacks a card: a place stays empty only once its deck has run out, "
                f"which takes {left} bought cards, not {bought}"
            )
    found = search.run([list(player.bonuses) for player in sketch.players])
    if found is None:
        empty = " and leave a deck empty" * bool(search.spent)
        raise ValueError(f"no cards were found that give all these bonuses and points{empty}")
    return [tuple(id for owner, id in found if owner == seat) for seat in range(len(names))]


class _Search:
    def __init__(self, sketch: Sketch, drawn: Set[int]) -> None:
        self.owed = [points_on_cards(player) for player in sketch.players]
        self.spent = [level for level, row in zip(LEVELS, sketch.market) if None in row]
        """The levels whose decks have run out."""
        self.hidden = Counter(-card for p in sketch.players for card in p.reserved if card < 0)
        kept = {*sketch.named_cards(), *(id for id in drawn if CARDS[id].level not in self.spent)}
        free = [card for card in CARDS.values() if card.id not in kept]
        self.pool = sorted(free, key=lambda card: (card.points, card.level not in self.spent))
        self._tries, self._gems = 0, list(GEMS)

    def run(self, wanted: list[list[int]]) -> list[tuple[int, int]] | None:
        """A bad early choice shows late, so a fresh start from another gem beats going on."""
        for first in GEMS:
            self._tries, self._gems = 0, [*GEMS[first:], *GEMS[:first]]
            if (found := self._fill(self.pool, wanted, self.owed)) is not None:
                return found
        return None

    def _fill(
        self, pool: list[Card], wanted: list[list[int]], owed: list[int]
    ) -> list[tuple[int, int]] | None:
        """Pairs of seat and card. Each call serves one seat with one gem."""
        self._tries += 1
        if not self._is_hopeful(pool, wanted, owed):
            return None
        due = [(seat, gem) for gem in self._gems for seat, wants in enumerate(wanted) if wants[gem]]
        if not due:
            left = Counter(card.level for card in pool)
            return [] if all(left[level] == self.hidden[level] for level in self.spent) else None
        seat, gem = due[0]
        share = owed[seat] * wanted[seat][gem] / sum(wanted[seat])
        hands = _hands([c for c in pool if c.bonus == gem], wanted[seat][gem], owed[seat])
        for hand in sorted(hands, key=lambda hand: abs(_points(hand) - share)):
            if self._tries > _TRIES_PER_ORDER:
                break
            still_wanted, still_owed = [wants.copy() for wants in wanted], owed.copy()
            still_wanted[seat][gem] = 0
            still_owed[seat] -= _points(hand)
            rest = self._fill([card for card in pool if card not in hand], still_wanted, still_owed)
            if rest is not None:
                return [(seat, card.id) for card in hand] + rest
        return None

    def _is_hopeful(self, pool: list[Card], wanted: list[list[int]], owed: list[int]) -> bool:
        together = [sum(wants) for wants in zip(*wanted)]
        for wants, points in (*zip(wanted, owed), (together, sum(owed))):
            least, most = _range_of_points(pool, wants)
            if not least <= points <= most:
                return False
        left = Counter(card.level for card in pool)
        must_go = Counter(card.bonus for card in pool if card.level in self.spent)
        stranded = sum(max(0, must_go[gem] - together[gem]) for gem in GEMS)
        return self.hidden <= left and stranded <= sum(self.hidden[n] for n in self.spent)


def _hands(cards: list[Card], size: int, most_points: int) -> Iterator[list[Card]]:
    """One hand for each mix of points, those with most cheap cards first."""
    if not size:
        yield []
    elif len(cards) >= size and cards[0].points * size <= most_points:
        first = cards[0]
        for others in _hands(cards[1:], size - 1, most_points - first.points):
            yield [first, *others]
        yield from _hands([c for c in cards if c.points > first.points], size, most_points)


def _points(cards: list[Card]) -> int:
    return sum(card.points for card in cards)


def _range_of_points(pool: list[Card], bonuses: Sequence[int]) -> tuple[int, int]:
    least = most = 0
    for gem, size in zip(GEMS, bonuses):
        if size:
            points = [card.points for card in pool if card.bonus == gem]
            least, most = least + sum(points[:size]), most + sum(points[-size:])
    return least, most
