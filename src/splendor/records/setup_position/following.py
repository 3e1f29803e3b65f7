"""Follows a real table, where the player names each card that comes up and may correct it."""

from collections.abc import Callable
from dataclasses import replace

from splendor.messages import Message
from splendor.records.setup_position.draws import KnownGame, known_game, unknown_cards
from splendor.records.setup_position.placeholders import NO_CARD
from splendor.rules.errors import IllegalMove
from splendor.rules.game import Game
from splendor.rules.moves import Buy, ChooseNoble, Move, Reserve, ReserveBlind
from splendor.rules.pieces import CARDS, CARDS_BY_LEVEL, NOBLES


def unseen_cards(game: Game, level: int) -> list[int]:
    """Returns the cards of a level that may still come up, which include the placeholders."""
    known = known_game(game)
    seen = {*known.draws().cards, *known.setup.named_cards()}
    return [card for card in CARDS_BY_LEVEL[level - 1] if card not in seen]


def level_to_name(game: Game, move: Move) -> int | None:
    """Returns the deck from which a legal move may draw a card that must be named, if any."""
    if not game.starts_from_position:
        return None
    if isinstance(move, ReserveBlind):
        return move.level
    if not isinstance(move, Buy | Reserve):
        return None
    level = CARDS[move.card].level
    row = game.state.market[level - 1]
    has_cards = game.state.decks[level - 1] or deck_size_is_guessed(game)
    return level if move.card in row and None not in row and has_cards else None


def deck_size_is_guessed(game: Game) -> bool:
    """Says whether cards of unknown levels were bought before the position."""
    return any(any(player.bonuses) for player in known_game(game).setup.players)


def with_move(game: Game, move: Move, card: int | None) -> Game:
    """Adds a move that drew `card`: `NO_CARD` for an empty deck, None for an unseen reserve."""
    known = known_game(game)
    if card == NO_CARD and not deck_size_is_guessed(game):
        raise IllegalMove(Message("position.deck_has_cards"))
    return _followed(game, known._replace(steps=[*known.steps, (move, card)]))


def with_reserve_named(game: Game, placeholder: int, card: int) -> Game:
    assert placeholder in unknown_cards(game)
    return _followed(game, known_game(game, {placeholder: card}))


def with_card_corrected(game: Game, wrong: int, right: int) -> Game:
    """Replaces a card from when it came up. If both were entered, they change places."""
    if not {wrong, right} <= CARDS.keys() or CARDS[wrong].level != CARDS[right].level:
        raise IllegalMove(Message("position.correction_level"))
    swap, (setup, steps) = _swapping(wrong, right), known_game(game)
    setup = setup._replace(
        market=tuple(tuple(card and swap(card) for card in row) for row in setup.market),
        players=tuple(p._replace(reserved=tuple(map(swap, p.reserved))) for p in setup.players),
    )
    steps = [
        (replace(m, card=swap(m.card)) if isinstance(m, Buy | Reserve) else m, card and swap(card))
        for m, card in steps
    ]
    return _followed(game, KnownGame(setup, steps))


def with_noble_corrected(game: Game, wrong: int, right: int) -> Game:
    if not {wrong, right} <= NOBLES.keys():
        raise IllegalMove(Message("position.correction_noble"))
    swap, (setup, steps) = _swapping(wrong, right), known_game(game)
    setup = setup._replace(
        nobles=tuple(map(swap, setup.nobles)),
        players=tuple(p._replace(nobles=tuple(map(swap, p.nobles))) for p in setup.players),
    )
    steps = [(ChooseNoble(swap(m.noble)) if isinstance(m, ChooseNoble) else m, c) for m, c in steps]
    return _followed(game, KnownGame(setup, steps))


def _swapping(this: int, that: int) -> Callable[[int], int]:
    return lambda id: {this: that, that: this}.get(id, id)


def _followed(game: Game, known: KnownGame) -> Game:
    """Replays `known`, and keeps the game's remarks, bots, handovers and ending."""
    new = known.follow(game.names)
    new.headers, new.assisted = game.headers.copy(), game.assisted.copy()
    new.bots, new.handovers = game.bots.copy(), game.handovers.copy()
    if game.termination and not new.over:
        new.terminate(game.termination)
    return new
