"""Finds puzzles in games between bots. A seed always gives the same game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice

from splendor.analysis.puzzles.collection import Puzzle, Theme, dealt
from splendor.analysis.puzzles.play import Referee
from splendor.analysis.puzzles.proof import TooHard
from splendor.bots import make_bot
from splendor.engine.precompile import warm_up_prover
from splendor.engine.proof.prover import Prover
from splendor.rules.game import Game
from splendor.rules.moves import Buy, Move, Reserve, ReserveBlind, Take
from splendor.rules.payments import shortfall
from splendor.rules.pieces import CARDS
from splendor.rules.state import State
from splendor.rules.turn import after, tokens_left
from splendor.rules.variant import ROUND_CAP

MOST_POSITIONS = 6_000
"""This is the referee's limit in playing a solution, so that a server judges each step quickly."""
MOST_NODES = 3_000_000
"""A position is given up if one of the searches that settle its first moves needs more nodes."""
MOST_SOLUTIONS = 2
"""A puzzle has at most this many winning first moves, not counting other ways to pay."""
_PLAYER = "expert"
_TRIES = {"novice": 4, "casual": 6, "skilled": 10}
"""Each of these bots tries a puzzle this many times, to rate its difficulty."""
_EASIEST, _FOR_A_TURN, _FOR_ALL_MISSING = 600, 300, 700


def mine(seed: int, turns: int, solo: bool) -> Puzzle | None:
    """Plays one game, and returns a puzzle if it has a forced win in exactly that many turns."""
    level = ("hard", "medium")[seed % 3 == 0] if solo else None
    game = _played(dealt(seed, level), seed)
    actions = [(at, s) for at, (s, _, _) in enumerate(game.steps()) if s.step == "action"]
    for at, state in actions[-turns * len(game.names) :][: len(game.names)]:
        with suppress(TooHard):
            if winning := _few_solutions(state, turns):
                lines = [Referee(state, turns, MOST_POSITIONS).solution(move) for move in winning]
                return Puzzle(
                    seed=seed,
                    solo=level,
                    turns=turns,
                    solutions=tuple(map(str, winning)),
                    themes=tuple(_themes(state, lines[0])),
                    difficulty=_difficulty(state, turns, winning),
                    moves=",".join(map(str, game.history[:at])),
                )
    return None


def _played(game: Game, seed: int) -> Game:
    bot = make_bot(_PLAYER, seed=seed)
    while not game.over and game.state.turn < ROUND_CAP * len(game.names):
        game.play(bot.choose(game.view(game.to_move)))
    return game


def solutions(root: State, turns: int) -> Iterator[Move]:
    """Yields every first move that wins. Raises `TooHard` for one neither proven nor refuted.

    A move is refuted if it fails with some order of the decks, even for a player who knows it.
    """
    warm_up_prover()
    proof = Prover(root.view(root.mover), MOST_NODES)
    trials = [Prover(start, MOST_NODES) for start in _hostile_decks(root)]
    for move in root.legal_moves():
        if not any(trial.wins(turns, move) is False for trial in trials):
            if not proof.wins(turns, move):
                raise TooHard
            yield move


def _hostile_decks(root: State) -> Iterator[State]:
    """Yields the position with unlucky deck orders.

    First the cards hardest for the mover to afford are on top, then those best for any rival.
    """
    me, rival = root.players[root.mover], root.players[root.mover - 1]
    keys = [lambda card: (-shortfall(me, card), card)]
    if len(root.players) > 1:
        keys.append(lambda card: (2 * shortfall(rival, card) - CARDS[card].points, card))
    for key in keys:
        yield root._replace(decks=tuple(tuple(sorted(deck, key=key)) for deck in root.decks))


def _few_solutions(state: State, turns: int) -> list[Move]:
    """Returns the winning first moves, or no moves if the position makes a poor puzzle."""
    rivals = [player for seat, player in enumerate(state.players) if seat != state.mover]
    if any(any(rival.blind) for rival in rivals) or not _has_choice(state, turns):
        return []
    warm_up_prover()
    if Prover(state, MOST_NODES).wins(turns - 1) is not False:
        return []
    if not Prover(state.view(state.mover), MOST_NODES).wins(turns):
        return []
    found: list[Move] = []
    for move in solutions(state, turns):
        found.append(move)
        if sum(getattr(each, "payment", None) is None for each in found) > MOST_SOLUTIONS:
            return []
    return found


def _has_choice(state: State, turns: int) -> bool:
    buys = (m for m in state.legal_moves() if isinstance(m, Buy) and m.payment is None)
    return turns > 1 or len(list(islice(buys, 3))) == 3


def _difficulty(state: State, turns: int, winning: list[Move]) -> int:
    """Rates a puzzle by its length, and by how often the weaker bots miss its first move."""
    bots = [make_bot(name, seed=seed) for name, tries in _TRIES.items() for seed in range(tries)]
    missed = sum(bot.choose(state.view(state.mover)) not in winning for bot in bots)
    return _EASIEST + _FOR_A_TURN * turns + round(_FOR_ALL_MISSING * missed / len(bots))


def _themes(root: State, line: Sequence[Move]) -> Iterator[Theme]:
    """Yields what a puzzle is about, as its solution shows."""
    seat, first, states = root.mover, line[0], list(accumulate(line, after, initial=root))
    start, end = root.players[seat], states[-1].players[seat]
    purchases = [
        (move.card, before.players[seat])
        for move, before in zip(line, states)
        if isinstance(move, Buy) and before.mover == seat
    ]
    if end.nobles != start.nobles:
        yield "noble"
    if not root.rules.solo and isinstance(first, Buy | Reserve):
        is_open = first.card not in start.reserved and CARDS[first.card].points
        if is_open and not shortfall(root.players[1 - seat], first.card):
            yield "block"
    if isinstance(first, Reserve | ReserveBlind):
        yield "reserve"
    if isinstance(first, Take) and any(isinstance(move, Buy) for move in root.legal_moves()):
        yield "patience"
    if any(shortfall(buyer._replace(bonuses=start.bonuses), card) for card, buyer in purchases):
        yield "discount"
    if not root.rules.solo and end.points == states[-1].players[1 - seat].points:
        yield "tiebreak"
    if root.rules.solo and tokens_left(states[-1].bank, end) == 1:
        yield "last token"
