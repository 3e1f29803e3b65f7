"""Each reason is read back from its sentence, and held against its lines on the real deal."""

import json
import re
from collections import Counter
from itertools import accumulate, islice, pairwise

from helpers import SAMPLES, player, position

from splendor import NOBLES, Game, parse_move
from splendor.analysis.explanations import Explainer
from splendor.analysis.lines import Line
from splendor.messages import Message
from splendor.rules import nouns
from splendor.rules.payments import shortfall
from splendor.rules.position import for_sale
from splendor.rules.state import State
from splendor.rules.turn import after
from splendor.rules.variant import Rules

PLURAL = [str(nouns.gems(gem)) for gem in range(5)]
NUMBERS = ["none", "one", "two", "three", "four"]
WHEN = r"(now|next turn|in \w+ turns)"
CARD = r"(that card|card \d+)"
AFTER = "after the move played"
HOLDINGS = {
    "point": lambda player: player.points,
    "card": lambda player: len(player.cards),
    "token": lambda player: sum(player.tokens),
    "gold": lambda player: player.tokens[-1],
}


def faults():
    for text in (SAMPLES / "faults.jsonl").read_text().splitlines():
        found = json.loads(text)
        players, seed = found["players"], found["seed"]
        game = Game(players, seed=seed) if players > 1 else Game.solo("hard", seed=seed)
        moves = map(parse_move, found["moves"].split(","))
        states = list(accumulate(moves, after, initial=game.state))
        for at, _, *lines in found["faults"]:
            yield states[at], *([*map(parse_move, line.split(","))] for line in lines)


