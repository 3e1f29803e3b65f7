"""A game is its deal plus its moves. History, undo, records and replay all follow from that.

The package's `__init__` gives `Game` its `__str__` and `_repr_html_`, which need `display`.
"""

from collections.abc import Callable, Iterator, Sequence, Sized
from random import Random
from typing import Any, Literal, NamedTuple

from splendor.messages import Message
from splendor.rules import turn
from splendor.rules.deal import NO_DEAL, Deal, set_up, shuffle_deal
from splendor.rules.errors import IllegalMove
from splendor.rules.expansions.posts import Keep
from splendor.rules.facts import Fact
from splendor.rules.moves import Move
from splendor.rules.refusal import checked
from splendor.rules.state import State, View
from splendor.rules.variant import Rules

_MUTABLE = (list, dict, set)


class Termination(NamedTuple):
    """Ends a game without a move: a seat resigns, times out or forfeits, or play is stopped."""

    cause: Literal["resignation", "timeout", "forfeit", "round cap", "abandoned"]
    seat: int | None = None


class BotSeat(NamedTuple):
    """Names the bot that plays a seat, and the turn (counted from 1) at which it took over."""

    name: str
    from_turn: int = 1


Cause = Literal["resigned", "timeout", "replaced", "returned", "forfeited", "freed", "played on"]


class Handover(NamedTuple):
    """A seat changed hands after `step` steps. `name` and `was_bot` describe who had it before."""

    seat: int
    step: int
    cause: Cause
    name: str
    was_bot: bool


MARKS = ("!", "?", "!!", "??", "!?", "?!")


Drawn = int | tuple[int, ...] | None
"""The card that a step drew, a tuple if it drew several, or None. A 0 means an empty deck."""


class Step(NamedTuple):
    """Holds a move as a record states it. Only a game from a position names the cards `drawn`."""

    move: Move
    mark: str = ""
    drawn: Drawn = None

    def __str__(self) -> str:
        cards = self.drawn if isinstance(self.drawn, tuple) else (self.drawn,)
        draw = "" if self.drawn is None else f", draw {' '.join(str(c or 'none') for c in cards)}"
        return f"{self.move}{draw}{self.mark}"


class Turn(NamedTuple):
    """Holds a turn with its comment, and the variations that could be played in its place."""

    number: int
    steps: tuple[Step, ...]
    comment: str = ""
    variations: tuple[tuple["Turn", ...], ...] = ()


Variation = tuple[Turn, ...]


