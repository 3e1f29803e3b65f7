"""How an explanation names players and cards. Only the reader is ever called "you"."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from splendor.messages import Message, Param, all_of
from splendor.rules import nouns
from splendor.rules.game import Game
from splendor.rules.handovers import player_of
from splendor.rules.moves import Move
from splendor.rules.pieces import ALL_CARDS, NOBLES
from splendor.rules.state import View


class Voice(NamedTuple):
    """Holds the players' names, and the seat of the reader if they are one of the players."""

    names: tuple[str, ...]
    reader: int | None = None


class Reader(NamedTuple):
    """The player who reads a review. Others may have played the same seat before or after them."""

    seat: int
    name: str


def voice_at(game: Game, step: int, reader: Reader | None = None) -> Voice:
    """Returns the voice for a move, with the names of those who had the seats at that step."""
    players = [player_of(game, seat, step) for seat in range(len(game.names))]
    seat = reader.seat if reader and players[reader.seat] == (reader.name, False) else None
    return Voice(tuple(name for name, _ in players), seat)


class Wording:
    """Names the players and pieces of one position for one reader."""

    def __init__(self, view: View, voice: Voice | None, ids: bool) -> None:
        self.view, self._voice, self._ids = view, voice, ids
        self._reader = voice.reader if voice else view.mover
        self._holders = {
            card: seat
            for seat, player in enumerate(view.players)
            for card in player.reserved
            if card > 0
        }
        hand = (card for card, seat in self._holders.items() if seat == view.mover)
        self.cards_in_sight = [*(card for row in view.market for card in row if card), *hand]
        """The cards that the mover could buy one day: those face up, and their own reserves."""

    def about(self, code: str, /, player: int, **params: Param) -> Message:
        """Returns a message about the player in a seat.

        For the reader it has a code of its own: `reason.free` becomes `reason.you.free`.
        """
        if player == self._reader:
            return Message("reason.you." + code.removeprefix("reason."), **params)
        if self._voice:
            return Message(code, player=self._voice.names[player], **params)
        is_duel = len(self.view.players) == 2
        opponent = Message("reason.the_opponent" if is_duel else "reason.an_opponent")
        return Message(code, player=opponent, **params)

    def card(self, card: int, subject: int | None = None) -> Message:
        """Returns a name that fits no other visible card.

        `subject` is the seat that the sentence has already named, whose reserves are "their" cards.
        """
        if self._ids:
            return Message("reason.card.number", card=card)
        name = self._short_name(card, subject)
        others = {c for c in (*self.cards_in_sight, *self._holders, *self.view.offered) if c > 0}
        if any(self._short_name(other, subject) == name for other in others - {card}):
            return Message(
                "reason.card.costing", card=name, cost=nouns.tokens(ALL_CARDS[card].cost)
            )
        return name

    def card_after(self, move: Move, card: int, subject: int | None = None) -> Message:
        """Names a card in a reason, which follows the move's description: it may be "that card"."""
        return Message("reason.card.that") if card == move.named_card else self.card(card, subject)

    def cards_given_up(self, cards: Iterable[int]) -> Param:
        """Names some of the mover's own cards, as in "two level 1 ruby cards"."""
        if self._ids:
            return all_of(map(self.card, cards))
        faces = Counter(map(_face, cards)).items()
        return all_of(Message("reason.card.owned", face=face, count=n) for face, n in faces)

    def post(self, post: int) -> dict[str, Param]:
        """Returns the parameters that name a trading post and say what it does."""
        return {"post": nouns.post(post), "power": Message(f"reason.power.{post}")}

    def noble(self, noble: int) -> Message:
        return Message("reason.noble_asking", needs=nouns.tokens(NOBLES[noble].needs))

    def _short_name(self, id: int, subject: int | None) -> Message:
        face, holder = _face(id), self._holders.get(id)
        if holder is None:
            return Message("reason.card.face_up", face=face)
        if holder == subject != self._reader:
            return Message("reason.card.their_reserve", face=face)
        return self.about("reason.card.reserve", player=holder, face=face)


def _face(id: int) -> Message:
    card = ALL_CARDS[id]
    if card.points:
        return Message("reason.face.points", points=card.points, gem=nouns.kind(card))
    return Message("reason.face.level", level=card.level, gem=nouns.kind(card))
