"""The two bots that do not search: `random` and `novice`."""

from random import Random

from splendor.rules.expansions import orient
from splendor.rules.expansions.cities import cards_lacking, nearest_city
from splendor.rules.expansions.orient import Copy, TakeFree
from splendor.rules.expansions.posts import POINTS_FOR_POSTS, POSTS, Keep, TakeGem, TakePost
from splendor.rules.expansions.strongholds import (
    MoveStronghold,
    PlaceStronghold,
    RemoveStronghold,
)
from splendor.rules.moves import Box, Buy, Move, Reserve, Return, Take
from splendor.rules.payments import all_gold
from splendor.rules.pieces import (
    ALL_CARDS,
    CITIES,
    GEMS,
    GOLD,
    NOBLES,
    ONE,
    Tokens,
    lacking,
    minus,
    plus,
    tokens_of,
)
from splendor.rules.position import Player, for_sale, open_cards
from splendor.rules.state import View
from splendor.rules.variant import BONUS_GOAL, HAND_LIMIT, TOKEN_LIMIT

OUT_OF_REACH = 12.0
"""A card that the tokens in play cannot pay for counts as this many turns away."""
MISTAKE_RATE = 0.1
"""On this share of the turns that score no points, `novice` tries to make a mistake."""
HIGH_POINTS = 3
"""Reserving a card with this many points or more, too early, is one of its mistakes."""
GOLD_CARD_WORTH, POST_WORTH, CITY_CARD_WORTH = 0.4, 1.0, 1.5
"""These are in points: a gold card, a trading post, and each card that the nearest city lacks."""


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
        cards = [*for_sale(view), *view.offered]
        self.worth = {card: _worth(view, self.me, card) for card in cards}
        self.prices = {card: self.me.price(card) for card in cards}
        self.card_gold = all_gold(self.me) - self.me.tokens[GOLD]
        self.needs_other_cards = {
            card
            for card in cards
            if ALL_CARDS[card].discard is not None or not orient.may_gain(self.me, card)
        }

    def score(self, move: Move) -> float:
        held, bank = self.me.tokens, self.view.bank
        match move:
            case Buy(card) if ALL_CARDS[card].discard is not None:
                gain = self._gain_by_discarding(card, move.in_full(self.me).discard)
                return 100 + gain if gain > 0 else -3
            case Buy(card, None, ()):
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
            case TakeGem(colour):
                return self._prospects(plus(held, ONE[colour]), minus(bank, ONE[colour]))
            case TakePost(post):
                return post == POINTS_FOR_POSTS
            case Copy(gem):
                return _gem_worth(self.view, self.me, gem)
            case TakeFree(card):
                return self.worth[card]
            case Keep(card):
                return self._appeal(card, held, bank)
            case PlaceStronghold(card):
                return self._appeal(card, held, bank)
            case MoveStronghold(source, card):
                return self._appeal(card, held, bank) - self._appeal(source, held, bank)
            case RemoveStronghold():
                return 0.1
        return -2

    def _gain_by_discarding(self, card: int, discard: tuple[int, ...]) -> float:
        """Returns a `discard` card's worth, less that of the two cards which it costs."""
        gem = ALL_CARDS[card].discard
        assert gem is not None
        bonuses = minus(self.me.bonuses, tokens_of([gem] * len(discard)))
        poorer = self.me._replace(bonuses=bonuses)
        lost = sum(ALL_CARDS[each].points + _gem_worth(self.view, poorer, gem) for each in discard)
        return self.worth[card] - lost

    def _prospects(self, held: Tokens, bank: Tokens) -> float:
        """Scores a hand of tokens, mostly by the best card that it works toward."""
        appeals = sorted((self._appeal(card, held, bank) for card in self.worth), reverse=True)
        kept = min(sum(held), TOKEN_LIMIT)
        return sum(a * weight for a, weight in zip(appeals, (1, 0.3, 0.1))) + 0.02 * kept

    def _appeal(self, card: int, held: Tokens, bank: Tokens) -> float:
        if card in self.needs_other_cards:
            return 0
        if self.card_gold:
            held = (*held[:GOLD], held[GOLD] + self.card_gold)
        return self.worth[card] / (1 + _turns_away(self.prices[card], held, bank))

    def _spare_in_bank(self, colour: int) -> float:
        """Scores boxing a colour: gold is best, then a plentiful gem that few cards need."""
        if colour == GOLD:
            return 100
        asked = sum(price[colour] / (1 + sum(price)) for price in self.prices.values())
        return self.view.bank[colour] + self.me.tokens[colour] - 0.5 * asked


def _worth(view: View, me: Player, card: int) -> float:
    """Returns what a card is worth to the player, counting its points, its bonus and its effect."""
    face = ALL_CARDS[card]
    if face.effect == "gold":
        return GOLD_CARD_WORTH
    gems = [gem for gem in GEMS if me.bonuses[gem]] if face.bonus is None else [face.bonus]
    worth = max((_gem_worth(view, me, gem, face.points) for gem in gems), default=0)
    if face.effect == "double":
        worth += _discount_worth(me)
    if "free" in orient.steps_after(card):
        free = (other for other in open_cards(view) if ALL_CARDS[other].level == face.level - 1)
        worth += max((_worth(view, me, other) for other in free), default=0)
    return worth


def _gem_worth(view: View, me: Player, gem: int, points: int = 0) -> float:
    """Returns the worth of a card with this gem and these points, for all that it leads to."""
    worth = 0.0
    if view.rules.needs_bonuses:
        worth += 1 + 0.3 * max(0, BONUS_GOAL - me.bonuses[gem])
    if view.cities:
        city = nearest_city(view.cities, me)
        worth += points * (1 if me.points < CITIES[city].points else 0.3) + _discount_worth(me)
        if (short := cards_lacking(city, me))[gem]:
            worth += CITY_CARD_WORTH * (1 + 1 / sum(short))
    elif view.rules.lacks_points(me):
        worth += points + _discount_worth(me)
        for noble in view.nobles:
            worth += _share(NOBLES[noble].points, NOBLES[noble].needs, me, gem)
    if "posts" in view.rules.expansions:
        worth += sum(_share(POST_WORTH, needs, me, gem) for needs in POSTS.values())
    return worth


def _discount_worth(me: Player) -> float:
    """Returns the worth of one more bonus, which falls as the game goes on."""
    return max(0.2, 1.2 - 0.07 * len(me.cards))


def _share(prize: float, needs: Tokens, me: Player, gem: int) -> float:
    """Returns the part of a noble's or a post's worth that one more card of this gem earns."""
    short = lacking(needs, me.card_counts)
    return prize / sum(short) ** 1.3 if short[gem] else 0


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
