"""Records as people type them. SPLENDOR_FUZZ multiplies the runs."""

import csv
import io
import os
import random

import pytest
from helpers import MODES, random_game

from splendor import CARDS, NOBLES, Game, RecordError, dumps, loads
from splendor.records.parser import parse_strict
from splendor.rules.faces import face_text
from splendor.rules.pieces import LETTERS, colours_of
from splendor.rules.words import COLOUR_NAMES, NUMBERS, SINGULAR

SCALE = int(os.environ.get("SPLENDOR_FUZZ", "1"))
DEAL = dumps(Game(["Ann", "Ben"], seed=7))
NAMES = ["Ann", "Mr Green", "Ruby", "Zoë", "李明", "R2", "Jack Box", "Pass", "Ann 2", "O'Neil"]
VERBS = {
    "take": ["take", "Takes", "took", "grabs", "picked up", "Take:"],
    "reserve": ["reserve", "reserves", "Reserved"],
    "buy": ["buy", "bought", "purchases", "BUYS"],
    "return": ["return", "discards", "puts back", "gave back"],
    "box": ["box", "boxes", "removes"],
}


def said_tokens(tokens, rng):
    names = rng.choice([LETTERS, COLOUR_NAMES, SINGULAR])
    counted = [(names[colour], count) for colour, count in enumerate(tokens) if count]
    words = rng.choice(
        [
            [names[colour] for colour in colours_of(tokens)],
            [f"{count} {name}" for name, count in counted],
            [f"{NUMBERS[count]} {name} chips" for name, count in counted],
            [f"{name} x{count}" for name, count in counted],
        ]
    )
    rng.shuffle(words)
    return rng.choice([" ", ", ", " and ", "/", " + ", " & "]).join(words)


def said_move(move, rng):
    verb = rng.choice(VERBS.get(move.kind.removesuffix("_blind"), [move.kind]))
    if move.kind in ("take", "return"):
        return f"{verb} {said_tokens(move.tokens, rng)}"
    if move.kind == "box":
        return f"{verb} {rng.choice([LETTERS, COLOUR_NAMES, SINGULAR])[move.colour]}"
    if move.kind == "reserve_blind":
        return f"{verb} {rng.choice(['deck', 'from deck ', 'top of level '])}{move.level}"
    if move.kind == "noble":
        return (
            f"noble {rng.choice([move.noble, f'({said_tokens(NOBLES[move.noble].needs, rng)})'])}"
        )
    if move.kind == "pass":
        return rng.choice(["pass", "passes"])
    card = CARDS[move.card]
    by_cost = f"the {SINGULAR[card.bonus]} card costing {said_tokens(card.cost, rng)}"
    text = f"{verb} {rng.choice([card.id, f'#{card.id}', face_text(card.id), by_cost])}"
    if move.kind == "buy" and move.payment:
        text += f" {rng.choice(['pay', 'paying', 'with'])} {said_tokens(move.payment, rng)}"
    return text


