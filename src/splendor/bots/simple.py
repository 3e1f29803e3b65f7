"""The two bots that do not search: `random` and `novice`."""

from random import Random

from splendor.rules.moves import Box, Buy, Move, Reserve, Return, Take
from splendor.rules.pieces import ALL_CARDS, GEMS, GOLD, NOBLES, Tokens, lacking, minus, plus
from splendor.rules.position import Player, face_up
from splendor.rules.state import View
from splendor.rules.variant import BONUS_GOAL, HAND_LIMIT, TOKEN_LIMIT

OUT_OF_REACH = 12.0
"""A card that the tokens in play cannot pay for counts as this many turns away."""
MISTAKE_RATE = 0.1
"""On this share of the turns that score no points, `novice` tries to make a mistake."""
HIGH_POINTS = 3
"""Reserving a card with this many points or more, too early, is one of its mistakes."""


def legal_moves(view: View) -> list[Move]:
    """Returns the seat's legal moves, or raises `ValueError` if it is not that seat's turn."""
    moves = view.legal_moves()
    if not moves:
        raise ValueError("it is not this seat's turn")
    return moves


class RandomBot:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        return self._rng.choice(legal_moves(view))


class Novice:
    """Saves up for a card that looks good, and ignores the other players.

    That alone would beat many beginners, so against other players it also makes deliberate
    mistakes.
    """

    def __init__(self, rng: Random, mistake_rate: float = MISTAKE_RATE) -> None:
        self._rng, self._mistake_rate = rng, mistake_rate

    def choose(self, view: View) -> Move:
        moves = legal_moves(view)
        self._rng.shuffle(moves)  # This breaks ties at random.
        score = _Plan(view).score
        planned = max(moves, key=score)
        gains_points = isinstance(planned, Buy) and ALL_CARDS[planned.card].points > 0
        if gains_points or view.rules.solo or self._rng.random() >= self._mistake_rate:
            return planned
        return max(
            (move for move in moves if _is_beginner_mistake(move, view)), key=score, default=planned
        )


def _is_beginner_mistake(move: Move, view: View) -> bool:
    """Says whether the move takes two gems in place of three, or reserves a costly card early."""
    me = view.player
    room = TOKEN_LIMIT - sum(me.tokens)
    match move:
        case Take(tokens):
            return max(tokens) == 2 <= room
        case Reserve(card) if len(me.reserved) < HAND_LIMIT - 1:  # Keep one place free.
            return ALL_CARDS[card].points >= HIGH_POINTS and room > 0 and view.bank[GOLD] > 0
    return False


class _Plan:
    """Scores the moves of one position by how near they bring the cards worth having."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.me = view.player
        cards = [*face_up(view), *self.me.reserved]
        self.worth = {card: _worth(view, self.me, card) for card in cards}
        self.prices = {card: self.me.price(card) for card in cards}

    def score(self, move: Move) -> float:
        held, bank = self.me.tokens, self.view.bank
        match move:
            case Buy(card, None):
                return 100 + self.worth[card] - 0.15 * sum(self.prices[card])
            case Take(tokens):
                return self._prospects(plus(held, tokens), minus(bank, tokens))
            case Reserve(card):
                # The gold is worth a whole turn only when little can be taken or kept.
                gold = min(1, bank[GOLD])
                prospects = self._prospects((*held[:GOLD], held[GOLD] + gold), bank)
                return 0.7 * prospects + 0.01 * self._appeal(card, held, bank)
            case Return(tokens):
                return self._prospects(minus(held, tokens), plus(bank, tokens)) - tokens[GOLD]
            case Box(colour) if any(bank):
                return self._spare_in_bank(colour)
            case Box(colour):
                return self._prospects(tuple(n - (c == colour) for c, n in enumerate(held)), bank)
        return -2

    def _prospects(self, held: Tokens, bank: Tokens) -> float:
        """Scores a hand of tokens, mostly by the best card that it works toward."""
        appeals = sorted((self._appeal(card, held, bank) for card in self.worth), reverse=True)
        kept = min(sum(held), TOKEN_LIMIT)
        return sum(a * weight for a, weight in zip(appeals, (1, 0.3, 0.1))) + 0.02 * kept

    def _appeal(self, card: int, held: Tokens, bank: Tokens) -> float:
        return self.worth[card] / (1 + _turns_away(self.prices[card], held, bank))

    def _spare_in_bank(self, colour: int) -> float:
        """Scores boxing a colour: gold is best, then a plentiful gem that few cards need."""
        if colour == GOLD:
            return 100
        asked = sum(price[colour] / (1 + sum(price)) for price in self.prices.values())
        return self.view.bank[colour] + self.me.tokens[colour] - 0.5 * asked


def _worth(view: View, me: Player, card: int) -> float:
    """Returns what a card is worth to the player, counting its points, its bonus and the nobles."""
    gem, points = ALL_CARDS[card].bonus, ALL_CARDS[card].points
    worth = 0.0
    if view.rules.needs_bonuses:
        worth += 1 + 0.3 * max(0, BONUS_GOAL - me.bonuses[gem])
    if view.rules.needs_points and me.points < view.rules.target:
        worth += points + max(0.2, 1.2 - 0.07 * len(me.cards))
        for noble in view.nobles:
            short = lacking(NOBLES[noble].needs, me.bonuses)
            if short[gem]:
                worth += NOBLES[noble].points / sum(short) ** 1.3
    return worth


def _turns_away(price: Tokens, held: Tokens, bank: Tokens) -> float:
    """Estimates how many turns of taking gems it needs to pay a price."""
    missing = lacking(price, held)
    short = sum(missing) - held[GOLD]
    if short <= 0:
        return 0
    unobtainable = sum(max(0, missing[gem] - bank[gem]) for gem in GEMS) - held[GOLD]
    if sum(price) > TOKEN_LIMIT:
        return OUT_OF_REACH
    turns = max(short / 3, max(missing) - held[GOLD]) + 0.15 * short + 2 * max(0, unobtainable)
    return min(OUT_OF_REACH, turns)
