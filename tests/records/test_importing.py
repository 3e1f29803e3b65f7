"""The importer of typed text reads a line correctly, or refuses it, and says what it did.

SPLENDOR_FUZZ multiplies the runs.
"""

import csv
import io
import os
import random
import re

import pytest
from helpers import MODES, random_game

from splendor import Game, RecordError, dumps, loads
from splendor.records.parser import parse_strict
from splendor.records.reading import import_game

SCALE = int(os.environ.get("SPLENDOR_FUZZ", "1"))
DEAL = dumps(Game(["Ann", "Ben"], seed=7))  # Seven lines.
TURNS = "\n1. take WGK\n2. take RR\n3. take WUR\n4. take WGK\n5. buy 27\n"


def below_format(line, record=DEAL + TURNS):
    return record.replace("\n", f"\n{line}\n", 1)


def everywhere(line):
    typed = DEAL + TURNS.title()
    return [f"{line}\n{DEAL}{TURNS}", below_format(line, typed), f"{DEAL}{line}\n{TURNS}"]


HARMLESS = [
    *("Winning streak: 5", "Played today: 4", "Daily goal: 3", "Target practice: 10"),
    *("Games to win: 2", "Game total: 31", "Turns to win: 27", "First to move: 1", "Table: 21"),
    *("Starts: Ann", "Winner: Ben", "Start time: 19:30", "Ann\u2019s mood: fine", "Ort: München"),
]
RULES = [
    *("Starts: Ben", "First to move: Ben", "First to move: 2", "Turn order: Ben, Ann"),
    *("Who\u2019s first: player 2", "Note: Ben went first", "Event: Race to 21", "Ziel: 21"),
    *("Winning score: 18", "Note: a 12-point game", "Points: 9", "Variant: take up to three"),
    *("Opener: Ben", "先手: Ben"),
]
TITLES = [
    "Splendor to 21",
    "First to 12 wins",
    "Club night (21 pts)",
    "Ben starts",
    "Bis 21",
    "Marathon (to 21)",
]
UNREADABLE = [
    *("拿 白 蓝 绿", "R84", "b27", "WUG", "toma blanco, azul y verde", "Nimm weiß blau grün"),
    *("\U0001f534\U0001f534", "Red Blue Green", "Ben does the same", "Me: R84", "84", "Пас"),
    *("(reserve 84)", "(9. reserve 84)", "Thanks for the game\nR84", "the red one"),
    *("Round 1: \U0001f534\U0001f534", "Me: \U0001f534\U0001f534", "Me: red, red", "Me: 2 red"),
]


@pytest.mark.parametrize("line", HARMLESS)
def test_a_remark_sets_no_rule_and_is_noted(line):
    for text in everywhere(line):
        game, [note] = import_game(text)
        assert (note.kind, note.text) == ("remark", line) == ("remark", ": ".join(*game.headers))
        assert (game.state, game.names) == (loads(DEAL + TURNS).state, ["Ann", "Ben"])


@pytest.mark.parametrize("line", RULES + TITLES)
def test_a_line_that_may_state_a_rule_is_refused(line):
    for text in everywhere(line)[: 3 if line in RULES else 1]:
        with pytest.raises(RecordError, match=r"house rule|who starts") as error:
            loads(text)
        assert text.splitlines()[error.value.line - 1] == line


@pytest.mark.parametrize("line", [*RULES, "Ann: take RR"])
def test_a_record_of_an_earlier_release_keeps_a_remark_that_has_no_quotes(line):
    for record in (DEAL, DEAL + TURNS):
        game, [note] = import_game(below_format(line, record))
        assert (note.line, note.kind, note.text) == (2, "remark", line)
        assert (game.headers, game.state) == ([tuple(line.split(": "))], loads(record).state)


@pytest.mark.parametrize("value", ["no hints", "undo, but not hints", "without undo"])
def test_help_that_was_denied_is_not_read_as_used(value):
    with pytest.raises(RecordError, match="lists only the help that was used"):
        loads(f"{DEAL}Assisted: {value}")


def test_a_title_may_repeat_a_rule_that_a_header_states():
    assert loads(f"Splendor to 21\n{DEAL}Target: 21").rules.target == 21


