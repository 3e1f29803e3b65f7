"""Finding puzzles in games between bots. A seed always gives the same game."""

from contextlib import suppress
from itertools import islice

from splendor.analysis.puzzles.collection import Puzzle, dealt
from splendor.analysis.puzzles.play import Referee
from splendor.analysis.puzzles.proof import Prover, TooHard, solutions
from splendor.analysis.puzzles.themes import themes_of
from splendor.bots import make_bot
from splendor.rules.game import Game
from splendor.rules.moves import Buy, Move
from splendor.rules.state import State
from splendor.rules.variant import ROUND_CAP

MOST_POSITIONS = 6_000
"""In one proof, so that a server judges each step quickly."""
MOST_SOLUTIONS = 2
"""Not counting other ways to pay."""
_PLAYER = "expert"
_TRIES = {"novice": 4, "casual": 6, "skilled": 10}
_EASIEST, _FOR_A_TURN, _FOR_ALL_MISSING = 600, 300, 700


def mine(seed: int, turns: int, solo: bool) -> Puzzle | None:
    """From one game, if it has one: a win in just so many turns, with few ways to it."""
    level = ("hard", "medium")[seed % 3 == 0] if solo else None
    game = _played(dealt(seed, level), seed)
    steps = [(at, state, move) for at, (state, move, _) in enumerate(game.steps())]
    actions = [step for step in steps if step[1].step == "action"]
    for at, state, played in actions[-turns * len(game.names) :][: len(game.names)]:
        with suppress(TooHard):
            if winning := _solutions(state, turns, played):
                themes = themes_of(state, Referee(state, turns).solution(winning[0]))
                return Puzzle(
                    seed=seed,
                    solo=level,
                    turns=turns,
                    solutions=tuple(map(str, winning)),
                    themes=tuple(themes),
                    difficulty=_difficulty(state, turns, winning),
                    moves=",".join(map(str, game.history[:at])),
                )
    return None


def _played(game: Game, seed: int) -> Game:
    bot = make_bot(_PLAYER, seed=seed)
    while not game.over and game.state.turn < ROUND_CAP * len(game.names):
        game.play(bot.choose(game.view(game.to_move)))
    return game


def _solutions(state: State, turns: int, played: Move) -> list[Move]:
    """None, unless they make a good puzzle."""
    rivals = [player for seat, player in enumerate(state.players) if seat != state.mover]
    if any(any(rival.blind) for rival in rivals) or not _has_choice(state, turns):
        return []
    proof = Prover(state, turns, any_draw=True, limit=MOST_POSITIONS)
    # Three turns against a rival take too long to try every move.
    if not (proof.wins_with(state, played) if turns > 2 and rivals else proof.wins(state)):
        return []
    if Prover(state, turns - 1, any_draw=False, limit=MOST_POSITIONS).wins(state):
        return []
    found: list[Move] = []
    for move in solutions(state, turns, MOST_POSITIONS):
        found.append(move)
        if sum(getattr(each, "payment", None) is None for each in found) > MOST_SOLUTIONS:
            return []
    return found


def _has_choice(state: State, turns: int) -> bool:
    buys = (m for m in state.legal_moves() if isinstance(m, Buy) and m.payment is None)
    return turns > 1 or len(list(islice(buys, 3))) == 3


def _difficulty(state: State, turns: int, winning: list[Move]) -> int:
    """By its length, and by how often the lower levels miss its first move."""
    bots = [make_bot(name, seed=seed) for name, tries in _TRIES.items() for seed in range(tries)]
    missed = sum(bot.choose(state.view(state.mover)) not in winning for bot in bots)
    return _EASIEST + _FOR_A_TURN * turns + round(_FOR_ALL_MISSING * missed / len(bots))
