"""Holds what can be seen of a game, from which it can go on."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from splendor.messages import InvalidValue, Message, Param
from splendor.records.from_position.midturn import Midturn
from splendor.rules.deal import SplitMix64, shuffled
from splendor.rules.expansions import posts
from splendor.rules.pieces import NOBLES, Tokens, minus
from splendor.rules.position import Market, Player, Stronghold
from splendor.rules.state import State
from splendor.rules.variant import Rules

LATEST_ROUND = 200
UNKNOWN = 0
"""Stands among a player's bought cards for a base card of which only the bonus is known."""


class Setup(NamedTuple):
    """A position with no decks. An unknown reserve is minus the id of its deck.

    A player's `cards` has all their Orient cards, and any of their base cards. Their `bonuses` and
    `points` count the other cards too.
    """

    rules: Rules
    turn: int
    bank: Tokens
    market: Market
    nobles: tuple[int, ...]
    players: tuple[Player, ...]
    cities: tuple[int, ...] = ()
    strongholds: tuple[Stronghold, ...] = ()
    boxed: tuple[int, ...] = ()
    """These cards were given up for the Orient's, and are out of the game."""
    midturn: Midturn | None = None

    @staticmethod
    def of(state: State) -> "Setup":
        """Describes a whole state. It lists the bought cards only in a game with expansions."""
        rules, players = state.rules, state.players
        return Setup(
            rules=rules,
            turn=state.turn,
            bank=state.bank,
            market=state.market,
            nobles=state.nobles,
            players=players if rules.expansions else tuple(p._replace(cards=()) for p in players),
            cities=state.cities,
            strongholds=state.strongholds,
            boxed=state.view(None).boxed,
            midturn=Midturn.of(state),
        )

    @property
    def mover(self) -> int:
        return self.turn % len(self.players)

    def named_cards(self) -> list[int]:
        held = [player.reserved + player.cards for player in self.players]
        places = *self.market, *held, self.boxed, self.midturn.offered if self.midturn else ()
        return [card for cards in places for card in cards if card and card > 0]

    def position(self) -> State:
        """Returns a state that holds only what is known.

        Each bought card that is not listed is `UNKNOWN`. A deck lists every card that may still
        come from it, so it may be longer than the real one. It is shuffled for moves that are not
        told what they draw.
        """
        # Any order would do. One that follows from the table gives the same game on every reading.
        below = SplitMix64(int.from_bytes(bytes(c or 0 for r in self.market for c in r))).below
        orders, named = [shuffled(d.cards, below) for d in self.rules.decks], self.named_cards()
        gaps = self.midturn.gaps if self.midturn else ()
        decks = tuple(
            tuple(card for card in order if card not in named)
            if row.count(None) <= gaps.count(deck.id)
            else ()
            for deck, row, order in zip(self.rules.decks, self.market, orders)
        )
        players = tuple(
            p._replace(cards=(UNKNOWN,) * sum(unknown_bonuses(p)) + p.cards) for p in self.players
        )
        state = State(self.rules, self.bank, self.market, decks, self.nobles, players, self.turn)
        state = state._replace(cities=self.cities, strongholds=self.strongholds)
        return self.midturn.applied_to(state) if self.midturn else state


def tokens_not_held(rules: Rules, players: Sequence[Player]) -> Tokens:
    """Returns the tokens that no player holds. They are in the bank, or in solo also in the box."""
    left = rules.bank(len(players))
    for player in players:
        left = minus(left, player.tokens)
    return left


def unknown_bonuses(player: Player) -> Tokens:
    """Returns how many cards of each gem the player has bought that are not known."""
    listed = (player.bonuses_of(card) for card in player.cards if card != UNKNOWN)
    return reduce(minus, listed, player.bonuses)


def points_on_cards(player: Player) -> int:
    nobles = sum(NOBLES[noble].points for noble in player.nobles)
    return player.points - nobles - posts.points_of(player.posts)


def impossible(code: str, /, **params: Param) -> InvalidValue:
    return InvalidValue(Message(code, **params))
