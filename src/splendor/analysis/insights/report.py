"""Compares a player's games, and reports only the weaknesses that they support.

A finding must be large enough to matter, and too large to be chance. Many comparisons are made at
once, so they share one risk of a false finding between them (Bonferroni's correction).
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from splendor.analysis.insights.estimates import Estimate, rate
from splendor.analysis.insights.summary import (
    EVERY_MOVE,
    HABITS,
    PHASE_ROUNDS,
    PHASES,
    GameSummary,
    Habit,
    Kind,
    Phase,
    habits_with,
    kinds_with,
)
from splendor.messages import Message

LEAST_GAMES = 8
"""No figure is given that rests on fewer games."""
RISK = 0.05
"""At most this share of players with no weakness get a finding."""
NOISE = 0.01
"""A review takes less than this chance a move from `master` itself, so less than this is noise."""
LEAST_COST = 0.05
"""A finding gives up at least this much chance beyond the noise, in a game that it applies to."""
LEAST_GAP = 0.25
"""A habit, a seat or a rival differs by at least this share of what it is compared with."""
MOST_RIVALS = 8
MOST_POSITIONS = 30

Games = Mapping[str, GameSummary]
"""The summaries of a player's games, each under the name of its file or table."""


class Figure(TypedDict):
    """An estimate with its 95% interval."""

    value: float
    low: float
    high: float


class Losses(TypedDict):
    games: int
    """How many games have such moves."""
    loss: Figure | None
    """The chance given up per move. It is null if there are too few games."""


class PhaseLosses(Losses):
    phase: Phase


class KindLosses(Losses):
    kind: Kind


class SeatLosses(Losses):
    players: int
    seat: int


class RivalLosses(Losses):
    rival: str


class HabitCounts(TypedDict):
    """How often something happens in a game. The figures are null if there are too few games."""

    habit: Habit
    own: Figure | None
    master: Figure | None
    """What `master` would have done in the same positions."""


class Example(TypedDict):
    """A position that shows a weakness."""

    game: str
    step: int
    turn: int
    move: str
    best: str
    loss: float
    is_fault: bool
    """The review faults the move, so the position can be an exercise."""


class Finding(TypedDict):
    id: str
    """This tells the finding from the player's others, and stays the same as games are added."""
    text: str
    code: str
    params: dict[str, Any]
    cost: float
    """The chance that it gives up beyond the reviewer's noise, as a mean over all the games."""
    positions: list[Example]
    """The costliest positions come first. An oversight that was repeated is listed once."""


class Report(TypedDict):
    expansions: list[str]
    """The report is on the games with exactly these expansions. The base game has none."""
    games: int
    least_games: int
    noise: float
    """A loss per move below this cannot be told from the review's own noise."""
    findings: list[Finding]
    """The costliest finding comes first."""
    phases: list[PhaseLosses]
    kinds: list[KindLosses]
    seats: list[SeatLosses]
    rivals: list[RivalLosses]
    """The rivals who were met most often."""
    habits: list[HabitCounts]


class _Moves(NamedTuple):
    """The moves of one topic in some games."""

    games: Games
    topic: str = EVERY_MOVE

    @property
    def counts(self) -> list[int]:
        return [game.moves.get(self.topic, 0) for game in self.games.values()]

    @property
    def losses(self) -> list[float]:
        return [game.losses.get(self.topic, 0) for game in self.games.values()]

    def loss(self) -> Estimate | None:
        return rate(self.losses, self.counts, LEAST_GAMES)

    def cost(self, usual: float = NOISE) -> float:
        """Returns the chance that the moves gave up in all, beyond a usual loss for each."""
        return sum(self.losses) - usual * sum(self.counts)

    def to_json(self) -> Losses:
        return {"games": sum(map(bool, self.counts)), "loss": _figure(self.loss())}


class _Suspect(NamedTuple):
    """A possible weakness. It is a finding if its gap is surely above 0, and it costs enough."""

    id: str
    moves: _Moves
    gap: Estimate
    cost: float
    message: Message
    is_large: bool = True


def report_on(games: Games, expansions: tuple[str, ...] = ()) -> Report:
    """Reports on the games with exactly these expansions, because each set plays differently."""
    games = {id: game for id, game in games.items() if game.expansions == expansions}
    habits = habits_with(expansions)
    phases = {phase: _Moves(games, f"phase.{phase}") for phase in PHASES}
    kinds = {kind: _Moves(games, f"kind.{kind}") for kind in kinds_with(expansions)}
    seats, rivals = _by_seat(games), _by_rival(games)
    suspects = [
        *(s for moves in (*phases.values(), *kinds.values()) for s in _against_noise(moves)),
        *(s for habit in habits for s in _against_master(games, habit)),
    ]
    for (players, seat), moves in seats.items():
        id = f"seat.{seat + 1}.{players}"
        suspects += _against_rest(games, moves, id, "insights.seat", seat=seat + 1, players=players)
    for rival, moves in rivals.items():
        suspects += _against_rest(games, moves, f"rival.{rival}", "insights.rival", rival=rival)
    found = [
        _finding(suspect, len(games))
        for suspect in suspects
        if suspect.is_large and suspect.cost >= LEAST_COST * len(suspect.moves.games)
        if suspect.gap.exceeds(0, RISK / len(suspects))
    ]
    return {
        "expansions": list(expansions),
        "games": len(games),
        "least_games": LEAST_GAMES,
        "noise": NOISE,
        "findings": sorted(found, key=lambda finding: -finding["cost"]),
        "phases": [{"phase": phase, **moves.to_json()} for phase, moves in phases.items()],
        "kinds": [{"kind": kind, **moves.to_json()} for kind, moves in kinds.items()],
        "seats": [
            {"players": players, "seat": seat, **moves.to_json()}
            for (players, seat), moves in seats.items()
        ],
        "rivals": [{"rival": rival, **moves.to_json()} for rival, moves in rivals.items()],
        "habits": [_habit_json(games, habit) for habit in habits],
    }


