"""Why one move is better than another, in a player's words."""

from collections.abc import Sequence, Set

from splendor.analysis.explanations.deeds import advice_from
from splendor.analysis.explanations.differences import Difference, difference
from splendor.analysis.explanations.visible_cards import VisibleCards
from splendor.analysis.explanations.voice import Voice
from splendor.rules.moves import Move
from splendor.rules.pieces import NOBLES
from splendor.rules.state import View
from splendor.rules.words import PLURAL, counted, describe, number

SMALL_EDGE = 0.10


def advice_for(
    view: View,
    better: Sequence[Move],
    played: Sequence[Move],
    loss: float,
    ids: bool = False,
    unknown: Set[int] = frozenset(),
    voice: Voice | None = None,
) -> str:
    """For a faulted move, from both lines. It needs no engine. `ids` names cards by number."""
    unclear = "the edge is small" if loss < SMALL_EDGE else "the gain lies further ahead"
    found = difference(view, better, played)
    visible = VisibleCards(view, ids, voice, unknown)
    why = worded(visible, found, better[0], "the move played")
    reason = why or f"nothing clear differs in the next turns, and {unclear}"
    return f"Better was to {advice_from(visible, better[0]).deed}: {reason}."


def worded(visible: VisibleCards, found: Difference | None, move: Move, other: str) -> str:
    """`other` is what to call the worse move."""
    return _Wording(visible, found, move, other).sentence() if found else ""


def when(visible: VisibleCards, turn: int) -> str:
    """For one of the mover's turns."""
    ahead = turn // len(visible.view.players)
    return ("now", "next turn")[ahead] if ahead < 2 else f"in {number(ahead)} turns"


class _Wording:
    """What lies beyond this turn is only expected, so it "should" happen.

    A player "would probably" do something, because that they "should" reads as advice.
    """

    def __init__(self, visible: VisibleCards, found: Difference, move: Move, other: str) -> None:
        self._visible, self._found, self._move = visible, found, move
        self._other, self._after, self._when = other, f"after {other}", when(visible, found.turn)

    def sentence(self) -> str:
        kind, turn, piece, other, count, gem, ends_now = self._found
        seat = other.seat if other else self._visible.view.mover
        after, rival, card = self._after, self._visible.who(seat), self._card(piece, seat)
        match kind:
            case "win" if not turn:
                return "it wins the game" if ends_now else "it should win the game"
            case "win":
                return f"it should win the game {self._when}, with {card}"
            case "threat":
                target = self._visible.view.rules.target
                reaches = f"{rival} would probably reach {target} points with {card}"
                return f"{after}, {reaches}; this stops that"
            case "noble" if piece:
                noble = f"the noble who asks for {describe(NOBLES[piece].needs)}"
                return f"{self._gets('bring', noble)}{self._otherwise()}"
            case "contested" if other:
                verb = "reserve" if other.is_reserve else "buy"
                return f"{after}, {rival} would probably {verb} {card}; this {self._takes_first()}"
            case "pile" if gem is not None:
                lacks = rival.does("lack", "lacks")
                return f"it leaves no {PLURAL[gem]} in the bank, and {lacks} them for {card}"
            case "tempo" if gem is not None:
                return (
                    f"{self._gets('buy', card)}; {after}, the bank has no {PLURAL[gem]} left for it"
                )
            case "return":
                return f"{after}, {counted(count, 'token')} must go back {self._when}"
            case "haste":
                return f"{card} can wait, as it should still be there {self._when}"
            case "delay":
                return f"{after}, {rival} would probably buy {card}; after this one, not as soon"
            case "plan" if other:
                instead = self._visible.name(other.piece)
                return f"{self._gets('buy', card)}, where {self._other} goes for {instead}"
        return f"{self._gets('buy', card)}{self._otherwise()}"

    def _card(self, card: int | None, seat: int) -> str:
        if card is None or self._found.kind == "noble":
            return ""
        is_named_already = card == getattr(self._move, "card", None)
        is_about_rival = self._found.kind in ("threat", "contested", "pile", "delay")
        subject = seat if is_about_rival else None
        return "that card" if is_named_already else self._visible.name(card, subject)

    def _gets(self, verb: str, piece: str) -> str:
        later = {"buy": "should lead to buying", "bring": "should bring"}[verb]
        does = later if self._found.turn else f"{verb}s"
        return f"it {does} {piece} {self._when}"

    def _takes_first(self) -> str:
        return f"should take it first, {self._when}" if self._found.turn else "takes it first"

    def _otherwise(self) -> str:
        view, other = self._visible.view, self._found.other
        if other is None:
            return f"; {self._after}, it does not come by then" if self._found.turn else ""
        if other.seat != view.mover:
            return f"; {self._after}, it should go to {self._visible.who(other.seat)}"
        later = (other.turn - self._found.turn) // len(view.players)
        return f", {'a turn' if later == 1 else f'{number(later)} turns'} sooner than {self._after}"
