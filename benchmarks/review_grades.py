"""Measures whether the review faults the right moves, and how long it takes."""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from math import ceil
from random import Random
from statistics import fmean

from splendor import Game, Move, State, View
from splendor.analysis.best_moves import PASSES, Analyser
from splendor.analysis.reviews.decision import FAULTS
from splendor.analysis.reviews.grading import grade
from splendor.analysis.reviews.report import accuracy
from splendor.analysis.reviews.steps import review_steps
from splendor.bots import NAMES, make_bot
from splendor.bots.ladder import warm_up

FIRST_SEED = 800_000
"""Nothing is tuned on these deals."""
LONG_SEARCH, LONG_MOVE_SEARCH = 50_000, 16_000
"""These many simulations find the best move and evaluate a move, to tell which moves are poor."""


def played(
    seed: int, name: str, seconds: float = 0.1, simulations: int | None = None, players: int = 2
) -> Game:
    deal = FIRST_SEED + seed
    game = Game(players, seed=deal) if players > 1 else Game.solo("hard", seed=deal)
    bot = make_bot(name, seed=seed, seconds=seconds, simulations=simulations)
    while not game.over and game.state.turn < 200:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def turns(seed: int) -> list[State]:
    return [s for s, _, _ in played(seed, "master", simulations=100).steps() if s.step == "action"]


def planted() -> Iterator[tuple[View, Move]]:
    """Yields blunders that the rules prove: in turn, a missed win in one and an unblocked loss."""

    def lets_rival_win(state: State, move: Move) -> bool:
        after = state.play(move)
        face_up = {f"buy {card}" for row in state.market for card in row}
        replies = [m for m in after.legal_moves() if str(m) in face_up and after.mover == 1]
        return any(after.play(reply).winners == (1,) for reply in replies)

    thrown = True
    for seed in count():
        for state in turns(seed)[-3:]:
            moves = [move for move in state.legal_moves() if state.play(move).turn > state.turn]
            if thrown:
                bad = [m for m in moves if state.play(m).winners != (1,)] if state.mover else []
            else:
                bad = [] if state.mover else [m for m in moves if lets_rival_win(state, m)]
            spoils = [
                m for m in moves if m not in bad and (thrown or not any(state.players[1].blind))
            ]
            if bad and spoils and (thrown or _some_block_holds(state, spoils)):
                yield state.view(state.mover), Random(seed).choice(bad)
                thrown = not thrown
                break


def _some_block_holds(state: State, moves: list[Move]) -> bool:
    afters = (state.play(move) for move in moves)
    return any(all(a.play(reply).winners != (1,) for reply in a.legal_moves()) for a in afters)


def poor_moves() -> Iterator[tuple[View, Move]]:
    """Yields mid-game moves that a much longer search puts at least 15 points below the best."""
    for seed in count(1000):
        rng = Random(seed)
        state = rng.choice(turns(seed)[16:-10])
        view, seat = state.view(state.mover), state.mover
        analyser, moves = Analyser(view), state.legal_moves()
        best = analyser.favourite(LONG_SEARCH).move
        top = analyser.evaluate_move(best, LONG_MOVE_SEARCH, seed=9).chances[seat]
        for move in rng.sample(moves, min(4, len(moves))) if top > 0.15 else []:
            if top - analyser.evaluate_move(move, LONG_MOVE_SEARCH, seed=9).chances[seat] >= 0.15:
                yield view, move


def flagged(cases: Iterator[tuple[View, Move]], scale: float) -> str:
    marks = [grade(view, move).mark for view, move in islice(cases, ceil(100 * scale))]
    faults, grave = (sum(mark in kinds for mark in marks) for kinds in (FAULTS, FAULTS[1:]))
    return f"{faults} of {len(marks)} flagged, {grave} as mistakes or blunders"


def own_moves(scale: float) -> str:
    games = (played(2000 + seed, "master", seconds=0.25) for seed in range(ceil(6 * scale)))
    steps = [step for game in games for step in game.steps()]
    marks = [grade(before.view(before.mover), move).mark for before, move, _ in steps]
    chosen = [mark for mark in marks if mark != "forced"]
    return f"{sum(mark in FAULTS[1:] for mark in chosen)} of {len(chosen)} called mistakes or worse"


def ladder(scale: float) -> str:
    def mean_accuracy(name: str) -> float:
        games = (played(3000 + seed, name) for seed in range(ceil(5 * scale)))
        return fmean(accuracy(list(review_steps(game))) or 0 for game in games)

    return ", ".join(f"{name} {mean_accuracy(name):.0f}" for name in NAMES)


def speed() -> str:
    games = [played(4000 + seed, name) for seed, name in enumerate(("novice", "casual", "expert"))]
    times = []
    for game in games:
        started = time.process_time()
        arrivals = [time.process_time() - started for _ in review_steps(game)]
        times.append(
            f"{len(arrivals)} decisions: first {arrivals[0]:.2f} s, all {arrivals[-1]:.1f} s"
        )
    return "; ".join(times)


def agreement(scale: float) -> str:
    """Measures luck and revisions, and compares every fourth chance with the analysis board's."""
    found = []
    for players, games in {1: 8, 2: 6, 4: 2}.items():
        undrawn, lucks, revisions, gaps = (list[float]() for _ in range(4))
        for seed in range(5000, 5000 + ceil(games * scale)):
            game = played(seed, ("casual", "skilled", "expert")[seed % 3], players=players)
            for at, (decision, (before, _, after)) in enumerate(
                zip(review_steps(game), game.steps())
            ):
                seat = before.mover
                (undrawn if before.decks == after.decks else lucks).append(decision["luck"][seat])
                revisions.append(abs(decision["revision"][seat]))
                if at % 4 == 0:
                    best = Analyser(before.view(seat)).best_lines(PASSES[1])[0]
                    gaps.append(abs(best.chances[seat] - decision["win"]))
        found.append(
            f"\n  {players} players: luck in {sum(map(bool, undrawn))} of {len(undrawn)} steps"
            f" without a draw, a mean of {100 * fmean(lucks):+.1f} points in {len(lucks)} draws;"
            f" revisions of {_sizes(revisions)}; the board differs by {_sizes(gaps)}"
        )
    return "".join(found)


def _sizes(changes: list[float]) -> str:
    over = sum(change > 0.05 for change in changes)
    return f"{100 * fmean(changes):.1f} points, over 5 in {over} of {len(changes)}"


PARTS: dict[str, Callable[[float], str]] = {
    "speed": lambda _: speed(),
    "planted": lambda scale: flagged(planted(), scale),
    "poor": lambda scale: flagged(poor_moves(), scale),
    "own": own_moves,
    "ladder": ladder,
    "agreement": agreement,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of cases")
    wanted = parser.parse_args()
    warm_up()
    for part in wanted.parts:
        print(f"{part}: {PARTS[part](wanted.scale)}", flush=True)
