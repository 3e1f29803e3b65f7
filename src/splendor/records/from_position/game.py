"""A game that starts from a position. Each move that draws cards is told which ones came."""

from collections.abc import Sequence
from contextlib import suppress

from splendor.messages import InvalidValue, Message
from splendor.records.from_position.checks import check
from splendor.records.from_position.draws import (
    NO_CARD,
    Step,
    as_drawn,
    cards_drawn,
    cards_in,
    stated,
    steps_with_draws,
)
from splendor.records.from_position.setup import UNKNOWN, Setup, impossible, unknown_bonuses
from splendor.records.from_position.stand_ins import StandIns, stand_ins_for, unseen_cards
from splendor.rules import turn
from splendor.rules.deal import NO_DEAL
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.posts import TWO_CARDS, Keep
from splendor.rules.facts import Bought, Drew, Fact, Kept, Reserved
from splendor.rules.game import Drawn, Game
from splendor.rules.moves import Buy, Move, ReserveBlind
from splendor.rules.pieces import ALL_CARDS, BASE_DECKS, CARDS, DECKS, Deck
from splendor.rules.position import replaced
from splendor.rules.refusal import checked
from splendor.rules.state import State, View

Decks = tuple[tuple[int, ...], ...]


class PositionGame(Game):
    """The moves are played on positions that hold only what is known (see `Setup.position`).

    `state`, `steps` and `view` promise whole positions, so they are filled up with stand-ins.
    """

    def __init__(self, setup: Setup, names: Sequence[str]) -> None:
        """Raises `ValueError` if the position is impossible."""
        check(setup, names)
        self.setup, self._known = setup, [setup.position()]
        self._stand_ins = stand_ins_for(self._known[0], setup.boxed, names)
        self._begin(setup.rules, names, NO_DEAL, self._stand_ins.fill(self._known[0]))
        if setup.midturn and not setup.midturn.is_possible(self.state):
            raise impossible("position.step", player=names[setup.mover], step=setup.midturn.step)

    @property
    def known(self) -> State:
        """Returns what is known of the current position."""
        return self._known[-1]._replace(step=self.state.step)

    def unseen_cards(self) -> list[int]:
        """Returns the cards that have not come up."""
        return unseen_cards(self.known, self._boxed())

    def _boxed(self, *latest: Fact) -> list[int]:
        if "orient" not in self.rules.expansions:
            return []
        facts = [*(fact for facts in self._facts for fact in facts), *latest]
        purchases = (fact for fact in facts if isinstance(fact, Bought))
        return [*self.setup.boxed, *(card for each in purchases for card in each.discarded)]

    def known_view(self, seat: int | None, step: int | None = None) -> View:
        view = super().known_view(seat, step)
        if seat is None:
            return view
        known = self._known[-1 if step is None else step]
        me = view.players[seat]._replace(reserved=known.players[seat].reserved)
        offered = known.offered if seat == known.mover else view.offered
        return view._replace(players=replaced(view.players, seat, me), offered=offered)

    def play(self, move: Move | str) -> Move:
        """Plays a step as if the stand-ins were real. A card that it draws or buys becomes real."""
        move, drawn = drawing_from(self.state, checked(self.state, move))
        self.name_bought_reserve(move)
        return self.play_drawing(move, drawn or NO_CARD)

    def play_drawing(self, move: Move, drawn: Drawn) -> Move:
        """Plays a step that drew these cards. Only those of a blind reserve may be left unnamed.

        If the step gives up bought cards that were unknown, they become known.
        """
        if (named := self.with_price_named(move)) is not self:
            move = named.play_drawing(move, drawn)
            self.become(named)
            return move
        before = self._playable()
        move = checked(before, move)
        after, facts = turn.play(before, move)
        due = [DECKS[fact.deck] for fact in facts if isinstance(fact, Drew)]
        cards = cards_in(drawn)
        if any(cards) and not due:
            is_early = "refill" in after.pending
            raise IllegalMove(Message("position.draw_later" if is_early else "position.no_draw"))
        if not due:
            self._enter_known(move, after, facts, [])
            return move
        if isinstance(move, ReserveBlind):
            *likely, last = self._decks_for_reserve(due[0], cards)
        else:
            likely, last = [], self._decks_for_refill(due, cards)
        for decks in likely:
            with suppress(IllegalMove):
                self._enter_known(move, *turn.play(before._replace(decks=decks), move), due)
                return move
        self._enter_known(move, *turn.play(before._replace(decks=last), move), due)
        return move

    def decks_drawn_from(self, move: Move) -> list[Deck]:
        """Returns the deck of each card that a legal move draws, unless it is known to be empty."""
        facts = turn.play(self._playable(), move)[1]
        return [DECKS[fact.deck] for fact in facts if isinstance(fact, Drew)]

    def _playable(self) -> State:
        """Returns the known position with stand-ins for the bought cards, whose gems rules read."""
        known = self.known
        players = zip(known.players, self.state.players)
        return known._replace(players=tuple(p._replace(cards=whole.cards) for p, whole in players))

    def _decks_for_refill(self, due: list[Deck], cards: Sequence[int]) -> Decks:
        """Returns the decks as they must have been for the gaps to be filled with these cards."""
        decks, spare = self.known.decks, [card for card in cards if card]
        for deck in due:
            if card := next((card for card in spare if card in decks[deck.row]), None):
                spare.remove(card)
            decks = replaced(decks, deck.row, _on_top([card], decks[deck.row]) if card else ())
        unnamed = [deck for deck in due if not decks[deck.row]]
        if spare:
            raise _not_in(unnamed[0], spare[0]) if unnamed else _too_many(due)
        for deck in unnamed:
            if NO_CARD not in cards and (guessed := self.state.decks[deck.row]):
                raise IllegalMove(Message("position.draw_needed", example=min(guessed)))
        return decks

    def _decks_for_reserve(self, deck: Deck, cards: Sequence[int]) -> list[Decks]:
        """Returns how the decks may have been for a blind reserve, the likeliest way first.

        A player who may look at two cards finds only one if it is the deck's last.
        """
        decks, named = self.known.decks, [card for card in cards if card]
        count = 2 if TWO_CARDS in self.known.player.posts else 1
        if cards and not named:
            raise _not_empty(deck)
        if len(cards) > count:
            raise _too_many([deck] * count)
        for place, card in enumerate(named):
            if card not in decks[deck.row] or card in named[:place]:
                raise _not_in(deck, card)
        top = named + [-deck.id] * (count - len(named))
        ways = [] if NO_CARD in cards else [_on_top(top, decks[deck.row])]
        ways += [(top[0],)] if count > max(1, len(named)) else []
        return [replaced(decks, deck.row, way) for way in ways]

    def _enter_known(
        self, move: Move, after: State, facts: tuple[Fact, ...], due: list[Deck]
    ) -> None:
        """Appends a step, whose position still has stand-ins for the bought cards."""
        players = []
        for player, was in zip(after.players, self.known.players):
            count = was.cards.count(UNKNOWN)
            players.append(player._replace(cards=(UNKNOWN,) * count + player.cards[count:]))
        after = after._replace(players=tuple(players))
        if isinstance(move, Keep):  # The deck already lists any unseen card that went under it.
            decks = (tuple(card for card in deck if card > 0) for deck in after.decks)
            after = after._replace(decks=tuple(decks))
        if due or isinstance(move, Keep):
            self._use(self._stand_ins_after(after, facts, due))
        self._known.append(after)
        self._append(move, self._stand_ins.fill(after), facts)

    def _stand_ins_after(self, after: State, facts: tuple[Fact, ...], due: list[Deck]) -> StandIns:
        """Refuses a draw after which no cards are left that the unknown ones could be."""
        try:
            return stand_ins_for(after, self._boxed(*facts), self.names, self._stand_ins)
        except InvalidValue as error:
            for deck in due:
                guessed = self.state.decks[deck.row]
                has_gap = None in after.market[deck.row]
                if guessed and has_gap:
                    raise _not_empty(deck) from None
                if not guessed and not has_gap:
                    raise _empty(deck) from None
            raise IllegalMove(error.message) from None

    def _use(self, stand_ins: StandIns) -> None:
        """The same stand-ins serve the whole game, so that its decks only ever shrink."""
        if stand_ins != self._stand_ins:
            self._stand_ins = stand_ins
            self._fill_states()

    def _fill_states(self) -> None:
        self._states = [self._stand_ins.fill(known) for known in self._known]
        # Whether a purchase gives up the usual cards depends on which cards the buyer has.
        for at, (move, facts) in enumerate(zip(self._moves, self._facts)):
            if isinstance(move, Buy) and "orient" in self.rules.expansions:
                in_full, _ = stated(self._states[at], move, facts, [])
                self._moves[at] = in_full.canonical(self._states[at])

    def undo(self) -> Move | None:
        move = super().undo()
        del self._known[self.step_count + 1 :]
        return move

    def with_price_named(self, move: Move) -> "PositionGame":
        """Returns this game, or a copy that knows the bought cards which the move gives up.

        A card that has not come up is taken for one of the buyer's unknown cards of its gem.
        """
        if not isinstance(move, Buy) or move.card not in ALL_CARDS or self.over:
            return self
        if ALL_CARDS[move.card].discard is None:
            return self
        game = self
        for card in move.in_full(self.state.player).discard:
            if card in CARDS and card in game.unseen_cards():
                gem = CARDS[card].bonuses.index(1)
                if unknown_bonuses(game.known.player)[gem]:
                    game = game._with_bought_card(self.state.mover, card)
        return game

    def _with_bought_card(self, seat: int, card: int) -> "PositionGame":
        def named(known: State) -> State:
            player = known.players[seat]
            cards = replaced(player.cards, player.cards.count(UNKNOWN) - 1, card)
            decks = tuple(tuple(other for other in deck if other != card) for deck in known.decks)
            players = replaced(known.players, seat, player._replace(cards=cards))
            return known._replace(players=players, decks=decks)

        game, listed = self.copy(), self.setup.players[seat]
        assert isinstance(game, PositionGame)
        listed = listed._replace(cards=(card, *listed.cards))
        game.setup = self.setup._replace(players=replaced(self.setup.players, seat, listed))
        game._known = [*map(named, self._known)]
        try:
            earlier = self._stand_ins.without(seat, card)
            game._stand_ins = stand_ins_for(game._known[-1], self._boxed(), self.names, earlier)
        except InvalidValue as error:
            raise IllegalMove(error.message) from None
        game._fill_states()
        game._enter(game._states[-1])
        return game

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
                for at, facts in enumerate(self._facts)
                if self._known[at].mover == seat
                and any(isinstance(fact, Reserved | Kept) and fact.card < 0 for fact in facts)
            ]
            if isinstance(steps[at := unnamed[nth - len(in_hand)]][0], Keep):
                steps[at], at = (Keep(card), None), at - 1
            steps[at] = steps[at][0], as_drawn([card, *cards_in(steps[at][1])])
        self.replay(setup, steps)

    def name_offered_cards(self) -> None:
        """If the mover is choosing between unseen cards, takes their stand-ins for real."""
        if self.known.offered != self.state.offered:
            *steps, (move, _) = steps_with_draws(self)
            self.replay(self.setup, [*steps, (move, self.state.offered)])

    def name_bought_reserve(self, move: Move) -> None:
        """If the move buys a card that has not come up, takes it for an unknown reserve."""
        if isinstance(move, Keep) and move.card in self.state.offered:
            self.name_offered_cards()
        if not isinstance(move, Buy) or move.card not in self.unseen_cards():
            return
        seat, deck = self.state.mover, ALL_CARDS[move.card].deck
        unknown = [card for card in self.known.player.reserved if card < 0]
        if move.card in (stand_ins := self._stand_ins.reserved[seat][: len(unknown)]):
            self.name_reserve(seat, stand_ins.index(move.card), move.card)
        elif -deck in unknown:
            self.name_reserve(seat, unknown.index(-deck), move.card)

    def replay(self, setup: Setup, steps: Sequence[Step]) -> None:
        """Replaces the position and the moves, and keeps the rest. A refusal changes nothing."""
        new = PositionGame(setup, self.names)
        for move, drawn in steps:
            try:
                new.play_drawing(move, drawn)
            except IllegalMove as error:
                number, player = new.state.turn + 1, self.names[new.state.mover]
                raise IllegalMove(
                    Message("position.later_turn", turn=number, player=player, cause=error.message)
                ) from None
        new.headers, new.assisted = self.headers, self.assisted
        new.bots, new.handovers = self.bots, self.handovers
        new.move_times = {at: s for at, s in self.move_times.items() if at < new.step_count}
        if self.termination and not new.over:
            new.terminate(self.termination)
        self.become(new)


def drawing_from(state: State, move: Move) -> Step:
    """Returns a legal move with the cards that it draws from the decks of this whole state."""
    facts = turn.play(state, move)[1]
    return stated(state, move, facts, cards_drawn(facts))


def _on_top(cards: Sequence[int], deck: tuple[int, ...]) -> tuple[int, ...]:
    return *cards, *(other for other in deck if other not in cards)


def _not_in(deck: Deck, card: int) -> IllegalMove:
    code = "position.not_in_deck" if deck in BASE_DECKS else "position.not_in_orient_deck"
    return IllegalMove(Message(code, card=card, level=deck.level))


def _empty(deck: Deck) -> IllegalMove:
    if deck in BASE_DECKS:
        return IllegalMove(Message("rules.deck_empty", deck=deck.id))
    return IllegalMove(Message("rules.orient_deck_empty", level=deck.level))


def _not_empty(deck: Deck) -> IllegalMove:
    code = "position.deck_not_empty" if deck in BASE_DECKS else "position.orient_deck_not_empty"
    return IllegalMove(Message(code, level=deck.level))


def _too_many(due: list[Deck]) -> IllegalMove:
    return IllegalMove(Message("position.too_many_draws", count=len(due)))
