"""Plays a game from a position, with each card named as it is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from splendor.messages import Message
from splendor.records.setup_position.placeholders import NO_CARD, Draws, bought_cards
from splendor.records.setup_position.setup import Setup, check
from splendor.rules.deal import SplitMix64, shuffled
from splendor.rules.errors import IllegalMove
from splendor.rules.game import Game
from splendor.rules.moves import Move, ReserveBlind
from splendor.rules.pieces import CARDS, CARDS_BY_LEVEL, LEVELS
from splendor.rules.position import Player
from splendor.rules.state import State

_NO_DRAWS = Draws()


class KnownGame(NamedTuple):
    """Holds what is really known of a game from a position, without any placeholder."""

    setup: Setup
    steps: list[tuple[Move, int | None]]
    """Each move, with the card that it drew if that was named, or `NO_CARD` for no refill."""

    def draws(self) -> Draws:
        return Draws.of(self.steps)

    def follow(self, names: Sequence[str]) -> Game:
        draws = self.draws()
        game = game_from(self.setup, names, draws)
        for move, card in self.steps:
            try:
                play_drawing(game, move, card, draws)
            except IllegalMove as error:
                turn, player = game.state.turn + 1, names[game.state.mover]
                cause = error.message
                raise IllegalMove(
                    Message("position.later_turn", turn=turn, player=player, cause=cause)
                ) from None
        return game


def game_from(setup: Setup, names: Sequence[str], draws: Draws = _NO_DRAWS) -> Game:
    """Starts a game from a position. Placeholders fill what is unknown, and are never `draws`."""
    check(setup, names)
    bought, drawn = bought_cards(setup, names, draws), draws.cards
    placed = set(setup.named_cards()).union(*bought)
    # Any order would do. One that follows from the table gives the same game on every reading.
    seed = int.from_bytes(bytes(card or 0 for row in setup.market for card in row))
    below = SplitMix64(seed).below
    decks = [[c for c in shuffled(cards, below) if c not in placed] for cards in CARDS_BY_LEVEL]
    players, unnamed = [], set()
    for player, cards in zip(setup.players, bought):
        hand = list(player.reserved)
        for place, card in enumerate(hand):
            if card < 0:
                hand[place] = _placeholder(player, decks[-card - 1], drawn)
                decks[-card - 1].remove(hand[place])
                unnamed.add(hand[place])
        players.append(player._replace(cards=cards, reserved=tuple(hand)))
    start = State(
        rules=setup.rules,
        bank=setup.bank,
        market=setup.market,
        decks=tuple(map(tuple, decks)),
        nobles=setup.nobles,
        players=tuple(players),
        turn=setup.turn,
    )
    game = Game.from_position(start, names)
    game.unnamed = unnamed
    return game


def play_drawing(game: Game, move: Move, card: int | None, draws: Draws) -> None:
    """Plays a move that draws this card. Only a blind reserve's card may be left unnamed."""
    state = game.state
    level = level_drawn(state, state.play(move))
    if level is None:
        if card:
            raise IllegalMove(Message("position.no_draw"))
    elif card == NO_CARD:
        raise IllegalMove(Message("position.deck_not_empty", level=level))
    elif card is not None:
        if card not in state.decks[level - 1]:
            raise IllegalMove(Message("position.not_in_deck", card=card, level=level))
        game.put_on_top(card)
    elif isinstance(move, ReserveBlind):
        card = _placeholder(state.players[state.mover], state.decks[level - 1], draws.cards)
        game.unnamed.add(card)
        game.put_on_top(card)
    else:
        example = min(state.decks[level - 1])
        raise IllegalMove(Message("position.draw_needed", example=example))
    game.play(move)


def level_drawn(before: State, after: State) -> int | None:
    decks = zip(LEVELS, before.decks, after.decks)
    return next((level for level, old, new in decks if len(new) < len(old)), None)


def unknown_cards(game: Game) -> set[int]:
    """Returns the placeholders among the reserves. One that was bought no longer counts."""
    return game.unnamed.difference(*(player.cards for player in game.state.players))


def known_game(game: Game, naming: Mapping[int, int] | None = None) -> KnownGame:
    """Returns the game without its placeholders. `naming` says which card one really is."""
    start = next((before for before, _, _ in game.steps()), game.state)
    real = {card: -CARDS[card].level for card in unknown_cards(game)} | dict(naming or {})
    players = tuple(
        player._replace(cards=(), reserved=tuple(real.get(card, card) for card in player.reserved))
        for player in start.players
    )
    steps: list[tuple[Move, int | None]] = []
    for before, move, after in game.steps():
        level = level_drawn(before, after)
        card = before.decks[level - 1][0] if level else 0
        card = real.get(card, card) if isinstance(move, ReserveBlind) else card
        runs_out = _gaps(after) > _gaps(before)
        steps.append((move, card if card > 0 else NO_CARD if runs_out else None))
    setup = Setup(start.rules, start.turn, start.bank, start.market, start.nobles, players)
    return KnownGame(setup, steps)


def _gaps(state: State) -> int:
    """Counts the rows that have an empty place."""
    return sum(None in row for row in state.market)


def _placeholder(player: Player, deck: Iterable[int], drawn: Sequence[int]) -> int:
    """Returns the card furthest from the player's reach, so that no advice depends on it."""
    return max(deck, key=lambda card: (card not in drawn, sum(player.missing(card)), card))
