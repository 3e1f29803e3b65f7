"""Shows a record on the analysis board, and plays the lines that branch from it."""

from collections.abc import Set
from typing import cast

from splendor import dumps
from splendor.analysis.explanations.explainer import Explanation
from splendor.display.log import verdict
from splendor.display.text import public_name
from splendor.messages import Message
from splendor.records.importers.notes import Note
from splendor.records.setup_position import following
from splendor.records.setup_position.draws import unknown_cards
from splendor.records.setup_position.placeholders import NO_CARD
from splendor.rules.game import Game, Termination
from splendor.rules.moves import ReserveBlind
from splendor.rules.pieces import CARDS
from splendor.rules.refusal import checked
from splendor.rules.state import State, View
from splendor.server.analysis import schemas
from splendor.server.analysis.schemas import ImportedLine, ImportNote, Line, Question
from splendor.server.boards import log_of, move_json, position_of, states_of, without_cards
from splendor.server.infra.errors import Invalid, as_invalid
from splendor.server.schemas import Coded, Position
from splendor.server.tables.opening import imported, read_game, rewound


def line_of(game: Game, first: int = 0) -> Line:
    # A game that was given up ends in a position that can still be analysed.
    last = rewound(game, len(game.history)).state
    states, unknown = [*states_of(game)[:-1], last], unknown_cards(game)
    result = verdict(game) if game.over else None
    return {
        "record": dumps(game),
        "names": [public_name(name) for name in game.names],
        "from_position": game.starts_from_position,
        "verdict": str(result) if result else None,
        "verdict_code": _coded(result) if result else None,
        "log": log_of(game),
        "first": first,
        "positions": [_position(state, unknown) for state in states[first:]],
    }


def imported_line(record: bytes, strict: bool) -> ImportedLine:
    game, notes = imported(record, strict)
    return {**line_of(game), "notes": notes_of(notes)}


def notes_of(notes: list[Note]) -> list[ImportNote]:
    return [
        cast(
            ImportNote, {**note._asdict(), **note.message.to_json(), "sentence": str(note.message)}
        )
        for note in notes
    ]


def explained_move(view: View, explanation: Explanation) -> schemas.ExplainedMove:
    move, description, reason = explanation
    return {
        **_coded(reason),
        "move": move_json(view, move),
        "deed": description.as_clause(),
        "deed_code": _coded(description),
        "reason": str(reason),
    }


def _coded(message: Message) -> Coded:
    return cast(Coded, message.to_json())


def tried(request: schemas.TryMove) -> Line | Question:
    game = rewound(read_game(request.record), request.at)
    with as_invalid():
        move = checked(game.state, request.move)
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


def named(request: schemas.NameCard) -> Line | Question:
    game = read_game(request.record)
    state = rewound(game, request.at).state
    card = dict(enumerate(state.players[state.mover].reserved)).get(request.place)
    if card is None or card not in unknown_cards(game):
        raise Invalid(Message("analysis.no_unnamed_card"))
    question = _question(game, CARDS[card].level, blind=False, may_be_none=False)
    if request.card is None:
        return question
    with as_invalid():
        return line_of(following.with_reserve_named(game, card, _answer(question, request.card)))


def cut(request: schemas.Cut) -> Line:
    game = rewound(read_game(request.record), request.at)
    with as_invalid():
        if request.resign is not None:
            game.resign(request.resign)
        elif request.abandon:
            game.terminate(Termination("abandoned"))
    return line_of(game, first=request.at)


def corrected(request: schemas.Correction) -> Line:
    game = read_game(request.record)
    if not game.starts_from_position:
        raise Invalid(Message("analysis.game_was_dealt"))
    is_card = request.piece == "card"
    correct = following.with_card_corrected if is_card else following.with_noble_corrected
    with as_invalid():
        return line_of(correct(game, request.wrong, request.right))


def _question(game: Game, level: int, blind: bool, may_be_none: bool) -> Question:
    cards = following.unseen_cards(game, level)
    return {"level": level, "cards": cards, "blind": blind, "may_be_none": may_be_none}


def _answer(question: Question, card: int | str) -> int:
    if card not in question["cards"]:
        raise Invalid(Message("analysis.name_unseen_card", level=question["level"]))
    return int(card)


def _position(state: State, unknown: Set[int]) -> Position:
    """Returns a position as its mover sees it."""
    return without_cards(position_of(state.view(0 if state.rules.solo else state.to_move)), unknown)
