"""A record as the analysis board shows it, and the lines that branch from it."""

from collections.abc import Set

from splendor import dumps
from splendor.display.log_text import verdict
from splendor.display.names import public_name
from splendor.records.setup_position.draws import KnownGame, known_game, level_drawn, unknown_cards
from splendor.rules.game import Game
from splendor.rules.moves import ReserveBlind
from splendor.rules.pieces import CARDS, CARDS_BY_LEVEL
from splendor.rules.state import State
from splendor.server.errors import Invalid, as_invalid
from splendor.server.schemas.analysis import Line, NameCard, Question, TryMove
from splendor.server.schemas.responses import Position
from splendor.server.tables.reopening import read_game, rewound
from splendor.server.views.position import log_of, position_of, states_of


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


def tried(request: TryMove) -> Line | Question:
    game = rewound(read_game(request.record), request.at)
    before = game.state
    with as_invalid():
        move = game.play(request.move)
    level = level_drawn(before, game.state)
    if not (level and game.starts_from_position):
        return line_of(game, first=request.at + 1)
    known = known_game(game)
    known.steps.pop()
    question = _question(known, level, blind=isinstance(move, ReserveBlind))
    if request.draw is None:
        return question
    unseen = request.draw == "unseen" and question["blind"]
    known.steps.append((move, None if unseen else _answer(question, request.draw)))
    with as_invalid():
        return line_of(known.follow(game.names), first=request.at + 1)


def named(request: NameCard) -> Line | Question:
    game = read_game(request.record)
    state = rewound(game, request.at).state
    card = dict(enumerate(state.players[state.mover].reserved)).get(request.place)
    if card is None or card not in unknown_cards(game):
        raise Invalid("The mover holds no unnamed card in that place.")
    question = _question(known_game(game), CARDS[card].level, blind=False)
    if request.card is None:
        return question
    known = known_game(game, {card: _answer(question, request.card)})
    with as_invalid():
        return line_of(known.follow(game.names))


def _question(known: KnownGame, level: int, blind: bool) -> Question:
    """A card that only stands in for a bought one may still turn up."""
    seen = known.drawn().union(known.setup.named_cards())
    cards = [card for card in CARDS_BY_LEVEL[level - 1] if card not in seen]
    return {"level": level, "cards": cards, "blind": blind}


def _answer(question: Question, card: int | str) -> int:
    if card not in question["cards"]:
        raise Invalid(f"Name a level {question['level']} card that has not been seen yet.")
    return int(card)


def _position(state: State, unknown: Set[int]) -> Position:
    """From the mover's view, with the cards that were made up lying face down."""
    position = position_of(state.view(0 if state.rules.solo else state.to_move))
    position["legal"] = [move for move in position["legal"] if move["card"] not in unknown]
    for card in unknown:
        position["missing"].pop(str(card), None)
    for player in position["view"]["players"]:
        player["reserved"] = [-CARDS[c].level if c in unknown else c for c in player["reserved"]]
    return position