def _by_seat(games: Games) -> dict[tuple[int, int], _Moves]:
    return {
        place: _Moves({id: g for id, g in games.items() if (g.players, g.seat) == place})
        for place in sorted({(game.players, game.seat) for game in games.values()})
    }


def _by_rival(games: Games) -> dict[str, _Moves]:
    met = Counter(rival for game in games.values() for rival in game.rivals)
    return {
        rival: _Moves({id: game for id, game in games.items() if rival in game.rivals})
        for rival, _ in met.most_common(MOST_RIVALS)
    }


def _against_noise(moves: _Moves) -> Iterator[_Suspect]:
    """Suspects a phase or a kind of move of losing more than the moves of `master` do."""
    if loss := moves.loss():
        message = Message(
            f"insights.{moves.topic}",
            points=round(100 * sum(moves.losses) / len(moves.games)),
            loss=_points(loss.value),
            rounds=PHASE_ROUNDS,
            later=2 * PHASE_ROUNDS,
        )
        gap = loss._replace(value=loss.value - NOISE)
        yield _Suspect(moves.topic, moves, gap, moves.cost(), message)


def _against_rest(
    games: Games, moves: _Moves, id: str, code: str, **params: str | int
) -> Iterator[_Suspect]:
    """Suspects some games of losing more than the player's others with as many players."""
    sizes = {game.players for game in moves.games.values()}
    rest = {id: g for id, g in games.items() if g.players in sizes and id not in moves.games}
    if (loss := moves.loss()) and (usual := _Moves(rest).loss()):
        message = Message(code, loss=_points(loss.value), usual=_points(usual.value), **params)
        cost, is_large = moves.cost(max(NOISE, usual.value)), _differ(loss.value, usual.value)
        yield _Suspect(id, moves, loss.minus(usual), cost, message, is_large)


def _against_master(games: Games, habit: Habit) -> Iterator[_Suspect]:
    """Suspects the player of doing something more often than `master` would, or less often."""
    own, master = _counts(games, habit)
    for side, sign in (("more", 1), ("less", -1)):
        if gap := rate([sign * (a - b) for a, b in zip(own, master)], 1, LEAST_GAMES):
            moves = _Moves(games, f"{side}.{habit}")
            message = Message(
                f"insights.{moves.topic}",
                own=round(sum(own) / len(games), 1),
                master=round(sum(master) / len(games), 1),
                points=round(100 * sum(moves.losses) / len(games)),
            )
            is_large = _differ(sum(own), sum(master))
            yield _Suspect(moves.topic, moves, gap, moves.cost(), message, is_large)


def _counts(games: Games, habit: Habit) -> tuple[list[int], list[int]]:
    """Returns each game's count of a habit for the player, and for `master`."""
    place = HABITS.index(habit)
    return [g.own[place] for g in games.values()], [g.master[place] for g in games.values()]


def _habit_json(games: Games, habit: Habit) -> HabitCounts:
    own, master = (_figure(rate(counts, 1, LEAST_GAMES)) for counts in _counts(games, habit))
    return {"habit": habit, "own": own, "master": master}


def _differ(value: float, usual: float) -> bool:
    return abs(value - usual) >= LEAST_GAP * usual


def _finding(suspect: _Suspect, games: int) -> Finding:
    return {
        "id": suspect.id,
        "text": str(suspect.message),
        "code": suspect.message.code,
        "params": suspect.message.to_json()["params"],
        "cost": round(suspect.cost / games, 4),
        "positions": _examples(suspect.moves),
    }


def _examples(moves: _Moves) -> list[Example]:
    slips = [(id, s) for id, g in moves.games.items() for s in g.slips if moves.topic in s.topics]
    examples = dict[tuple[str, str], Example]()
    for id, slip in sorted(slips, key=lambda found: -found[1].loss):
        if len(examples) < MOST_POSITIONS and (id, slip.best) not in examples:
            examples[id, slip.best] = {
                "game": id,
                "step": slip.step,
                "turn": slip.turn,
                "move": slip.move,
                "best": slip.best,
                "loss": slip.loss,
                "is_fault": slip.is_fault,
            }
    return list(examples.values())


def _figure(estimate: Estimate | None) -> Figure | None:
    if estimate is None:
        return None
    value, margin = estimate.value, estimate.margin()
    low, high = max(0, value - margin), value + margin
    return {"value": round(value, 4), "low": round(low, 4), "high": round(high, 4)}


def _points(chance: float) -> float:
    return round(100 * chance, 1)
