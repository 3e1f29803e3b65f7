"""A game is its deal plus its moves. History, undo, records and replay all follow from that."""

from collections.abc import Iterator, Sequence, Sized
from random import Random
from typing import Any, Literal, NamedTuple

from splendor.rules.checking import checked
from splendor.rules.deal import NO_DEAL, Deal, set_up, shuffle_deal
from splendor.rules.errors import IllegalMove
from splendor.rules.legal import legal_moves
from splendor.rules.moves import Move
from splendor.rules.state import State, View, with_on_top
from splendor.rules.turn import after
from splendor.rules.variant import Rules

_MUTABLE = (list, dict, set)


class Termination(NamedTuple):
    """An end that is no move: a seat gives up, loses on time or forfeits, or play is stopped."""

    cause: Literal["resignation", "timeout", "forfeit", "round cap", "abandoned"]
    seat: int | None = None


class BotSeat(NamedTuple):
    """A seat that a bot plays: from the start, or taken over at a later turn (counted from 1)."""

    name: str
    from_turn: int = 1


Cause = Literal["resigned", "timeout", "replaced", "returned", "forfeited", "freed", "played on"]


class Handover(NamedTuple):
    """A seat changed hands after `step` steps. The rest is of whoever had it until then."""

    seat: int
    step: int
    cause: Cause
    name: str
    was_bot: bool


class Game:
    """A game of Splendor. `players` is a number or the names in turn order; seat 0 starts."""

    def __init__(
        self, players: int | Sequence[str] = 2, *, seed: int | None = None, **house_rules: Any
    ) -> None:
        rules = Rules.from_keywords(**house_rules)
        if isinstance(players, str):
            raise TypeError("players is a number or a list of names, not one string")
        if not isinstance(players, Sized):
            rules.check_players(players)
            players = [f"Player {seat + 1}" for seat in range(players)]
        self._begin(rules, players, shuffle_deal(len(players), seed, rules.nobles))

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
        return cls.from_deal(rules, names, shuffle_deal(len(names), seed, rules.nobles))

    @classmethod
    def from_deal(cls, rules: Rules, names: Sequence[str], deal: Deal) -> "Game":
        game = cls.__new__(cls)
        game._begin(rules, names, deal)
        return game

    @classmethod
    def from_position(cls, start: State, names: Sequence[str]) -> "Game":
        """Its record holds no bought cards and no decks, and names each card as it is drawn."""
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
        self.unnamed: set[int] = set()
        """Placeholder cards for the reserves which the record does not name."""
        self._moves: list[Move] = []
        self._states = [start or set_up(rules, len(names), deal)]
        self._enter(self._states[0])

    def _enter(self, state: State) -> None:
        self._state = state
        self._legal: list[Move] | None = None

    @property
    def state(self) -> State:
        """The whole truth, hidden cards included. Hand bots a `view`."""
        return self._state

    @property
    def starts_from_position(self) -> bool:
        return self.deal == NO_DEAL

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple(self._moves)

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
        """Each move after the `first` ones, between the states before and after it."""
        return zip(self._states[first:], self._moves[first:], self._states[first + 1 :])

    def view(self, seat: int | None) -> View:
        """What a seat may know; None is a spectator."""
        return self._state.view(seat)

    def sample(self, seat: int | None, rng: Random) -> State:
        """A full state that agrees with the seat's view."""
        return self.view(seat).sample(rng)

    def legal_moves(self) -> list[Move]:
        if self._legal is None:
            self._legal = legal_moves(self._state)
        return self._legal.copy()

    def play(self, move: Move | str) -> Move:
        """Play one step and return it in canonical form. A refusal changes nothing."""
        move = checked(self._state, move, self._legal or self.legal_moves())
        self._state, self._legal = after(self._state, move), None
        self._moves.append(move)
        self._states.append(self._state)
        return move

    def put_on_top(self, card: int) -> None:
        """Where the order of the decks is unknown: this card of theirs is the next to be drawn."""
        self._states[-1] = with_on_top(self._state, card)
        self._enter(self._states[-1])

    def undo(self) -> Move | None:
        """Take back the last step and return it, or only lift a termination and return None."""
        move = None
        if self.termination is None:
            if not self._moves:
                raise IllegalMove("there is no move to undo")
            move = self._moves.pop()
            self._states.pop()
            now = len(self._moves)  # A seat stays with whoever has it.
            self.handovers = [h._replace(step=min(h.step, now)) for h in self.handovers]
        self.termination = None
        self._enter(self._states[-1])
        return move

    def resign(self, seat: int) -> None:
        """Give up a solo or two-player game."""
        self.terminate(Termination("resignation", seat))

    def terminate(self, termination: Termination) -> None:
        """End the game without a move. The other seats win against one that is at fault."""
        seats = range(len(self.names))
        if self.over:
            raise IllegalMove("the game is over")
        if termination.cause in ("round cap", "abandoned"):
            termination = Termination(termination.cause)  # Nobody is at fault.
        elif termination.seat not in seats:
            raise IllegalMove("that player is not in this game")
        if termination.cause in ("resignation", "timeout") and len(seats) > 2:
            raise IllegalMove("with three or four players a bot takes the seat, and play goes on")
        others = tuple(seat for seat in seats if seat != termination.seat)
        self.termination = termination
        self._enter(
            self._state._replace(step=None, winners=() if termination.seat is None else others)
        )

    def copy(self) -> "Game":
        """An independent game in the same position, with the same history."""
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if isinstance(value, _MUTABLE) else value
            for name, value in vars(self).items()
        }
        return twin

    __copy__ = copy

    def become(self, other: "Game") -> None:
        """For whoever holds this game: go on as that one."""
        self.__dict__ = vars(other.copy())

    # These two import upward, and only when called: Python looks for them on the class itself.

    def __str__(self) -> str:
        from splendor.display.game import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from splendor.display.game import as_html

        return as_html(self)
