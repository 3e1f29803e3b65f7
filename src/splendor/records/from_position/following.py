"""Follows a real table, where the player names each card that comes up and may correct it."""

from collections.abc import Callable
from dataclasses import replace

from splendor.messages import Message
from splendor.records.from_position.game import PositionGame, deck_drawn_from, steps_with_draws
from splendor.records.from_position.setup import Setup
from splendor.records.from_position.stand_ins import unseen_cards
from splendor.rules.errors import IllegalMove
from splendor.rules.game import Step
from splendor.rules.moves import Buy, ChooseNoble, Move, Reserve
from splendor.rules.pieces import CARDS, NOBLES, deck_of


def possible_cards(game: PositionGame, level: int) -> list[int]:
    """Returns the cards of a level that have not come up."""
    return [card for card in unseen_cards(game.known) if CARDS[card].level == level]


def level_to_name(game: PositionGame, move: Move) -> int | None:
    """Returns the deck from which a legal move may draw a card that must be named, if any."""
    deck = deck_drawn_from(game.known if deck_size_is_unknown(game) else game.state, move)
    return deck.level if deck else None


def deck_size_is_unknown(game: PositionGame) -> bool:
    """Says whether cards of unknown levels were bought before the position."""
    return any(any(player.bonuses) for player in game.setup.players)


def correct_card(game: PositionGame, wrong: int, right: int) -> None:
    """Replaces a card from when it came up. If both were entered, they change places."""
    if not {wrong, right} <= CARDS.keys() or CARDS[wrong].level != CARDS[right].level:
        raise IllegalMove(Message("position.correction_level"))
    swap, setup = _swapping(wrong, right), game.setup
    setup = setup._replace(
        market=tuple(tuple(card and swap(card) for card in row) for row in setup.market),
        players=tuple(p._replace(reserved=tuple(map(swap, p.reserved))) for p in setup.players),
    )

    def corrected(step: Step) -> Step:
        move, mark, drawn = step
        if isinstance(move, Buy | Reserve):
            move = replace(move, card=swap(move.card))
        return Step(move, mark, drawn and swap(drawn))

    _replay(game, setup, corrected)


def correct_noble(game: PositionGame, wrong: int, right: int) -> None:
    if not {wrong, right} <= NOBLES.keys():
        raise IllegalMove(Message("position.correction_noble"))
    swap, setup = _swapping(wrong, right), game.setup
    setup = setup._replace(
        nobles=tuple(map(swap, setup.nobles)),
        players=tuple(p._replace(nobles=tuple(map(swap, p.nobles))) for p in setup.players),
    )

    def corrected(step: Step) -> Step:
        move = step.move
        return (
            step._replace(move=ChooseNoble(swap(move.noble)))
            if isinstance(move, ChooseNoble)
            else step
        )

    _replay(game, setup, corrected)


def _replay(game: PositionGame, setup: Setup, corrected: Callable[[Step], Step]) -> None:
    """Plays the game again from a corrected position, and corrects its variations too."""
    steps = (corrected(Step(move, drawn=card)) for move, card in steps_with_draws(game))
    game.replay(setup, [(step.move, step.drawn) for step in steps])
    game.rewrite_variations(lambda turn: turn._replace(steps=tuple(map(corrected, turn.steps))))


def _swapping(this: int, that: int) -> Callable[[int], int]:
    return lambda id: {this: that, that: this}.get(id, id)


def deal_unknown_reserves(game: PositionGame) -> None:
    """Makes each unknown reserve the next card of its shuffled deck, so that play can go on."""
    for seat, player in enumerate(game.known.players):
        for place, card in enumerate(player.reserved):
            if card < 0:
                deck = game.state.decks[deck_of(card).row]
                stand_in = game.state.players[seat].reserved[place]
                game.name_reserve(seat, 0, deck[0] if deck else stand_in)
