"""`State` is a position, and `View` is what one seat may know of it. Each can make the other."""

from functools import reduce
from operator import index
from random import Random
from typing import Any

from splendor.rules.moves import Move
from splendor.rules.pieces import ALL_CARDS, BASE_DECKS, DECKS, LETTERS, plus
from splendor.rules.position import Player, Position, Stronghold, VisiblePosition, face_up
from splendor.rules.refusal import checked
from splendor.rules.turn import after, legal_moves
from splendor.rules.variant import Rules

_BASE_ROWS = len(BASE_DECKS)
_STRONGHOLD_KEYS = "card", "seat", "count"


class State(Position):
    """A position, hidden cards included. It never changes: a move makes a new one."""

    __slots__ = ()

    def legal_moves(self) -> list[Move]:
        return legal_moves(self)

    def play(self, move: Move | str) -> "State":
        """Returns the position after one step. Raises `IllegalMove` as `Game.play` does."""
        return after(self, checked(self, move))

    def view(self, seat: int | None) -> "View":
        """Returns what a seat may know. A `seat` of None is a spectator."""
        if seat is not None and seat not in range(len(self.players)):
            raise ValueError(
                f"there is no seat {seat!r}; they go from 0 to {len(self.players) - 1}"
            )
        return View(
            rules=self.rules,
            seat=None if seat is None else index(seat),  # JSON needs a plain int.
            turn=self.turn,
            step=self.step,
            passes=self.passes,
            winners=self.winners,
            bank=self.bank,
            market=self.market,
            decks=tuple(map(len, self.decks)),
            nobles=self.nobles,
            players=tuple(
                p if place == seat else _masked(p) for place, p in enumerate(self.players)
            ),
            pending=self.pending,
            cities=self.cities,
            strongholds=self.strongholds,
            offered=self.offered if seat == self.mover else tuple(map(_face_down, self.offered)),
            pair=self.pair,
            boxed=_boxed(self) if "orient" in self.rules.expansions else (),
        )


class View(VisiblePosition):
    """What one seat may know. Bots, browsers and environments get this and nothing else."""

    __slots__ = ()

    def legal_moves(self) -> list[Move]:
        """Returns this seat's moves. There are none unless it is to move."""
        return legal_moves(self) if self.seat == self.mover else []

    def unseen(self) -> list[list[int]]:
        """Returns each deck's cards that are still in it or that the seat did not see leave it."""
        seen = {*face_up(self), *self.offered, *self.boxed}
        for player in self.players:
            seen.update(player.cards, player.reserved)
        return [[card for card in deck.cards if card not in seen] for deck in self.rules.decks]

    def sample(self, rng: Random) -> State:
        """Returns a full state, drawn uniformly from those that look like this to the seat."""
        unseen = self.unseen()
        for cards in unseen:
            rng.shuffle(cards)

        def guessed(cards: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(unseen[DECKS[-card].row].pop() if card < 0 else card for card in cards)

        players = tuple(p._replace(reserved=guessed(p.reserved)) for p in self.players)
        offered = guessed(self.offered)
        shared = {field: getattr(self, field) for field in State._fields}
        return State(**shared)._replace(
            players=players, offered=offered, decks=tuple(map(tuple, unseen))
        )

    def to_json(self) -> dict[str, Any]:
        """Returns the view as plain dicts and lists, as bots and the API receive it."""
        return {
            "rules": self.rules.to_json(),
            "seat": self.seat,
            "turn": self.turn,
            "to_move": self.to_move,
            "step": self.step,
            "passes": self.passes,
            "over": self.over,
            "winners": list(self.winners),
            "bank": dict(zip(LETTERS, self.bank)),
            "market": [list(row) for row in self.market[:_BASE_ROWS]],
            "decks": list(self.decks[:_BASE_ROWS]),
            "nobles": list(self.nobles),
            "players": [_player_to_json(player, self.rules) for player in self.players],
            **({"pending": list(self.pending)} if self.pending else {}),
            **self._expansions_to_json(),
        }

    def _expansions_to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        if "cities" in self.rules.expansions:
            data["cities"] = list(self.cities)
        if "orient" in self.rules.expansions:
            data["orient"] = [list(row) for row in self.market[_BASE_ROWS:]]
            data["orient_decks"] = list(self.decks[_BASE_ROWS:])
        if "strongholds" in self.rules.expansions:
            data["strongholds"] = [dict(zip(_STRONGHOLD_KEYS, each)) for each in self.strongholds]
        if self.boxed:
            data["boxed"] = list(self.boxed)
        if self.offered:
            data["offered"] = list(self.offered)
        if self.pair is not None:
            data["pair"] = LETTERS[self.pair]
        return data

    @staticmethod
    def from_json(data: dict[str, Any]) -> "View":
        return View(
            rules=Rules.from_json(data["rules"]),
            seat=data["seat"],
            turn=data["turn"],
            step=data["step"],
            passes=data["passes"],
            winners=tuple(data["winners"]),
            bank=tuple(data["bank"][letter] for letter in LETTERS),
            market=tuple(map(tuple, [*data["market"], *data.get("orient", ())])),
            decks=(*data["decks"], *data.get("orient_decks", ())),
            nobles=tuple(data["nobles"]),
            players=tuple(map(_player_from_json, data["players"])),
            pending=tuple(data.get("pending", ())),
            cities=tuple(data.get("cities", ())),
            strongholds=tuple(
                Stronghold(*map(each.get, _STRONGHOLD_KEYS)) for each in data.get("strongholds", ())
            ),
            offered=tuple(data.get("offered", ())),
            pair=LETTERS.index(data["pair"]) if data.get("pair") else None,
            boxed=tuple(data.get("boxed", ())),
        )


def _boxed(state: State) -> tuple[int, ...]:
    """Returns the cards that are nowhere in the position. Every seat saw them go."""
    held = (player.cards + player.reserved for player in state.players)
    return tuple(
        sorted(set(ALL_CARDS).difference(*state.market, *state.decks, *held, state.offered))
    )


def _masked(player: Player) -> Player:
    if not any(player.blind):
        return player
    hand = zip(player.reserved, player.blind)
    return player._replace(reserved=tuple(_face_down(c) if blind else c for c, blind in hand))


def _face_down(card: int) -> int:
    return -ALL_CARDS[card].deck


def _player_to_json(player: Player, rules: Rules) -> dict[str, Any]:
    data: dict[str, Any] = {
        "tokens": dict(zip(LETTERS, player.tokens)),
        "cards": list(player.cards),
        "reserved": list(player.reserved),
        "blind": list(player.blind),
        "nobles": list(player.nobles),
        "points": player.points,
    }
    if "posts" in rules.expansions:
        data["posts"] = list(player.posts)
    if "orient" in rules.expansions:
        data["copies"] = [{"card": card, "gem": LETTERS[gem]} for card, gem in player.copies]
    return data


def _player_from_json(data: dict[str, Any]) -> Player:
    player = Player(
        tokens=tuple(data["tokens"][letter] for letter in LETTERS),
        cards=tuple(data["cards"]),
        reserved=tuple(data["reserved"]),
        blind=tuple(data["blind"]),
        nobles=tuple(data["nobles"]),
        points=data["points"],
        posts=tuple(data.get("posts", ())),
        copies=tuple((each["card"], LETTERS.index(each["gem"])) for each in data.get("copies", ())),
    )
    return player._replace(
        bonuses=reduce(plus, map(player.bonuses_of, player.cards), player.bonuses)
    )