class Game:
    """A game of Splendor. `players` is a number or the names in turn order; seat 0 starts.

    Any house rule of `Rules` can be given by name, as in `Game(3, target=21)`, and so can the
    expansions, as in `Game(expansions=["cities", "orient"])`.
    """

    def __init__(
        self, players: int | Sequence[str] = 2, *, seed: int | None = None, **house_rules: Any
    ) -> None:
        rules = Rules.from_keywords(**house_rules)
        if isinstance(players, str):
            raise TypeError("players is a number or a list of names, not one string")
        if not isinstance(players, Sized):
            rules.check_players(players)
            players = [f"Player {seat + 1}" for seat in range(players)]
        self._begin(rules, players, shuffle_deal(len(players), seed, rules))

    @classmethod
    def solo(
        cls,
        level: str = "easy",
        goal: str = "points",
        *,
        seed: int | None = None,
        name: str = "Solo",
        **house_rules: Any,
    ) -> "Game":
        return cls.from_rules(
            Rules.from_keywords(solo=level, goal=goal, **house_rules), [name], seed
        )

    @classmethod
    def from_rules(cls, rules: Rules, names: Sequence[str], seed: int | None = None) -> "Game":
        """Shuffles and deals a game of any rules."""
        return cls.from_deal(rules, names, shuffle_deal(len(names), seed, rules))

    @classmethod
    def from_deal(cls, rules: Rules, names: Sequence[str], deal: Deal) -> "Game":
        game = cls.__new__(cls)
        game._begin(rules, names, deal)
        return game

    @classmethod
    def from_position(cls, start: State, names: Sequence[str]) -> "Game":
        """Starts a game from a whole state. Its record lists no decks, but each card drawn."""
        game = cls.__new__(cls)
        game._begin(start.rules, names, NO_DEAL, start)
        return game

    def _begin(
        self, rules: Rules, names: Sequence[str], deal: Deal, start: State | None = None
    ) -> None:
        rules.check_players(len(names))
        if not all(isinstance(name, str) for name in names):
            raise TypeError("a player's name is a string")
        self.rules, self.deal = rules, deal
        self.names = list(names)
        self.bots: dict[int, BotSeat] = {}
        self.handovers: list[Handover] = []
        self.assisted: set[str] = set()
        self.headers: list[tuple[str, str]] = []
        self.termination: Termination | None = None
        # `records/tree.py` works with these three. Marks go by the index of their step, the others
        # by the number of their turn. The comment of turn 0 is that of the whole game.
        self.marks: dict[int, str] = {}
        self.comments: dict[int, str] = {}
        self.variations: dict[int, tuple[Variation, ...]] = {}
        self.move_times: dict[int, float] = {}
        """The seconds that each step took, by its index, for the steps whose time is known."""
        self._moves: list[Move] = []
        self._facts: list[tuple[Fact, ...]] = []
        self._states = [start or set_up(rules, len(names), deal)]
        self._enter(self._states[0])

    def _enter(self, state: State) -> None:
        self._state = state
        self._legal: list[Move] | None = None

    @property
    def state(self) -> State:
        """Returns the position with its hidden cards. Give a bot a `view` instead."""
        return self._state

    @property
    def starts_from_position(self) -> bool:
        return self.deal == NO_DEAL

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    def history_seen_by(self, seat: int | None) -> tuple[Move, ...]:
        """Returns the moves without the cards that other seats kept unseen, as in `keep -2`."""
        return tuple(
            move.unseen() if isinstance(move, Keep) and before.mover != seat else move
            for before, move, _ in self.steps()
        )

    @property
    def over(self) -> bool:
        return self._state.step is None

    @property
    def to_move(self) -> int | None:
        return None if self.over else self._state.mover

    @property
    def winners(self) -> tuple[int, ...]:
        return self._state.winners

    @property
    def step_count(self) -> int:
        return len(self._moves)

    def steps(self, first: int = 0) -> Iterator[tuple[State, Move, State]]:
        """Yields each move from step `first` on, with the states before and after it."""
        return zip(self._states[first:], self._moves[first:], self._states[first + 1 :])

    def turn_at(self, step: int) -> int:
        """Returns how many turns were finished after so many steps."""
        return self._states[step].turn

    def facts(self, step: int = -1) -> tuple[Fact, ...]:
        """Returns what happened in a step, by default the latest. Hidden cards are included."""
        return self._facts[step]

    def view(self, seat: int | None) -> View:
        """Returns what a seat may know. A `seat` of None is a spectator."""
        return self._state.view(seat)

    def known_view(self, seat: int | None, step: int | None = None) -> View:
        """Returns a seat's view after so many steps, or now, to show or to analyse.

        Unlike in `view`, a reserve that the record does not name is face down to its holder too.
        """
        return (self._state if step is None else self._states[step]).view(seat)

    def sample(self, seat: int | None, rng: Random) -> State:
        """Returns a full state that agrees with the seat's view."""
        return self.view(seat).sample(rng)

    def legal_moves(self) -> list[Move]:
        if self._legal is None:
            self._legal = turn.legal_moves(self._state)
        return self._legal.copy()

    def play(self, move: Move | str) -> Move:
        """Plays one step and returns it in canonical form. A refusal changes nothing."""
        move = checked(self._state, move, self._legal or ())
        self._append(move, *turn.play(self._state, move))
        return move

    def _append(self, move: Move, after: State, facts: tuple[Fact, ...]) -> None:
        self._moves.append(move)
        self._facts.append(facts)
        self._states.append(after)
        self._enter(after)

    def rewrite_variations(self, change: Callable[[Turn], Turn]) -> None:
        """Replaces each turn of every variation with what `change` makes of it."""

        def changed(variations: tuple[Variation, ...]) -> tuple[Variation, ...]:
            return tuple(
                tuple(change(one._replace(variations=changed(one.variations))) for one in line)
                for line in variations
            )

        self.variations = {number: changed(lines) for number, lines in self.variations.items()}

    def undo(self) -> Move | None:
        """Takes back the last step and returns it, or only lifts a termination and returns None.

        Its mark and time go with it, and a turn's comment and variations go with its first step.
        """
        move = None
        if self.termination is None:
            if not self._moves:
                raise IllegalMove(Message("rules.nothing_to_undo"))
            move = self._moves.pop()
            self._facts.pop()
            self._states.pop()
            now = len(self._moves)  # A handover is moved back, not undone.
            self.handovers = [h._replace(step=min(h.step, now)) for h in self.handovers]
            self.marks.pop(now, None)
            self.move_times.pop(now, None)
            if (before := self._states[-1]).step == "action":
                self.comments.pop(before.turn + 1, None)
                self.variations.pop(before.turn + 1, None)
        self.termination = None
        self._enter(self._states[-1])
        return move

    def resign(self, seat: int) -> None:
        """Gives up a solo or two-player game."""
        self.terminate(Termination("resignation", seat))

    def terminate(self, termination: Termination) -> None:
        """Ends the game without a move. If a seat is at fault, the others win."""
        seats = range(len(self.names))
        if self.over:
            raise IllegalMove(Message("rules.game_over"))
        if termination.cause in ("round cap", "abandoned"):
            termination = Termination(termination.cause)  # Nobody is at fault.
        elif termination.seat not in seats:
            raise IllegalMove(Message("rules.not_in_game"))
        if termination.cause in ("resignation", "timeout") and len(seats) > 2:
            raise IllegalMove(Message("rules.play_goes_on"))
        others = tuple(seat for seat in seats if seat != termination.seat)
        self.termination = termination
        self._enter(
            self._state._replace(step=None, winners=() if termination.seat is None else others)
        )

    def copy(self) -> "Game":
        """Returns an independent game in the same position, with the same history."""
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if isinstance(value, _MUTABLE) else value
            for name, value in vars(self).items()
        }
        return twin

    __copy__ = copy

    def become(self, other: "Game") -> None:
        """Turns this object into a copy of another game, for all who hold a reference to it.

        If the other game has no annotations, as when it was replayed, this one keeps its own.
        """
        own = self.marks, self.comments, self.variations
        self.__dict__ = vars(other.copy())
        if not (self.marks or self.comments or self.variations):
            self.marks, self.comments, self.variations = own
