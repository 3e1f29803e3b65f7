"""The headers of a record, and the game that they set up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from splendor.records.handovers import read_handover
from splendor.records.position_headers import PositionReader
from splendor.records.setup_position.draws import game_from
from splendor.records.text import read_value
from splendor.rules.deal import Deal, nobles_in_play
from splendor.rules.errors import RecordError
from splendor.rules.game import BotSeat, Game, Termination
from splendor.rules.notation import fold
from splendor.rules.pieces import CARDS_BY_LEVEL, LEVELS, NOBLES
from splendor.rules.variant import GOALS, Rules
from splendor.rules.words import listed, quoted

FORMAT = 1
HEADER = re.compile(r"\s*+([^\W\d_][\w\s.()'/-]{0,60}?)(?<!\s)\s*+[:\uff1a](.*)", re.DOTALL)

_REPEATABLE = ("player", "bot", "position")
_KNOWN = (
    *_REPEATABLE,
    *("format", "solo", "target", "takes", "deck1", "deck2", "deck3", "nobles"),
    *("result", "termination", "assisted"),
)
# Kept as remarks, these would change the game without a word.
_MISPLACED = {"goal": "Solo", "level": "Solo", "difficulty": "Solo"}
# Everyday headers that happen to lie near ours.
_HARMLESS = ("notes", "place", "table", "tables", "tags")


class Header(NamedTuple):
    line: int
    name: str
    text: str

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def words(self) -> list[str]:
        return re.findall(r"[^\s,;]+", fold(self.text))


def key_of(name: str) -> str:
    return re.sub(r"[\s_-]", "", fold(name))


def is_known(name: str) -> bool:
    return key_of(name) in _KNOWN


def near_miss(name: str) -> str | None:
    """The header of ours that this name is probably a slip for."""
    key = key_of(name)
    if key in _HARMLESS:
        return None
    for known in get_close_matches(key, _KNOWN):
        if _is_typo(key, known):
            return known.title()
    return _MISPLACED.get(key)


def _is_typo(typed: str, meant: str) -> bool:
    """Similarity alone would also refuse honest headers, such as `Formatted` or `Results by`."""
    changes = SequenceMatcher(None, typed, meant).get_opcodes()
    letters = sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")
    swaps = (meant[:n] + meant[n + 1] + meant[n] + meant[n + 2 :] for n in range(len(meant) - 1))
    return letters <= (2 if len(meant) > 5 else 1) or typed in swaps


@contextmanager
def errors_at_line(line: int) -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(str(error), line) from None


class Headers:
    """A record's headers; `end` is the line blamed for one that is missing."""

    def __init__(self, headers: list[Header], end: int) -> None:
        self._end = end
        self._known: dict[str, list[Header]] = {key: [] for key in _KNOWN}
        self._others: list[Header] = []
        for header in headers:
            self._known.get(header.key, self._others).append(header)
        if stated := self.get("format"):
            _check_format(stated)  # First: a newer format may have headers of its own.
        self._check_names()

    def get(self, key: str) -> Header | None:
        return next(iter(self._known[key]), None)

    def _need(self, key: str) -> Header:
        if header := self.get(key):
            return header
        hint = (
            "starts with 'Format: splendor 1'" if key == "format" else "needs one; is it cut short?"
        )
        raise RecordError(f"no '{key.title()}:' header up to here; a record {hint}", self._end)

    def _check_names(self) -> None:
        for header in self._others:
            if meant := near_miss(header.name):
                reason = f"unknown header {quoted(header.name)}; did you mean '{meant}:'?"
                raise RecordError(reason, header.line)
        for key, found in self._known.items():
            if len(found) > 1 and key not in _REPEATABLE:
                reason = f"'{key.title()}:' stands twice, here and on line {found[0].line}"
                raise RecordError(f"{reason}; a file holds one game", found[1].line)
        self._need("format")

    def new_game(self, drawn: Sequence[int]) -> Game:
        """`drawn` holds the cards that the turns name, which a position must leave in its decks."""
        self._need("player")
        rules, players = self._rules(), self._known["player"]
        with errors_at_line(players[-1].line):
            rules.check_players(len(players))
        names = [read_value(player.text) for player in players]
        if self.get("position"):
            game = self._from_position(rules, names, drawn)
        else:
            game = Game.from_deal(rules, names, self._deal(len(names)))
        game.bots = dict(_bot_seat(header, len(players)) for header in self._known["bot"])
        for header in self._others:
            handover = read_handover(header.name, header.text)
            if handover and handover.seat < len(names):
                game.handovers.append(handover)
            else:
                game.headers.append((header.name, read_value(header.text)))
        game.handovers.sort(key=lambda handover: handover.step)
        if assisted := self.get("assisted"):
            words = re.findall(r"[\w-]+", fold(assisted.text))  # They are written back unquoted.
            game.assisted = set(words) - {"no", "none", "false"}
        return game

    def _deal(self, players: int) -> Deal:
        decks = tuple(
            _ids(self._need(f"deck{level}"), f"level {level} card", cards, len(cards))
            for level, cards in zip(LEVELS, CARDS_BY_LEVEL)
        )
        nobles = _ids(self._need("nobles"), "noble", tuple(NOBLES), nobles_in_play(players))
        return Deal(decks, nobles)

    def _from_position(self, rules: Rules, names: list[str], drawn: Sequence[int]) -> Game:
        for level in LEVELS:
            if deck := self.get(f"deck{level}"):
                reason = "a record starts from the decks or from a 'Position:', not from both"
                raise RecordError(reason, deck.line)
        reader = PositionReader(rules, len(names))
        for header in self._known["position"]:
            with errors_at_line(header.line):
                reader.read(header.words)
        waiting = self._need("nobles")
        words = [] if waiting.words == ["none"] else waiting.words
        nobles = _ids(waiting, "noble", tuple(NOBLES), len(words)) if words else ()
        with errors_at_line(self._need("position").line):
            return game_from(reader.setup(nobles), names, drawn)

    def _rules(self) -> Rules:
        rules = Rules()
        if solo := self.get("solo"):
            with errors_at_line(solo.line):
                if len(solo.words) != 2:
                    raise ValueError(
                        f"'Solo:' takes a level and a goal ({listed(GOALS, 'or')}), as in "
                        f"'Solo: hard points', not {quoted(solo.text.strip())}"
                    )
                level, goal = sorted(solo.words, key=lambda word: word in GOALS)
                rules = Rules(level, goal)
        if target := self.get("target"):
            with errors_at_line(target.line):
                stated = re.fullmatch(r"([0-9]{1,9})( points)?", " ".join(target.words))
                if not stated:
                    raise ValueError(f"the target is a number, not {quoted(target.text.strip())}")
                rules = replace(rules, target=int(stated[1]))
        if takes := self.get("takes"):
            with errors_at_line(takes.line):
                rules = replace(rules, takes=re.sub("[_\u2010-\u2015]", "-", "-".join(takes.words)))
        return rules


