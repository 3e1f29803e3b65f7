"""Follows a game at a real table, by asking which card came up after each move."""

from splendor import CARDS, Game
from splendor.cli.inputs import BadInput
from splendor.cli.terminal.screen import Screen
from splendor.records.setup_position import following
from splendor.records.setup_position.draws import unknown_cards
from splendor.records.setup_position.placeholders import NO_CARD
from splendor.rules.moves import Buy, Move, ReserveBlind
from splendor.rules.notation import card_named, face_text, noble_named, parse_move
from splendor.rules.refusal import checked
from splendor.rules.spelling import plain_words

_WAYS_OUT = ("cancel", "undo", "quit", "exit", "q")


def is_real(game: Game) -> bool:
    """Says whether the game follows a real table: it starts from a position and has no bot."""
    return game.starts_from_position and not game.bots


def after_move(game: Game, typed: str, screen: Screen) -> Game:
    move = parse_move(typed, game.view(game.to_move))
    game = _with_reserve_shown(game, move)
    move = checked(game.state, move, game.legal_moves())
    if not (level := following.level_to_name(game, move)):
        (game := game.copy()).play(move)
        return game
    cards, is_blind = following.unseen_cards(game, level), isinstance(move, ReserveBlind)
    if not cards:
        return following.with_move(game, move, NO_CARD)
    other = "'unseen'" if is_blind else "'none' if the deck is empty"
    screen.say(f"Give its number or its face, as in '{face_text(cards[0])}'; {other}; or 'cancel'.")
    while (
        answer := screen.ask(f"Which level {level} card came up? ").lower().strip(".")
    ) not in _WAYS_OUT:
        try:
            if answer == ("unseen" if is_blind else "none"):
                return following.with_move(game, move, None if is_blind else NO_CARD)
            if answer:
                return following.with_move(game, move, _unseen_card(answer, cards))
        except (ValueError, BadInput) as refusal:
            screen.say(f"No: {refusal}.", "yellow")
    raise BadInput("that move was not entered")


def after_correction(game: Game, typed: str) -> Game:
    wrong, to, right = typed.lower().partition(" to ")
    if not (is_real(game) and to):
        raise BadInput("at a real table, write 'correct 27 to 28', with numbers or faces")
    if wrong.startswith("noble"):
        nobles = (noble_named(plain_words(said.removeprefix("noble"))) for said in (wrong, right))
        return following.with_noble_corrected(game, *nobles)
    on_table = [card for row in game.state.market for card in row if card]
    card = card_named(plain_words(wrong), on_table)
    if card in (unseen := following.unseen_cards(game, CARDS[card].level)):
        raise BadInput(f"card {card} has not come up in this game")
    return following.with_card_corrected(game, card, card_named(plain_words(right), unseen))


def _unseen_card(answer: str, cards: list[int]) -> int:
    if (card := card_named(plain_words(answer), cards)) not in cards:
        raise BadInput(f"card {card} is of another level, or has come up already")
    return card


def _with_reserve_shown(game: Game, move: Move) -> Game:
    """If the move buys a card that has not come up, takes it for the mover's unseen reserve."""
    if isinstance(move, Buy) and move.card in following.unseen_cards(game, CARDS[move.card].level):
        for card in game.state.players[game.state.mover].reserved:
            if card in unknown_cards(game) and CARDS[card].level == CARDS[move.card].level:
                return following.with_reserve_named(game, card, move.card)
    return game