@pytest.mark.parametrize("lines", UNREADABLE)
@pytest.mark.parametrize("above", [f"{DEAL}\n", DEAL + TURNS, f"{DEAL}{TURNS}\n"], ids=range(3))
def test_a_line_that_may_be_a_turn_is_refused(above, lines):
    with pytest.raises(RecordError) as error:
        loads(above + lines)
    assert error.value.line > above.count("\n")


@pytest.mark.parametrize(
    "turns",
    [
        "1. take WGK   take RR\n2. take WUR   take WGK\n3. buy 27",
        "Ann      Ben\n1. take WGK take RR\n2. take WUR! take WGK?\n3. buy 27 (0 points)",
        "Ann       Ben\ntake WGK  take RR\ntake WUR  take WGK\nbuy 27",
        "|**Ann**|**Ben**|\n|-|-|\n|take WGK|take RR|\n|take WUR|take WGK|\n|buy 27||",
        "1. take WGK\n1... take RR\n2. take WUR\n2... take WGK\n3. buy 27",
        "| # | Ann | Ben |\n|---|:--|---|\n| 1 | take WGK | take RR |\n| 2 | take WUR |"
        " take WGK |\n| 3 | buy 27 | |",
        "Round,Ann,Score,Ben,Score\n1,take WGK,0,take RR,0\n2,take WUR,0,take WGK,0\n3,buy 27,0,,",
        "Turn\tPlayer\tMove\tPoints\tNotes\n1\tAnn\ttake WGK\t0\tnot take RR\n2\tBen\ttake RR\t0\n"
        "3\tAnn\ttake WUR\t0\n4\tBen\ttake WGK\t0\n5\tAnn\tbuy 27\t0-0\tcheap",
        "Turn|Action|Card\n1|take|WGK\n2|take|RR\n3|take|WUR\n4|take|WGK\n5|buy|27",
        "Ann\u2019s turn: take WGK\nBen\u2018s move: take R2\ntake WUR\n"
        "take \u26aa\U0001f7e2\U0001f7e4\nbuy 27 +0",
        "1. take WGK (1. reserve 84 (1. take RR))\n2. take RR\n  (2. take UU)\n(3) take WUR\n"
        "4. take WGK\n5. buy 27",
    ],
    ids=range(11),
)
def test_ordinary_layouts(turns):
    assert loads(f"{DEAL}\n{turns}").history == loads(DEAL + TURNS).history


def test_apostrophes_in_names_and_tiers_for_decks():
    deal = DEAL.replace("Ann", "O'Neil")
    typed = re.sub("Deck(.)", r"Tier \1", deal) + "O\u2019Neil: take RR"
    assert dumps(loads(typed)) == f"{deal}\n1. take RR\n"


def test_two_turns_without_a_sign_between_them_need_numbers_that_count_rounds():
    with pytest.raises(RecordError, match=r"line 9: this should be turn 3"):
        loads(f"{DEAL}1. take WUG\n2. take KK reserve 84")


def test_every_line_that_is_not_strict_has_a_note(command, tmp_path):
    typed = below_format("Winning streak: 5", DEAL)
    typed = f"Friday\n{typed}Target score: 21\n\n1. take WUG (1. reserve 84)\n2. TAKE  KK # Hm\n"
    (tmp_path / "typed").write_text(f"{typed}Ann grabs 2 red\n\nCheers,\nAnn\n")
    status, printed = command("import typed")
    assert status == 0 and [*map(str, parse_strict(printed.out).history)][2:] == ["take RR"]
    assert printed.err.splitlines() == [
        "line 1: skipped 'Friday'",
        "line 3: kept 'Winning streak: 5' as a remark, which sets no rule",
        "line 10: read 'Target score: 21' as 'Target: 21'",
        "line 14: read 'Ann grabs 2 red' as '3. take RR'",
        "line 16: skipped 'Cheers,'",
        "line 17: skipped 'Ann'",
    ]


@pytest.mark.parametrize("mode", MODES[:8])
def test_what_we_write_needs_no_note_and_reads_alike_in_both_readers(mode):
    *_, game = random_game(mode, 1)
    game.headers += [("Date", "21 May"), ("Par", "21"), ("Starts", "B")]
    text = dumps(game)
    assert import_game(text).notes == []
    assert dumps(loads(text)) == dumps(parse_strict(text)) == text