def said_game(game, rng):
    label = rng.choice(["{t}. ", "{t}) ", "Turn {t}: ", "Round {r}: ", "{t} ", "", "- "])
    name = rng.choice(["", "{}: ", "{} "])
    turns = {}
    for before, move, _ in game.steps():
        turns.setdefault(before.turn, []).append(said_move(move, rng))
    text, count = dumps(game).partition("\n\n")[0], len(game.names)
    for turn, steps in turns.items():
        lead = label.format(t=turn + 1, r=turn // count + 1) + name.format(game.names[turn % count])
        gap = rng.choice(["\n", "\n", "\n\n", " / ", "; ", " "]) if turn else "\n"
        text += gap + lead + rng.choice([", ", " and ", " then "]).join(steps)
        text += rng.choice(["", "", "", "!", "?!", "."])
    return rng.choice([lambda text: text, as_mail, as_spreadsheet])(text)


def as_mail(text):
    quoted = "".join(f"> {line}\n" for line in text.splitlines())
    return f"Subject: Re: our game\n\nOn Monday, Ann wrote:\n{quoted}\nTake care,\n-- \nRuby\n"


def as_spreadsheet(text):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([*line.split(": ", 1), ""] for line in text.splitlines())
    return sheet.getvalue()


def test_everyday_spellings_read_as_the_same_game_or_are_refused_with_their_line():
    rng, read, runs = random.Random(1), 0, 120 * SCALE
    for seed in range(runs):
        steps = zip(range(rng.randint(2, 80)), random_game(rng.choice(MODES[:9]), seed))
        *_, (_, game) = steps
        game.names = rng.sample(NAMES, len(game.names))
        text = said_game(game, rng)
        try:
            again = loads(text)
        except RecordError as error:
            assert 1 <= error.line <= text.count("\n") + 1
        else:
            assert (again.names, again.history) == (game.names, game.history), text
            read += 1
    assert read > 0.6 * runs


@pytest.mark.parametrize(
    "turns",
    [
        "1. take RR / take WUG\n2. reserve 27",
        "Round 1\nAnn takes 2 red\nBen takes W-U-G\n\nRound 2:\nann - reserves 27",
        "Player 1: take RR\nPlayer 2: take WUG\nP1: reserve 27, takes a gold, draws 32",
        "Moves: 1. take RR 2. take WUG 3. reserve 27.\n\nCheers,\nMr Green\nSent from my phone",
        'Ann\'s turn: "take RR"\nBen then takes WUG\nreserve 27, +1 gold\n\nWhat do you think?',
        "Round\tAnn\tBen\n1\ttake RR\ttake WUG\n2\treserve 27\n#3. take WRK\n\nRuby Smith",
        "Take: red red\nTake: white, blue, green\nReserve: #27 # good",
    ],
)
def test_ways_to_lay_out_turns(turns):
    assert [*map(str, loads(DEAL + turns).history)] == ["take RR", "take WUG", "reserve 27"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_with_a_column_for_each_player(delimiter):
    rows = [line.replace(":", "").split() for line in DEAL.splitlines()]
    rows += [["Round", "Ann", "Ben"], [1, "take red, red", "take WUG"], [2, "reserve 27", ""]]
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter).writerows(rows)
    assert dumps(loads(sheet.getvalue())) == f"{DEAL}\n1. take RR\n2. take WUG\n3. reserve 27\n"


@pytest.mark.parametrize("line", ["Target score: 21", "Points to win: 21", "Playing to: 21 pts"])
def test_a_target_in_other_words_counts(line):
    assert loads(DEAL.replace("Player", f"{line}\nPlayer", 1)).rules.target == 21


def test_a_resignation_a_short_result_and_faces_in_headers():
    deal = DEAL.replace("22 27", f"{face_text(22)}, 27").replace("10 1 9", "10 (4 W, 4 U) 9")
    game = loads(f"{deal}Result: Ben won\n1. take RR\nAnn resigns")
    assert (game.deal, game.winners) == (loads(DEAL).deal, (1,))


@pytest.mark.parametrize(
    "remark",
    [
        ("Target score", "21"),
        ("Ann", "take RR"),
        ("Note", "played to 21"),
        ("Points", "9"),
        ("Starts", "Ben"),
    ],
)
def test_a_remark_that_looks_like_a_rule_or_a_move_survives(remark):
    game = loads(DEAL + "1. take WUG")
    game.headers.append(remark)
    as_first_released = dumps(game).replace('"', "")
    for again in (loads(dumps(game)), parse_strict(as_first_released)):
        assert (again.headers, again.state) == ([remark], game.state)


@pytest.mark.parametrize("name", ["take W", "take WGK", "2. take", "Drew", "buy 27"])
def test_no_name_changes_a_written_game(name):
    game = Game([name, "Ben"], seed=7)
    game.headers.append(("Event", '"we played to 21"'))
    for move in ("take WGK", "take RR", "take WUR", "take WGK", "buy 27"):
        game.play(move)
    assert dumps(loads(dumps(game))) == dumps(game)


def test_a_finished_file_of_the_first_release_keeps_such_a_remark():
    *_, game = random_game(MODES[0], 1)
    game.headers.append(("Target score", "21"))
    assert dumps(loads(dumps(game).replace('"', ""))) == dumps(game)
