"""A game that starts from a position. Each move that draws a card is told which card came."""

from collections.abc import Sequence

from splendor.messages import InvalidValue, Message
from splendor.records.from_position.setup import Setup, check
from splendor.records.from_position.stand_ins import StandIns, stand_ins_for, unseen_cards
from splendor.rules import turn
from splendor.rules.deal import NO_DEAL
from splendor.rules.errors import IllegalMove
from splendor.rules.facts import card_drawn
from splendor.rules.game import Game
from splendor.rules.moves import Buy, Move, Reserve, ReserveBlind
from splendor.rules.pieces import CARDS, DECKS, Deck
from splendor.rules.position import face_up, replaced
from splendor.rules.refusal import checked
from splendor.rules.state import State, View, with_on_top

NO_CARD = 0
"""Stands for the card of a refill that did not come, because its deck was empty."""

Step = tuple[Move, int | None]
"""A move with the card that it drew: `NO_CARD` for an empty deck, None if no card is named."""


class PositionGame(Game):
    """The moves are played on positions that hold only what is known (see `Setup.position`).

    `state`, `steps` and `view` promise whole positions, so they are filled up with stand-ins.
    """

    def __init__(self, setup: Setup, names: Sequence[str]) -> None:
        """Raises `ValueError` if the position is impossible."""
        check(setup, names)
        self.setup, self._known = setup, [setup.position()]
        self._stand_ins = stand_ins_for(self._known[0], names)
        self._begin(setup.rules, names, NO_DEAL, self._stand_ins.fill(self._known[0]))

    @property
    def known(self) -> State:
        """Returns what is known of the current position."""
        return self._known[-1]._replace(step=self.state.step)

    def known_view(self, seat: int | None, step: int | None = None) -> View:
        view = super().known_view(seat, step)
        if seat is None:
            return view
        hand = self._known[-1 if step is None else step].players[seat].reserved
        me = view.players[seat]._replace(reserved=hand)
        return view._replace(players=replaced(view.players, seat, me))

    def play(self, move: Move | str) -> Move:
        """Plays a step as if the stand-ins were real. A card that it draws or buys becomes real."""
        move = checked(self.state, move)
        drawn = card_drawn(turn.play(self.state, move)[1])
        self.name_bought_reserve(move)
        return self.play_drawing(move, drawn or NO_CARD)

    def play_drawing(self, move: Move, card: int | None) -> Move:
        """Plays a step that drew this card. Only a blind reserve's card may be left unnamed."""
        known = self.known
        move = checked(known, move)
        if deck := deck_drawn_from(known, move):
            cards = self._deck_before(move, deck, card)
            known = known._replace(decks=replaced(known.decks, deck.row, cards))
        elif card:
            raise IllegalMove(Message("position.no_draw"))
        after, facts = turn.play(known, move)
        self._use(self._stand_ins_after(after, deck))
        self._known.append(after)
        self._append(move, self._stand_ins.fill(after), facts)
        return move

    def _deck_before(self, move: Move, deck: Deck, card: int | None) -> tuple[int, ...]:
        """Returns the deck as it must have been for the move to draw this card."""
        cards, guessed = self.known.decks[deck.row], self.state.decks[deck.row]
        if card:
            if card not in cards:
                raise IllegalMove(Message("position.not_in_deck", card=card, level=deck.level))
            return with_on_top(self.known, card).decks[deck.row]
        if isinstance(move, ReserveBlind):
            if card == NO_CARD:
                raise IllegalMove(Message("position.deck_not_empty", level=deck.level))
            return -deck.id, *cards
        if card is None and guessed:
            raise IllegalMove(Message("position.draw_needed", example=min(guessed)))
        return ()

    def _stand_ins_after(self, after: State, deck: Deck | None) -> StandIns:
        """Refuses a draw after which no cards are left that the unknown ones could be."""
        if deck is None:
            return self._stand_ins
        try:
            return stand_ins_for(after, self.names, self._stand_ins)
        except InvalidValue as error:
            if None in after.market[deck.row]:
                raise IllegalMove(Message("position.deck_not_empty", level=deck.level)) from None
            if not self.state.decks[deck.row]:
                raise IllegalMove(Message("rules.deck_empty", deck=deck.id)) from None
            raise IllegalMove(error.message) from None

    def _use(self, stand_ins: StandIns) -> None:
        """The same stand-ins serve the whole game, so that its decks only ever shrink."""
        if stand_ins != self._stand_ins:
            self._stand_ins = stand_ins
            self._states = [stand_ins.fill(known) for known in self._known]

    def undo(self) -> Move | None:
        move = super().undo()
        del self._known[self.step_count + 1 :]
        return move

    def name_reserve(self, seat: int, nth: int, card: int) -> None:
        """Names a seat's `nth` unknown reserve, counted from 0, back where it was reserved."""
        setup, steps = self.setup, steps_with_draws(self)
        player = setup.players[seat]
        in_hand = [place for place, held in enumerate(player.reserved) if held < 0]
        if nth < len(in_hand):
            player = player._replace(reserved=replaced(player.reserved, in_hand[nth], card))
            setup = setup._replace(players=replaced(setup.players, seat, player))
        else:
            unnamed = [
                at
                for at, (move, drawn) in enumerate(steps)
                if isinstance(move, ReserveBlind) and not drawn and self._known[at].mover == seat
            ]
            at = unnamed[nth - len(in_hand)]
            steps[at] = steps[at][0], card
        self.replay(setup, steps)

    def name_bought_reserve(self, move: Move) -> None:
        """If the move buys a card that has not come up, takes it for an unknown reserve."""
        if not isinstance(move, Buy) or move.card not in unseen_cards(self.known):
            return
        seat = self.state.mover
        unknown = [card for card in self.known.player.reserved if card < 0]
        if move.card in (stand_ins := self._stand_ins.reserved[seat][: len(unknown)]):
            self.name_reserve(seat, stand_ins.index(move.card), move.card)
        elif -CARDS[move.card].deck in unknown:
            self.name_reserve(seat, unknown.index(-CARDS[move.card].deck), move.card)

    def replay(self, setup: Setup, steps: Sequence[Step]) -> None:
        """Replaces the position and the moves, and keeps the rest. A refusal changes nothing."""
        new = PositionGame(setup, self.names)
        for move, card in steps:
            try:
                new.play_drawing(move, card)
            except IllegalMove as error:
                number, player = new.state.turn + 1, self.names[new.state.mover]
                raise IllegalMove(
                    Message("position.later_turn", turn=number, player=player, cause=error.message)
                ) from None
        new.headers, new.assisted = self.headers, self.assisted
        new.bots, new.handovers = self.bots, self.handovers
        if self.termination and not new.over:
            new.terminate(self.termination)
        self.become(new)


def deck_drawn_from(position: State, move: Move) -> Deck | None:
    """Returns the deck from which a legal move draws, unless that deck is known to be empty."""
    if isinstance(move, ReserveBlind):
        return DECKS[move.deck]
    if isinstance(move, Buy | Reserve) and move.card in face_up(position):
        deck = DECKS[CARDS[move.card].deck]
        return deck if position.decks[deck.row] else None
    return None


def steps_with_draws(game: Game) -> list[Step]:
    """Returns the steps as a record states them. `NO_CARD` marks only the first gap in a row."""
    steps: list[Step] = []
    for at, (before, move, _) in enumerate(game.steps()):
        card = card_drawn(game.facts(at)) or 0
        is_refill_due = any(move.named_card in row and None not in row for row in before.market)
        steps.append((move, card if card > 0 else NO_CARD if is_refill_due else None))
    return steps