def termination_of(header: Header) -> Termination:
    match header.words:
        case ["round", "cap"]:
            return Termination("round cap")
        case ["resignation", "by", "player", "1" | "2" | "3" | "4" as player]:
            return Termination("resignation", int(player) - 1)
        case ["forfeit", "by", "player", "1" | "2" | "3" | "4" as player]:
            return Termination("forfeit", int(player) - 1)
    reason = "'Termination:' is 'resignation by player 2', 'forfeit by player 2' or 'round cap'"
    raise RecordError(reason, header.line)


def _check_format(header: Header) -> None:
    stated = re.fullmatch(r"splendor ?([0-9]{1,9})(\.0)?", " ".join(header.words))
    if not stated or int(stated[1]) < 1:
        reason = f"the format should be 'splendor {FORMAT}', not {quoted(header.text.strip())}"
        raise RecordError(reason, header.line)
    if int(stated[1]) > FORMAT:
        reason = f"format {stated[1]} is newer than this program, which reads {FORMAT}; upgrade it"
        raise RecordError(reason, header.line)


def _ids(header: Header, kind: str, possible: tuple[int, ...], count: int) -> tuple[int, ...]:
    for word in header.words:
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) not in possible:
            reason = f"{quoted(word)} is no {kind}; they go from {possible[0]} to {possible[-1]}"
            raise RecordError(reason, header.line)
    ids = tuple(map(int, header.words))
    absent = [id for id in possible if id not in ids] if count == len(possible) else []
    lack = f" (missing: {listed(absent)})" if 0 < len(absent) <= 5 else ""
    if twice := [id for id, times in Counter(ids).items() if times > 1]:
        raise RecordError(f"{kind} {twice[0]} is listed twice{lack}", header.line)
    if len(ids) != count:
        cut = "; is the file cut short?" if len(ids) < count else ""
        reason = f"'{header.key.title()}:' needs {count} {kind}s and lists {len(ids)}{lack}{cut}"
        raise RecordError(reason, header.line)
    return ids


def _bot_seat(header: Header, players: int) -> tuple[int, BotSeat]:
    pattern = r"player\s+([1-4])(?:\s+from\s+turn\s+([0-9]{1,9}))?\s+is\s(.+)"
    stated = re.fullmatch(pattern, header.text.strip(), re.IGNORECASE | re.DOTALL)
    if not stated or int(stated[1]) > players:
        reason = "'Bot:' names a player of this game, as in 'player 2 is novice'"
        raise RecordError(f"{reason} or 'player 2 from turn 14 is novice'", header.line)
    return int(stated[1]) - 1, BotSeat(read_value(stated[3]), int(stated[2] or 1))
