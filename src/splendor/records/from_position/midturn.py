"""Describes a position in which the mover has begun their turn and has more to decide."""

from typing import NamedTuple

from splendor.rules import turn
from splendor.rules.expansions import orient, posts, strongholds
from splendor.rules.payments import can_buy
from splendor.rules.pieces import ALL_CARDS
from splendor.rules.position import Pending, Step
from splendor.rules.state import State

PURCHASE_STEPS: tuple[Step, ...] = "copy", "free", "stronghold", "gem"


class Midturn(NamedTuple):
    step: Step
    is_conquest: bool = False
    """The step belongs to the purchase of a conquest, so no conquest follows it."""
    gaps: tuple[int, ...] = ()
    """The rows of these decks each have one empty place that is still to be refilled."""
    offered: tuple[int, ...] = ()
    pair: int | None = None

    @staticmethod
    def of(state: State) -> "Midturn | None":
        if state.step in (None, "action"):
            return None
        assert state.step
        may_conquer = "strongholds" in state.rules.expansions and state.step in PURCHASE_STEPS
        rows = zip(state.rules.decks, state.market, state.decks)
        gaps = tuple(deck.id for deck, row, cards in rows if None in row and cards)
        is_conquest = may_conquer and "conquest" not in state.pending
        return Midturn(state.step, is_conquest, gaps, state.offered, state.pair)

    def applied_to(self, state: State) -> State:
        """Returns the position at this step, with the rest of the turn still to come."""
        state = state._replace(step=self.step, offered=self.offered, pair=self.pair)
        if self.step not in (*PURCHASE_STEPS, "keep"):
            return state
        last: Step = "conquest" if self.is_conquest else "action"
        rest = turn.usually_after(last, state.rules.expansions)
        return state._replace(pending=(*self._rest_of_purchase(state), *rest))

    def _rest_of_purchase(self, state: State) -> tuple[Pending, ...]:
        if self.step == "keep" or self.pair is not None:
            return ()
        steps = (
            *_effects(state),
            *strongholds.steps_after_purchase(state.rules),
            *posts.steps_after_purchase(state.player),
        )
        place = PURCHASE_STEPS.index
        later = tuple(step for step in steps if place(step) > place(self.step))
        return (*later, "refill") if self.gaps or "free" in (self.step, *later) else later

    def is_possible(self, state: State) -> bool:
        """Says whether a turn can come to this step. The state must be whole, and at this step."""
        player, expansions = state.player, state.rules.expansions
        is_purchase = self.step in PURCHASE_STEPS and self.pair is None
        if (self.gaps or self.is_conquest) and not is_purchase:
            return False
        if self.is_conquest and "strongholds" not in expansions:
            return False
        match self.step:
            case "copy" | "free":
                fits = self.step in _effects(state)
            case "stronghold":
                fits = "strongholds" in expansions
            case "conquest":
                fits = any(can_buy(player, card) for card in strongholds.conquerable(state))
            case "gem":
                post = posts.GEM_AFTER_PURCHASE if is_purchase else posts.GEM_AFTER_PAIR
                fits = post in player.posts
            case "keep":
                decks = {ALL_CARDS[card].deck for card in self.offered}
                fits = posts.TWO_CARDS in player.posts and len(decks) == 1
            case "post":
                fits = "posts" in expansions
            case _:
                fits = True
        return fits and bool(turn.legal_moves(state))


def _effects(state: State) -> tuple[Step, ...]:
    """Returns the decisions that the mover's latest card asks for."""
    cards = state.player.cards
    return orient.steps_after(cards[-1]) if cards and cards[-1] in ALL_CARDS else ()
