"""Follows a real table, where the player names each card that comes up and may correct it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from splendor.messages import Message
from splendor.records.from_position.draws import as_drawn, cards_in, steps_with_draws
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.setup import Setup, unknown_bonuses
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.strongholds import MoveStronghold
from splendor.rules.game import Step
from splendor.rules.moves import Buy, ChooseNoble, Move
from splendor.rules.pieces import ALL_CARDS, BASE_DECKS, CITIES, DECKS, NOBLES, Deck, deck_of
from splendor.rules.position import Player


def possible_cards(game: PositionGame, deck: int) -> list[int]:
    """Returns the cards of a deck, given by its id, that have not come up."""
    return [card for card in game.unseen_cards() if card in DECKS[deck].cards]


def decks_to_name(game: PositionGame, move: Move) -> list[Deck]:
    """Returns the deck of each card that a legal move may draw, and that is to be named.

    A refill may draw from up to three decks. Trading post 4 draws two cards from one deck.
    """
    decks: list[Deck] = []
    for deck in game.decks_drawn_from(move):
        if deck_size_is_unknown(game, deck) or decks.count(deck) < len(game.state.decks[deck.row]):
            decks.append(deck)
    return decks


def deck_size_is_unknown(game: PositionGame, deck: Deck) -> bool:
    """Says whether cards that may be of this deck were bought unseen before the position."""
    return deck in BASE_DECKS and any(any(unknown_bonuses(p)) for p in game.setup.players)


def correct_card(game: PositionGame, wrong: int, right: int) -> None:
    """Replaces a card from when it came up. If both were entered, they change places."""
    if not {wrong, right} <= ALL_CARDS.keys() or deck_of(wrong).level != deck_of(right).level:
        raise IllegalMove(Message("position.correction_level"))
    if deck_of(wrong) != deck_of(right):
        raise IllegalMove(Message("position.correction_deck"))
    swap, setup = _swapping(wrong, right), game.setup

    def swapped(cards: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(map(swap, cards))

    def corrected_player(player: Player) -> Player:
        copies = tuple(sorted((swap(card), gem) for card, gem in player.copies))
        cards, reserved = swapped(player.cards), swapped(player.reserved)
        return player._replace(cards=cards, reserved=reserved, copies=copies)

    setup = setup._replace(
        market=tuple(tuple(card and swap(card) for card in row) for row in setup.market),
        players=tuple(map(corrected_player, setup.players)),
        strongholds=tuple(sorted(s._replace(card=swap(s.card)) for s in setup.strongholds)),
        boxed=swapped(setup.boxed),
        midturn=setup.midturn and setup.midturn._replace(offered=swapped(setup.midturn.offered)),
    )

    def corrected(step: Step) -> Step:
        move: Any = step.move
        if hasattr(move, "card"):
            move = replace(move, card=swap(move.card))
        if isinstance(move, Buy):
            move = replace(move, discard=tuple(sorted(swapped(move.discard))))
        if isinstance(move, MoveStronghold):
            move = replace(move, source=swap(move.source))
        return Step(move, step.mark, as_drawn(swapped(cards_in(step.drawn))))

    _replay(game, setup, corrected)


def correct_city(game: PositionGame, wrong: int, right: int) -> None:
    if not {wrong, right} <= CITIES.keys():
        raise IllegalMove(Message("position.correction_city"))
    cities = tuple(map(_swapping(wrong, right), game.setup.cities))
    _replay(game, game.setup._replace(cities=cities), lambda step: step)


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
    game.name_offered_cards()
    for seat, player in enumerate(game.known.players):
        for place, card in enumerate(player.reserved):
            if card < 0:
                deck = game.state.decks[deck_of(card).row]
                stand_in = game.state.players[seat].reserved[place]
                game.name_reserve(seat, 0, deck[0] if deck else stand_in)