class Claims:
    """For each of `SENTENCES`, a method with what it asserts."""

    def __init__(self, start, better, played):
        self.start, self.me, self.first = start, start.mover, better[0]
        self.good, self.bad = (
            list(accumulate(line, State.play, initial=start)) for line in (better, played)
        )

    def check(self, reason):
        for name, pattern in SENTENCES.items():
            if found := re.fullmatch(pattern, reason):
                getattr(self, name)(*found.groups())
                return name
        raise AssertionError(f"an unknown sentence: {reason}")

    def card(self, words):
        return self.first.card if words == "that card" else int(words.split()[1])

    def turn(self, when):
        rounds = {"now": 0, "next turn": 1}.get(when) if when[:3] != "in " else None
        rounds = NUMBERS.index(when.split()[1]) if rounds is None else rounds
        return self.start.turn + rounds * len(self.start.players)

    def arrival(self, line, piece, *fields):
        """The seat and the turn of its first coming into one of these fields."""
        for before, then in pairwise(line):
            old, new = (state.players[before.mover] for state in (before, then))
            if any(piece in getattr(new, f) and piece not in getattr(old, f) for f in fields):
                return before.mover, before.turn
        return None, None

    def reaches(self, line, turn):
        return line[-1].over or line[-2].turn >= turn

    def piece(self, words):
        for id, noble in NOBLES.items():
            if words == str(Message("reason.noble_asking", needs=nouns.tokens(noble.needs))):
                return id, "nobles"
        return self.card(words), "cards"

    def after_turn(self, line, turn, seat):
        assert self.reaches(line, turn)
        return next((state for state in line if state.turn > turn), line[-1]).players[seat]

    def holdings(self, turn, seat, things):
        players = (self.after_turn(line, turn, seat) for line in (self.good, self.bad))
        return [HOLDINGS[things.removesuffix("s")](player) for player in players]

    def shortfalls(self, turn, seat, card):
        players = (self.after_turn(line, turn, seat) for line in (self.good, self.bad))
        return [shortfall(player, self.card(card)) for player in players]

    def rivals_turns(self, nth):
        """Each rival, with the turn that is their nth from now."""
        seats = len(self.start.players)
        turns = (self.start.turn + (nth - 1) * seats + later for later in range(1, seats))
        shown = (t for t in turns if self.reaches(self.good, t) and self.reaches(self.bad, t))
        return [(turn, turn % seats) for turn in shown]

    def ahead(self, more, things, when, fewer):
        held = self.holdings(self.turn(when or "now"), self.me, things)
        assert held == [int(more), int(fewer)] and held[0] > held[1]

    def held_back(self, fewer, things, turns, more):
        rivals = self.rivals_turns(NUMBERS.index(turns))
        assert [int(fewer), int(more)] in [self.holdings(*rival, things) for rival in rivals]
        assert int(fewer) < int(more)

    def idle(self, card, short, when):
        assert self.arrival(self.bad, self.card(card), "reserved") == (self.me, self.start.turn)
        me = self.after_turn(self.bad, self.turn(when), self.me)
        assert self.card(card) in me.reserved and shortfall(me, self.card(card)) == int(short)

    def less_short(self, fewer, card, more):
        assert self.shortfalls(self.start.turn, self.me, card) == [int(fewer), int(more)]
        assert int(fewer) < int(more) and self.card(card) in for_sale(self.start)

    def not_short(self, card, more):
        self.less_short(0, card, more)

    def rival_short(self, more, card, fewer):
        found = [self.shortfalls(*rival, card) for rival in self.rivals_turns(1)]
        assert [int(more), int(fewer)] in found and int(more) > int(fewer)

    def spares(self, gems, lack, card):
        bank = self.good[1].bank
        (gem,) = (gem for gem in range(5) if str(nouns.counted_gems(gem, bank[gem])) == gems)
        assert bank[gem] == self.bad[1].bank[gem] + 1
        assert self.start.player.missing(self.card(card))[gem] == int(lack) > 0

    def wins_now(self):
        self.should_win()
        assert self.good[-1].turn == self.start.turn + 1

    def should_win(self):
        assert self.good[-1].winners == (self.me,)
        assert self.bad[-1].winners != (self.me,) or self.bad[-1].turn > self.good[-1].turn

    def wins(self, when, card):
        self.should_win()
        assert self.arrival(self.good, self.card(card), "cards") == (self.me, self.turn(when))

    def threat(self, target, card):
        rival, turn = self.arrival(self.bad, self.card(card), "cards")
        assert rival not in (None, self.me)
        before, then, spared = (
            [state for state in line if state.turn <= until][-1].players[rival].points
            for line, until in ((self.bad, turn), (self.bad, turn + 1), (self.good, turn + 1))
        )
        assert max(before, spared) < int(target) == self.start.rules.target <= then

    def contested(self, verb, card, when):
        card = self.card(card)
        rival, _ = self.arrival(self.bad, card, {"buy": "cards", "reserve": "reserved"}[verb])
        assert rival not in (None, self.me)
        assert self.arrival(self.good, card, "cards", "reserved") == (
            self.me,
            self.turn(when or "now"),
        )

    def pile(self, gems, card):
        gem, card = PLURAL.index(gems), self.card(card)
        good, bad = (
            next(s for s in line if s.turn > self.start.turn) for line in (self.good, self.bad)
        )
        rival, _ = self.arrival(self.bad, card, "cards")
        assert good.bank[gem] == 0 < bad.bank[gem]
        assert rival != self.me and self.start.players[rival].missing(card)[gem]

    def returns(self, count, when):
        due = next(s for s in self.bad if s.step == "return" and s.turn == self.turn(when))
        assert sum(due.players[self.me].tokens) == 10 + int(count)
        assert not any(s.step == "return" and s.turn == due.turn for s in self.good)

    def can_wait(self, card, when):
        card = self.card(card)
        assert card in (*self.bad[1].players[self.me].cards, *self.bad[1].players[self.me].reserved)
        assert self.arrival(self.good, card, "cards", "reserved") == (self.me, self.turn(when))

    def delay(self, card):
        rival, turn = self.arrival(self.bad, self.card(card), "cards")
        other, later = self.arrival(self.good, self.card(card), "cards")
        assert rival not in (None, self.me) and self.reaches(self.good, turn)
        assert other != rival or later > turn

    def gets(self, words, when):
        assert self.arrival(self.good, *self.piece(words)) == (self.me, self.turn(when))
        seat, turn = self.arrival(self.bad, *self.piece(words))
        assert seat != self.me or turn > self.turn(when)

    def not_by_then(self, words, when):
        self.gets(words, when)
        assert self.reaches(self.bad, self.turn(when))

    def sooner(self, words, when, count):
        self.gets(words, when)
        later = (1 if count == "a" else NUMBERS.index(count)) * len(self.start.players)
        assert self.arrival(self.bad, *self.piece(words)) == (self.me, self.turn(when) + later)

    def goes_to_rival(self, words, when):
        self.gets(words, when)
        assert self.arrival(self.bad, *self.piece(words))[0] not in (None, self.me)

    def dry(self, card, when, gems):
        self.gets(card, when)
        then = next(s for s in self.bad if s.turn == self.turn("next turn"))
        gem = PLURAL.index(gems)
        assert not then.bank[gem] and then.players[self.me].missing(self.card(card))[gem]

    def instead(self, card, when, other):
        self.gets(card, when)
        assert self.arrival(self.bad, self.card(other), "cards")[0] == self.me
        assert self.arrival(self.good, self.card(other), "cards")[0] != self.me


