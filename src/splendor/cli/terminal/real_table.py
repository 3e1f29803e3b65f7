"""Follows a game at a real table, by asking which card came up after each move."""

import re
from copy import copy
from typing import TypeGuard

from splendor import Game
from splendor.cli.inputs import BadInput
from splendor.cli.terminal.screen import Screen
from splendor.records.from_position import following
from splendor.records.from_position.draws import NO_CARD, as_drawn
from splendor.records.from_position.game import PositionGame
from splendor.rules.faces import card_named, face_text, noble_named
from splendor.rules.moves import Buy, Move, ReserveBlind
from splendor.rules.notation import parse_move, words_in
from splendor.rules.pieces import ALL_CARDS, BASE_DECKS, Deck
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
    _check_price_is_named(game, move)
    game = game.with_price_named(move)
    move = checked(game.known_view(game.to_move), move)
    decks, is_blind = following.decks_to_name(game, move), isinstance(move, ReserveBlind)
    if not decks:
        game.play_drawing(move, NO_CARD)
        return game
    example = face_text(following.possible_cards(game, decks[0].id)[0])
    other = "'unseen'" if is_blind else "'none' if the deck is empty"
    screen.say(f"Give its number or its face, as in '{example}'; {other}; or 'cancel'.")
    named: list[int] = []
    while (answer := _ask_for_card(decks[len(named)], screen)) not in _WAYS_OUT:
        try:
            if answer == "unseen" and is_blind:
                game.play_drawing(move, as_drawn(named))
                return game
            if answer == "unseen" or (answer == "none" and is_blind and not named):
                raise BadInput(f"here the answer is a card, or {other}")
            if not answer:
                continue
            cards = set(following.possible_cards(game, decks[len(named)].id)) - set(named)
            card = NO_CARD if answer == "none" else _unseen_card(game, answer, sorted(cards))
            if len(named) + 1 == len(decks):
                game.play_drawing(move, as_drawn([*named, card]))
                return game
            named.append(card)
        except (ValueError, BadInput) as refusal:
            screen.say(f"No: {refusal}.", "yellow")
    raise BadInput("that move was not entered")


def _check_price_is_named(game: PositionGame, move: Move) -> None:
    """Refuses to guess which cards were given up for a purchase, since they may have points."""
    if not isinstance(move, Buy) or move.discard:
        return
    given = move.in_full(game.state.player).discard
    if set(given) - set(game.known.player.cards):
        example = f"buy {move.card} discard 2 7"
        raise BadInput(
            f"name the two cards that were given up, as in '{example}', or by their faces"
        )


def _ask_for_card(deck: Deck, screen: Screen) -> str:
    kind = "card" if deck in BASE_DECKS else "Orient card"
    return screen.ask(f"Which level {deck.level} {kind} came up? ").lower().strip(".")


def correct(game: Game, typed: str) -> None:
    wrong, to, right = typed.lower().partition(" to ")
    if not (is_real(game) and to):
        raise BadInput("at a real table, write 'correct 27 to 28', with numbers or faces")
    if wrong.startswith("noble"):
        nobles = (noble_named(plain_words(said.removeprefix("noble"))) for said in (wrong, right))
        following.correct_noble(game, *nobles)
        return
    if wrong.startswith("city"):
        following.correct_city(game, _city(wrong), _city(right))
        return
    on_table = [card for row in game.state.market for card in row if card]
    card = card_named(_words(game, wrong), on_table)
    if card in (unseen := following.possible_cards(game, ALL_CARDS[card].deck)):
        raise BadInput(f"card {card} has not come up in this game")
    following.correct_card(game, card, card_named(_words(game, right), unseen))


def _city(typed: str) -> int:
    if not (found := re.fullmatch(r"(?:city)? *#?([0-9]{1,9})", typed.strip())):
        raise BadInput("write 'correct city 1 to 2'; 'explain city 2' says what that side shows")
    return int(found[1])


def _unseen_card(game: Game, answer: str, cards: list[int]) -> int:
    if (card := card_named(_words(game, answer), cards)) not in cards:
        other = "deck" if "orient" in game.rules.expansions else "level"
        raise BadInput(f"card {card} is of another {other}, or has come up already")
    return card


def _words(game: Game, typed: str) -> list[str]:
    """Returns the words of a face. The article keeps a first word "copy" from being a verb."""
    return words_in(f"the {typed}", has_expansions=bool(game.rules.expansions))
