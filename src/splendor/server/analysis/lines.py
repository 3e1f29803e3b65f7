"""A record as the analysis board shows it, and the lines that branch from it."""

from collections.abc import Mapping, Set
from typing import Any

from splendor import dumps
from splendor.display.log_text import verdict
from splendor.display.names import public_name
from splendor.records.importers.notes import Note
from splendor.records.setup_position import following
from splendor.records.setup_position.draws import game_from, unknown_cards
from splendor.records.setup_position.history import check_history
from splendor.records.setup_position.placeholders import NO_CARD
from splendor.records.setup_position.setup import LATEST_ROUND, Setup, tokens_not_held
from splendor.rules.checking import checked
from splendor.rules.game import Game, Termination
from splendor.rules.moves import ReserveBlind
from splendor.rules.pieces import CARDS, GOLD, LETTERS, Tokens
from splendor.rules.position import Player
from splendor.rules.state import State
from splendor.server.analysis.schemas import (
    Correction,
    Cut,
    Draft,
    Drafted,
    Holdings,
    ImportedLine,
    ImportNote,
    Line,
    NameCard,
    Question,
    TryMove,
)
from splendor.server.boards import log_of, position_of, states_of, without_cards
from splendor.server.infra.errors import Invalid, as_invalid
from splendor.server.players.names import checked_name
from splendor.server.schemas import Position
from splendor.server.tables.opening import checked_rules, imported, read_game, rewound


def line_of(game: Game, first: int = 0) -> Line:
    # A game that was given up ends in a position that is still worth a look.
    last = rewound(game, len(game.history)).state
    states, unknown = [*states_of(game)[:-1], last], unknown_cards(game)
    return {
        "record": dumps(game),
        "names": [public_name(name) for name in game.names],
        "from_position": game.starts_from_position,
        "verdict": verdict(game) if game.over else None,
        "log": log_of(game),
        "first": first,
        "positions": [_position(state, unknown) for state in states[first:]],
    }


def imported_line(record: bytes, strict: bool) -> ImportedLine:
    game, notes = imported(record, strict)
    return {**line_of(game), "notes": notes_of(notes)}


def notes_of(notes: list[Note]) -> list[ImportNote]:
    return [
        {"line": line, "kind": kind, "text": text, "reading": reading}
        for line, kind, text, reading in notes
    ]


def tried(request: TryMove) -> Line | Question:
    game = rewound(read_game(request.record), request.at)
    with as_invalid():
        move = checked(game.state, request.move, game.legal_moves())
    if not (level := following.level_to_name(game, move)):
        game.play(move)
        return line_of(game, first=request.at + 1)
    blind = isinstance(move, ReserveBlind)
    question = _question(game, level, blind, not blind and following.deck_size_is_guessed(game))
    card: int | None = NO_CARD
    if question["cards"] or blind:
        if request.draw is None:
            return question
        if request.draw == "unseen" and blind:
            card = None
        elif not (request.draw == "none" and question["may_be_none"]):
            card = _answer(question, request.draw)
    with as_invalid():
        return line_of(following.with_move(game, move, card), first=request.at + 1)


def named(request: NameCard) -> Line | Question:
    game = read_game(request.record)
    state = rewound(game, request.at).state
    card = dict(enumerate(state.players[state.mover].reserved)).get(request.place)
    if card is None or card not in unknown_cards(game):
        raise Invalid("The mover holds no unnamed card in that place.")
    question = _question(game, CARDS[card].level, blind=False, may_be_none=False)
    if request.card is None:
        return question
    with as_invalid():
        return line_of(following.with_reserve_named(game, card, _answer(question, request.card)))


def cut(request: Cut) -> Line:
    game = rewound(read_game(request.record), request.at)
    with as_invalid():
        if request.resign is not None:
            game.resign(request.resign)
        elif request.abandon:
            game.terminate(Termination("abandoned"))
    return line_of(game, first=request.at)


def corrected(request: Correction) -> Line:
    game = read_game(request.record)
    if not game.starts_from_position:
        raise Invalid("This game was dealt, so its cards are not in doubt.")
    is_card = request.piece == "card"
    correct = following.with_card_corrected if is_card else following.with_noble_corrected
    with as_invalid():
        return line_of(correct(game, request.wrong, request.right))


def _question(game: Game, level: int, blind: bool, may_be_none: bool) -> Question:
    cards = following.unseen_cards(game, level)
    return {"level": level, "cards": cards, "blind": blind, "may_be_none": may_be_none}


def _answer(question: Question, card: int | str) -> int:
    if card not in question["cards"]:
        raise Invalid(f"Name a level {question['level']} card that has not been seen yet.")
    return int(card)


def _position(state: State, unknown: Set[int]) -> Position:
    """From the mover's view."""
    return without_cards(position_of(state.view(0 if state.rules.solo else state.to_move)), unknown)


def drafted(draft: Draft) -> Drafted:
    rules = checked_rules(draft.solo, draft.goal, draft.target, draft.takes, draft.extra_nobles)
    players = tuple(map(_player, draft.players))
    with as_invalid():
        rules.check_players(len(players))
    if draft.to_move not in range(len(players)):
        raise Invalid("Whoever is to move must have a seat.")
    bank, turn = tokens_not_held(rules, players), (draft.round - 1) * len(players) + draft.to_move
    if rules.solo and draft.bank is not None:
        bank, turn = _counts(draft.bank), max(0, sum(bank) - sum(draft.bank.values()))
    setup = Setup(rules, turn, bank, tuple(map(tuple, draft.market)), (*draft.nobles,), players)
    with as_invalid():
        game = game_from(setup, [checked_name(player.name) for player in draft.players])
        is_round_known = rules.solo or "round" in draft.model_fields_set
        latest = turn + (LATEST_ROUND - 1) * len(players)
        check_history(setup if is_round_known else setup._replace(turn=latest), game.names)
    return {"record": dumps(game), "bank": dict(zip(LETTERS, bank))}


def _player(holdings: Holdings) -> Player:
    return Player(
        tokens=_counts(holdings.tokens),
        reserved=tuple(reserve.card for reserve in holdings.reserved),
        blind=tuple(reserve.blind or reserve.card < 0 for reserve in holdings.reserved),
        nobles=tuple(holdings.nobles),
        bonuses=_counts(holdings.bonuses)[:GOLD],
        points=holdings.points,
    )


def _counts(by_letter: Mapping[Any, int]) -> Tokens:
    return tuple(by_letter.get(letter, 0) for letter in LETTERS)
