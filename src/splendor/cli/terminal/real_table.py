"""Follows a game at a real table, by asking which card came up after each move."""

from copy import copy
from typing import TypeGuard

from splendor import Game
from splendor.cli.inputs import BadInput
from splendor.cli.terminal.screen import Screen
from splendor.records.from_position import following
from splendor.records.from_position.game import NO_CARD, PositionGame
from splendor.rules.moves import ReserveBlind
from splendor.rules.notation import card_named, face_text, noble_named, parse_move
from splendor.rules.pieces import ALL_CARDS
from splendor.rules.refusal import checked
from splendor.rules.spelling import plain_words

_WAYS_OUT = ("cancel", "undo", "quit", "exit", "q")


def is_real(game: Game) -> TypeGuard[PositionGame]:
    """Says whether the game follows a real table: it starts from a position and has no bot."""
    return isinstance(game, PositionGame) and not game.bots


def after_move(game: PositionGame, typed: str, screen: Screen) -> Game:
    game = copy(game)
    move = parse_move(typed, game.known_view(game.to_move))
    game.name_bought_reserve(move)
    move = checked(game.known_view(game.to_move), move)
    if not (level := following.level_to_name(game, move)):
        game.play_drawing(move, NO_CARD)
        return game
    cards, is_blind = following.possible_cards(game, level), isinstance(move, ReserveBlind)
    other = "'unseen'" if is_blind else "'none' if the deck is empty"
    screen.say(f"Give its number or its face, as in '{face_text(cards[0])}'; {other}; or 'cancel'.")
    while (
        answer := screen.ask(f"Which level {level} card came up? ").lower().strip(".")
    ) not in _WAYS_OUT:
        try:
            if answer == ("unseen" if is_blind else "none"):
                game.play_drawing(move, None if is_blind else NO_CARD)
                return game
            if answer in ("unseen", "none"):
                raise BadInput(f"here the answer is a card, or {other}")
            if answer:
                game.play_drawing(move, _unseen_card(answer, cards))
                return game
        except (ValueError, BadInput) as refusal:
            screen.say(f"No: {refusal}.", "yellow")
    raise BadInput("that move was not entered")


def correct(game: Game, typed: str) -> None:
    wrong, to, right = typed.lower().partition(" to ")
    if not (is_real(game) and to):
        raise BadInput("at a real table, write 'correct 27 to 28', with numbers or faces")
    if wrong.startswith("noble"):
        nobles = (noble_named(plain_words(said.removeprefix("noble"))) for said in (wrong, right))
        following.correct_noble(game, *nobles)
        return
    on_table = [card for row in game.state.market for card in row if card]
    card = card_named(plain_words(wrong), on_table)
    if card in (unseen := following.possible_cards(game, ALL_CARDS[card].level)):
        raise BadInput(f"card {card} has not come up in this game")
    following.correct_card(game, card, card_named(plain_words(right), unseen))


def _unseen_card(answer: str, cards: list[int]) -> int:
    if (card := card_named(plain_words(answer), cards)) not in cards:
        raise BadInput(f"card {card} is of another level, or has come up already")
    return card
