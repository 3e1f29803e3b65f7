"""The headers of a record, and the game that they set up."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from splendor.records.handovers import read_handover
from splendor.records.header_names import KNOWN, REPEATABLE, Header
from splendor.records.position_headers import PositionReader
from splendor.records.remarks import read_remark
from splendor.records.setup_position.draws import game_from
from splendor.records.setup_position.placeholders import Draws
from splendor.records.text import read_value
from splendor.rules.deal import Deal, nobles_in_play
from splendor.rules.errors import RecordError
from splendor.rules.game import BotSeat, Game, Termination
from splendor.rules.pieces import ALL_NOBLES, CARDS_BY_LEVEL, LEVELS
from splendor.rules.spelling import fold
from splendor.rules.variant import GOALS, Rules
from splendor.rules.words import listed, quoted

FORMAT = 1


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
        self._known: dict[str, list[Header]] = {key: [] for key in KNOWN}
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
            if meant := header.meant:
                reason = f"unknown header {quoted(header.name)}; did you mean '{meant}:'?"
                raise RecordError(reason, header.line)
        for key, found in self._known.items():
            if len(found) > 1 and key not in REPEATABLE:
                reason = f"'{key.title()}:' stands twice, here and on line {found[0].line}"
                raise RecordError(f"{reason}; a file holds one game", found[1].line)
        self._need("format")

    def names(self) -> list[str]:
        self._need("player")
        players = self._known["player"]
        if any(player.seat is not None for player in players):
            players = sorted(players, key=lambda player: player.seat or 0)
            for seat, player in enumerate(players):
                if player.seat != seat:
                    raise RecordError("number every player, from 1 up, or none", player.line)
        return [read_value(player.text) for player in players]

    def doubtful_remarks(self) -> list[Header]:
        return [header for header in self._others if not header.is_remark]

    def new_game(self, draws: Draws) -> Game:
        """A position must leave in its decks what the turns draw."""
        rules, players = self._rules(), self._known["player"]
        with errors_at_line(players[-1].line):
            rules.check_players(len(players))
        names = self.names()
        if self.get("position"):
            game = self._from_position(rules, names, draws)
        else:
            game = Game.from_deal(rules, names, self._deal(rules, len(names)))
        game.bots = dict(_bot_seat(header, len(players)) for header in self._known["bot"])
        for header in self._others:
            handover = read_handover(header.name, header.text)
            if handover and handover.seat < len(names):
                game.handovers.append(handover)
            else:
                game.headers.append((header.name, read_remark(header)))
        game.handovers.sort(key=lambda handover: handover.step)
        if assisted := self.get("assisted"):
            words = re.findall(r"[\w-]+", fold(assisted.text))  # They are written back unquoted.
            game.assisted = set(words) - {"no", "none", "false"}
        return game

    def _deal(self, rules: Rules, players: int) -> Deal:
        decks = tuple(
            _ids(self._need(f"deck{level}"), f"level {level} card", cards, len(cards))
            for level, cards in zip(LEVELS, CARDS_BY_LEVEL)
        )
        return Deal(decks, self._nobles(rules, nobles_in_play(players)))

    def _nobles(self, rules: Rules, count: int | None) -> tuple[int, ...]:
        header = self._need("nobles")
        with errors_at_line(header.line):
            words = [] if header.words == ["none"] and count is None else header.pieces
            if extra := {str(id) for id in ALL_NOBLES if id not in rules.nobles}.intersection(
                words
            ):
                raise ValueError(f"noble {min(extra)} needs the house rule 'Extra nobles: yes'")
        if count is None and not words:
            return ()
        return _ids(header, "noble", rules.nobles, len(words) if count is None else count)

    def _from_position(self, rules: Rules, names: list[str], draws: Draws) -> Game:
        for level in LEVELS:
            if deck := self.get(f"deck{level}"):
                reason = "a record starts from the decks or from a 'Position:', not from both"
                raise RecordError(reason, deck.line)
        reader = PositionReader(rules, len(names))
        for header in self._known["position"]:
            with errors_at_line(header.line):
                reader.read(header.pieces)
        nobles = self._nobles(rules, None)
        with errors_at_line(self._need("position").line):
            return game_from(reader.setup(nobles), names, draws)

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
                if target.points is None:
                    raise ValueError(f"the target is a number, not {quoted(target.text.strip())}")
                rules = replace(rules, target=target.points)
        if takes := self.get("takes"):
            with errors_at_line(takes.line):
                rule = re.sub("[_\u2010-\u2015]", "-", "-".join(takes.words))
                rules = replace(rules, takes=rule.replace("3", "three"))
        if extra := self.get("extranobles"):
            with errors_at_line(extra.line):
                if extra.words not in (["yes"], ["no"]):
                    raise ValueError("'Extra nobles:' is yes or no")
                rules = replace(rules, extra_nobles=extra.words == ["yes"])
        return rules


def termination_of(header: Header) -> Termination:
    match header.words:
        case ["round", "cap"]:
            return Termination("round cap")
        case ["abandoned"]:
            return Termination("abandoned")
        case ["resignation", "by", "player", "1" | "2" | "3" | "4" as player]:
            return Termination("resignation", int(player) - 1)
        case ["timeout", "by", "player", "1" | "2" | "3" | "4" as player]:
            return Termination("timeout", int(player) - 1)
        case ["forfeit", "by", "player", "1" | "2" | "3" | "4" as player]:
            return Termination("forfeit", int(player) - 1)
    forms = "'resignation by player 2', or so a timeout or a forfeit; or 'abandoned' or 'round cap'"
    reason = f"'Termination:' is {forms}"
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
    with errors_at_line(header.line):
        words = header.pieces
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) not in possible:
            reason = f"{quoted(word)} is no {kind}; they go from {possible[0]} to {possible[-1]}"
            raise RecordError(reason, header.line)
    ids = tuple(map(int, words))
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