@pytest.mark.parametrize("line", [*HARMLESS, *RULES, "Seat 2: Cy", "Tier 1: 3", "Ann: grabs RR"])
def test_any_remark_that_a_program_adds_survives(line):
    game = loads(DEAL + TURNS)
    game.headers.append(tuple(line.split(": ")))
    for again in (loads(dumps(game)), parse_strict(dumps(game))):
        assert (again.headers, again.state) == (game.headers, game.state)


@pytest.mark.parametrize(
    "change", ["1. Take WGK", "1. take KGW", "1) take WGK", "take WGK", "Date: x\n1. take WGK"]
)
def test_the_strict_parser_interprets_nothing(change):
    typed = (DEAL + TURNS).replace("1. take WGK", change)
    assert loads(typed).history == parse_strict(DEAL + TURNS).history
    with pytest.raises(RecordError, match="line 9"):
        parse_strict(typed)


def rows_of(game, scores):
    """Returns a table with a row for each round and a column for each player."""
    count, cells = len(game.names), {}
    for before, move, after in game.steps():
        steps = [*cells.get(before.turn, [""])[0].split(", "), str(move)]
        points = [after.players[before.mover].points] * scores
        cells[before.turn] = [", ".join(filter(None, steps)), *points]
    rows = [["Round", *(cell for name in game.names for cell in [name, *["Points"] * scores])]]
    for first in range(0, len(cells), count):
        turns = (cells.get(turn, []) for turn in range(first, first + count))
        rows.append([first // count + 1, *(cell for turn in turns for cell in turn)])
    return rows


def laid_out(game, rng):
    headers, _, turns = dumps(game).partition("\n\n")
    rows = rows_of(game, scores=rng.random() < 0.5)
    match rng.choice(["lines", "lines", "markdown", "sheet", "chess"]):
        case "markdown":
            turns = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
        case "chess":
            rounds = rows_of(game, scores=False)[1:]
            turns = "\n".join(f"{number}. {'   '.join(cells)}" for number, *cells in rounds)
        case "sheet":
            sheet, top = io.StringIO(), [line.split(": ", 1) for line in headers.splitlines()]
            csv.writer(sheet, delimiter=rng.choice(",;\t")).writerows([*top, [], *rows])
            return sheet.getvalue().splitlines()
    return f"{headers}\n\n{turns}".splitlines()


def a_remark(rng, game):
    """Returns words that say nothing of the game, though many sound like its moves and rules."""
    words = [
        *("winning", "streak", "played", "today", "to", "win", "first", "goal", "score", "game"),
        *("target", "points", "good", "the", "should", "better", "was", "not", "red", "round"),
        *("take", "buy", "pass", "noble", "好棋", "R84", "gg", "-", "|", "2", "5", "21", "27"),
        *game.names,
    ]
    said = " ".join(rng.choices(words, k=rng.randint(1, 4)))
    other = f"{rng.randint(1, 9)}. {rng.choice([*Game(seed=1).legal_moves()])}"
    named = f"{' '.join(rng.sample(words[:12], 2)).title()}: {rng.choice([said, 3, 12, 21])}"
    return rng.choice(
        [f"({said})", f"({other})", f"Note: {said}", f"So {said}", named, f"# {said}"]
    )


def test_no_remark_and_no_layout_gives_another_game_without_an_error():
    rng, read, runs = random.Random(23), 0, 200 * SCALE
    for seed in range(runs):
        *_, (_, game) = zip(range(rng.randint(2, 40)), random_game(rng.choice(MODES[:9]), seed))
        game.names = rng.sample(["Ann", "Ben", "Zoë", "李明", "O'Neil"], len(game.names))
        lines = laid_out(game, rng)
        meant = game.names, game.rules, game.deal, game.history, game.termination
        assert dumps(loads("\n".join(lines))) == dumps(game), lines

        place, remark = rng.randint(0, len(lines)), a_remark(rng, game)
        if lines[place - 1][:1].isdigit() and rng.random() < 0.5:
            lines[place - 1] += f" {remark}"
        else:
            lines.insert(place, rng.choice(["", "\n"]) + remark)
        text = "\n".join(lines)
        try:
            again = loads(text)
        except RecordError as error:
            assert 1 <= error.line <= text.count("\n") + 1
        else:
            if not re.search("(?m)^Target Score: [0-9]", text):  # That one is no remark.
                found = again.names, again.rules, again.deal, again.history, again.termination
                assert found == meant, text
            read += 1
    assert read > runs / 4
