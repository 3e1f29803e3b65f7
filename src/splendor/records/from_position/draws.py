"""The cards that a step draws, which the record of a game from a position has to name."""

from collections.abc import Iterable
from dataclasses import replace

from splendor.rules.expansions.posts import TWO_CARDS
from splendor.rules.facts import Bought, Drew, Fact, Looked
from splendor.rules.game import Drawn, Game
from splendor.rules.moves import Buy, Move, ReserveBlind
from splendor.rules.pieces import ALL_CARDS
from splendor.rules.position import face_up
from splendor.rules.state import State

NO_CARD = 0
"""Stands for a card that did not come, because its deck was empty."""

Step = tuple[Move, Drawn]


def as_drawn(cards: Iterable[int]) -> Drawn:
    """Returns these cards in the form of `Step.drawn`."""
    listed = tuple(cards)
    return listed if len(listed) > 1 else next(iter(listed), None)


def cards_in(drawn: Drawn) -> tuple[int, ...]:
    return () if drawn is None else (drawn,) if isinstance(drawn, int) else drawn


def cards_drawn(facts: Iterable[Fact]) -> list[int]:
    """Returns the cards that left the decks, except those that nobody saw."""
    return [fact.card for fact in facts if isinstance(fact, Drew) and fact.card > 0]


def steps_with_draws(game: Game) -> list[Step]:
    """Returns the steps as a record states them. `NO_CARD` marks only the first gap in a row."""
    steps: list[Step] = []
    full_rows: list[bool] = []
    for at, (before, move, after) in enumerate(game.steps()):
        if not (at and "refill" in before.pending):
            gaps = 1 if "refill" in before.pending else 0
            full_rows = [row.count(None) <= gaps for row in before.market]
        facts = game.facts(at)
        cards = cards_drawn(facts)
        if _has_refilled(before, after):
            rows = zip(full_rows, after.market)
            cards += [NO_CARD for was_full, row in rows if was_full and None in row]
        steps.append(stated(before, move, facts, cards))
    return steps


def stated(before: State, move: Move, facts: tuple[Fact, ...], cards: list[int]) -> Step:
    """Returns a step in a form that means the same whatever the unknown cards are taken to be.

    It lists the cards that are the price of a purchase. It also says if a player who may look at
    two cards found only one.
    """
    for fact in facts:
        if isinstance(fact, Bought) and ALL_CARDS[fact.card].discard is not None:
            assert isinstance(move, Buy)
            move = replace(move, discard=fact.discarded)
    may_look = isinstance(move, ReserveBlind) and TWO_CARDS in before.player.posts
    if may_look and cards and not any(isinstance(fact, Looked) for fact in facts):
        cards = [*cards, NO_CARD]
    return move, as_drawn(cards)


def _has_refilled(before: State, after: State) -> bool:
    has_gap = "refill" in before.pending or set(face_up(before)) - set(face_up(after))
    return bool(has_gap) and "refill" not in after.pending