VERB = "(?:should lead to buying|should bring|buys|brings)"
GETS = rf"it {VERB} (that card|card \d+|the noble .*?) {WHEN}"
SENTENCES = {
    "ahead": rf"it (?:should leave|leaves) you with (\d+) (\w+) ?{WHEN}?, against (\d+) {AFTER}",
    "held_back": r"it should keep \w+ opponent to (\d+) (\w+)"
    rf" for (\w+) more turns?, against (\d+) {AFTER}",
    "idle": rf"{AFTER}, {CARD} fills a place in the hand,"
    rf" and you would probably still be (\d+) tokens short of it {WHEN}",
    "less_short": rf"it leaves you (\d+) tokens? short of {CARD}, against (\d+) {AFTER}",
    "not_short": rf"it leaves you enough for {CARD}, and not (\d+) tokens? short as {AFTER}",
    "rival_short": r"after one more turn \w+ opponent would probably be"
    rf" (\d+) tokens? short of {CARD}, against (\d+) {AFTER}",
    "spares": r"it keeps (.*) in the bank, one more than the move played,"
    rf" and you lack (\d) for {CARD}",
    "wins_now": "it wins the game",
    "should_win": "it should win the game",
    "wins": rf"it should win the game {WHEN}, with {CARD}",
    "threat": rf"{AFTER}, \w+ opponent would probably reach (\d+) points with {CARD};"
    " this stops that",
    "contested": rf"{AFTER}, \w+ opponent would probably (buy|reserve) {CARD};"
    rf" this (?:takes it first|should take it first, {WHEN})",
    "pile": rf"it leaves no (\w+) in the bank, and \w+ opponent lacks them for {CARD}",
    "returns": rf"{AFTER}, (\d) tokens? must go back {WHEN}",
    "can_wait": rf"there is no hurry for {CARD}, as it should still be there {WHEN}",
    "delay": rf"{AFTER}, \w+ opponent would probably buy {CARD}; after this one, not as soon",
    "gets": GETS,
    "not_by_then": rf"{GETS}; {AFTER}, it does not come by then",
    "sooner": rf"{GETS}, (\w+) turns? sooner than {AFTER}",
    "goes_to_rival": rf"{GETS}; {AFTER}, it should go to \w+ opponent",
    "dry": rf"{GETS}; {AFTER}, the bank has no (\w+) left for it",
    "instead": rf"{GETS}, where the move played goes for {CARD}",
}


def test_no_reason_is_false_and_nearly_all_compare_the_two_lines():
    kinds = Counter()
    for state, better, played in faults():
        explainer = Explainer(state.view(state.mover), ids=True)
        advice = explainer.advise(better, played)
        reason = advice.params["reason"]
        if advice.code == "reason.better_by_itself":  # Such reasons are checked in test_effects.py.
            assert reason == explainer.explain(Line(better[0], [], [], 0)).reason
            kinds["by itself"] += 1
        else:
            kinds[Claims(state, better, played).check(reason.as_clause())] += 1
    print(kinds)
    assert kinds.total() >= 2000
    assert kinds.pop("by itself") <= 0.02 * kinds.total()
    assert set(kinds) == set(SENTENCES)


def test_a_hint_gives_the_same_reason_unless_the_next_best_move_is_as_good():
    compared = 0
    for state, *moves in islice(faults(), 100):
        explainer = Explainer(state.view(state.mover))
        reason = str(explainer.advise(*moves).params["reason"])
        if "this takes it first" in reason:
            clear, close = (
                explainer.explain(*(Line(m[0], [], m[1:], v) for m, v in zip(moves, (0.6, second))))
                for second in (0.5, 0.599)
            )
            assert str(clear.reason) == reason.replace("the move played", "the next best move")
            assert "next best" not in str(close.reason)
            compared += 1
    assert compared > 10


def test_a_target_of_one_point_is_singular():
    view = position(player(), player("RRRRR"), rules=Rules(target=1)).view(0)
    lines = [parse_move("reserve 43")], [parse_move("take WUG"), parse_move("buy 43")]
    assert "reach 1 point with" in str(Explainer(view).advise(*lines))
