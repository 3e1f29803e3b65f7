import json
import os
import re

import pytest
from helpers import SAMPLES

from splendor import Game, RecordError, dump, dumps, load, loads
from splendor.records.parser import parse_strict
from splendor.rules.game import BotSeat, Termination
from splendor.rules.words import SINGULAR


def sample(name):
    return (SAMPLES / f"{name}.splendor").read_text(encoding="utf-8")


WHOLE = sample("two-players")
DEAL = dumps(Game(["Ann", "Ben"], seed=7))  # Seven lines.
SOLO = dumps(Game.solo("hard", seed=7))  # Seven lines.

# Files that people have saved must open for ever: add samples, and never edit one.
OPENED = {
    "annotated": (["Ann", "Ben"], 5, False, ()),
    "position": (["Ann", "Ben"], 4, False, ()),
    "position-expansions": (["Ann", "Ben"], 6, False, ()),
    "two-players": (["Zoë", "René"], 78, True, (1,)),
    "solo-won": (["A"], 55, True, (0,)),
    "solo-lost": (["A"], 40, True, ()),
    "mid-turn": (["Ann #1", "李: 明, Jr.", "Random"], 65, False, ()),
    "expansions": (["Ann", "Ben"], 154, True, (1,)),
    "resigned": (["Ann", "Ben"], 2, True, (1,)),
}


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.splendor")), ids=lambda path: path.stem)
def test_samples_open_whole(path):
    game = load(path)
    assert (game.names, len(game.history), game.over, game.winners) == OPENED[path.stem]
    assert dumps(parse_strict(sample(path.stem))) == sample(path.stem)
    if path.stem == "mid-turn":  # This file keeps the name of a person whom a bot has replaced.
        assert [handover.name for handover in game.handovers] == [" Cy "]
    else:
        assert dumps(game) == sample(path.stem)


def outside_names(change):
    kept = ("Player:", "Event:")
    lines = WHOLE.splitlines(keepends=True)
    return "".join(line if line.startswith(kept) else change(line) for line in lines)


def gem_names(letters):
    return ", ".join(SINGULAR["WUGRKY".index(letter)] for letter in letters[0])


ORDINARY = {
    "crlf": WHOLE.replace("\n", "\r\n"),
    "crlf twice": WHOLE.replace("\n", "\r\r\n"),
    "cr": WHOLE.replace("\n", "\r"),
    "no last newline": WHOLE.rstrip(),
    "dos end": WHOLE + "\x1a",
    "bom in text": "\ufeff" + WHOLE,
    **{
        encoding: WHOLE.encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "upper": outside_names(str.upper),
    "lower": outside_names(str.lower),
    "tabs": outside_names(lambda line: line.replace(" ", "\t")),
    "no-break spaces": outside_names(lambda line: line.replace(" ", "\xa0")),
    "blank lines and indents": WHOLE.replace("\n", "  \n\n   "),
    "title": "Solo no more, game 2\n=====\n\n" + WHOLE,
    "brackets": re.sub(r"(?m)^(\d+)\.", r"\1)", WHOLE),
    "commas": re.sub(r"(?<=\d) (?=\d)", ", ", WHOLE),
    "wrapped decks": re.sub(r"(?m)^(Deck\d:(?: \d+){10})", "\\1\n", WHOLE),
    "spaced names": re.sub(r"Deck(\d):", r"Deck \1 :", WHOLE),
    "gem names": re.sub(r"(?m)(?<= )[WUGRKY]+(?=,|$)", gem_names, WHOLE),
    "no result": re.sub("Result.*\n", "", WHOLE),
}


@pytest.mark.parametrize("form", ORDINARY)
def test_ordinary_forms_read_like_the_clean_one(form):
    assert ORDINARY[form] != WHOLE
    assert dumps(loads(ORDINARY[form])) == WHOLE


BROKEN = {
    "empty": ("", 1, "no 'Format:' header"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 3, "not plain text"),
    "a stray zero": (DEAL + "\0 1. take RR", 8, "not plain text"),
    "a stray zero in bytes": (DEAL.replace("Ann", "A\0nn").encode(), 2, "not plain text"),
    "two stray zeros": (DEAL.replace("Ann", "A\0\0nn").encode(), 2, "not plain text"),
    "cut in a deck": (DEAL[: DEAL.index(" 60 ")], 5, "needs 30 level 2 cards and lists 5; is"),
    "cut in the deal": (DEAL[: DEAL.index("Nobles")], 6, "no 'Nobles:' header"),
    "cut utf-16": (DEAL.encode("utf-16")[:-1], 7, "is no noble"),
    "cut before the result": (WHOLE[: WHOLE.index("\n3. ")], 12, "line 5 gives a result"),
    "cut before resigning": (sample("resigned").partition("\n2. ")[0], 4, "cut short"),
    "wrong result": (WHOLE.replace("74 turns", "74 turns at least"), 5, "74 turns at least'"),
    "mistyped header": (DEAL + "Taget: 21", 8, "did you mean 'Target:'"),
    "header between two of ours": (DEAL + "Tage: 21", 8, "did you mean 'Target:'"),
    "misplaced goal": (SOLO + "Goal: cards", 8, "did you mean 'Solo:'"),
    "no colon": (DEAL + "Solo hard points", 8, "needs a colon"),
    "no colon in the title's place": ("Target 21\n" + DEAL, 1, "needs a colon"),
    "two games": (DEAL + DEAL, 8, "stands twice"),
    "card twice": (DEAL.replace(" 27 ", " 22 "), 4, r"22 is listed twice\. Card 27 is missing"),
    "card of another level": (DEAL.replace(" 27 ", " 47 "), 4, "'47' is no level 1 card"),
    "noble missing": (DEAL.replace("10 1 9", "10 1"), 7, "needs 3 nobles"),
    "one player": (DEAL.replace("Player: Ben\n", ""), 2, "2 to 4 players"),
    "solo level": (SOLO.replace("hard", "tough"), 3, "'tough' is no solo level"),
    "target": (DEAL + "Target: lots", 8, "the target is a number"),
    "takes": (DEAL + "Takes: two", 8, "no takes rule"),
    "bot": (DEAL + "Bot: player 3 is novice", 8, "names a player of this game"),
    "two bots in a seat": (DEAL + "Bot: player 2 is a\nBot: player 2 is b", 9, "another bot"),
    "a programmer's comment": (DEAL + "1. take RR // take KK", 8, "a comment or another turn"),
    "termination": (DEAL + "Termination: bedtime", 8, "resignation by player 2"),
    "position": (DEAL + "Position: x", 4, "not from both"),
    "newer format": (DEAL.replace("splendor 1", "splendor 3") + "Deck4: 1", 1, "3 is newer"),
    "illegal move": (DEAL + "1. take RR\n2. take RR", 9, "two rubies need a pile of four"),
    "noble that never came": (DEAL + "1. take RR, noble 1", 8, "already complete"),
    "turn skipped": (DEAL + "1. take RR\n3. take WW", 9, "should be turn 2, not 3"),
    "two turns in one": (DEAL + "1. take RR, take WW", 8, "already complete"),
    "step missing": (SOLO + "1. take RR\n2. take WW", 9, "its 'box' is missing"),
    "no move": (DEAL + "1.", 8, "has no move"),
    "another's turn": (DEAL + "Ben: takes 2 red", 8, "turn 1 is for 'Ann', not for 'Ben'"),
    "a stranger's turn": (DEAL + "Anne: takes 2 red", 8, "'anne' is no player"),
    "a name with no verb": (DEAL + "\nAnn: the ruby one", 9, "is no move"),
    "a target that is no number": (DEAL + "Target score: twenty-one", 8, "target is a number"),
    "a target as a house rule": (DEAL + "House rule: 21 points", 8, "add 'Target: 21'"),
    "a target in a title": ("21 points to win\n" + DEAL, 1, "add 'Target: 21'"),
    "a target in a reply": (f"> {DEAL}\nWe played until 21 points", 9, "add 'Target: 21'"),
    "another starter": (DEAL + "First player: Ben", 8, "first 'Player:' line"),
    "columns in another order": (
        DEAL + "Round|Ben|Ann\n1|take RR|take WW",
        8,
        "columns must be in the order",
    ),
    "an empty cell": (DEAL + "Round\tAnn\tBen\n1\t\ttake RR", 9, "is for 'Ann'"),
    "a turn numbered by a hash": (DEAL + "#1 take RR", 8, "a comment or a turn"),
    "a last turn set off": (DEAL + "\nAnn gives up", 9, "is no move"),
    "a last slip set off": (DEAL + "\nrserve 27", 9, "is no move"),
    "a mail wrapped in a turn": (f"{DEAL}> 1. take red, blue,\ngreen", 9, "no move and no header"),
    "too much prose": ("x\n" * 3_000 + DEAL, 2001, "at most 2000 lines"),
    "a mistyped verb": (DEAL + "1. take RR\n\ntkae WUG", 10, "is no move"),
    "a turn wrapped in two": (DEAL + "1. take red, blue,\ngreen", 9, "is no move and no header"),
    "prose amid the turns": (DEAL + "1. take RR\n\nHm\n2. take WW", 10, "is no move and no header"),
    "round skipped": (DEAL + "Round 1\ntake RR / take WW\nRound 3", 10, "be round 2, not 3"),
    "a target in a note": (DEAL + "Note: we played to 21", 8, "add 'Target: 21'"),
    "a rule in a title": ("Take up to 3!\n" + DEAL, 1, "sounds like a house rule"),
    "a target far from its name": (DEAL + "Trg: 21", 8, "add 'Target: 21'"),
    "a rule under another name": (DEAL + "Variant: up to three", 8, "add 'Takes: up-to-three'"),
    "players misnumbered": (DEAL.replace("Player:", "Player 1:"), 3, "this is player 2"),
    "an extra noble": (DEAL.replace("10 1 9", "10 1 11"), 7, "'Extra nobles: yes'"),
    "a draw against the decks": (DEAL + "1. reserve 27, draw 5", 8, "draws 32"),
    "a short result that is wrong": (WHOLE.replace("player 2 wins", "Zoë won"), 5, "moves give"),
    "a web page": ("<!DOCTYPE html>" + DEAL, 1, "splendor import"),
    "moves after the end": (WHOLE + "75. take WUG", 85, "over after turn 74"),
    "too many remarks": (DEAL + "Note: x\n" * 201, 208, "at most 200 remarks"),
    "too many headers": (DEAL + "Player: x\n" * 200, 201, "at most 200 game headers"),
    "over 1 MB": (DEAL + "#" * 1_000_000, None, "over 1 MB"),
    # These two take hours in a reader that is quadratic.
    "carriage returns": ("\r" * 900_000, 1, "no 'Format:' header"),
    "accents": (DEAL + "\u0301\u0316" * 200_000, 8, "at most 20,000 characters"),
}


@pytest.mark.parametrize("form", BROKEN)
def test_broken_forms_name_the_line_and_the_cause(form):
    text, line, reason = BROKEN[form]
    with pytest.raises(RecordError, match=reason) as error:
        loads(text)
    assert error.value.line == line
    assert line is None or str(error.value).startswith(f"line {line}: ")


def test_a_finished_record_cut_anywhere_is_refused():
    text = sample("resigned").rstrip()
    for length in range(len(text)):
        with pytest.raises(RecordError):
            loads(text[:length])


def test_a_noble_that_came_by_itself_may_be_written():
    game, lines = loads(WHOLE), WHOLE.splitlines()
    for before, _, after in game.steps():
        if before.step != "noble":
            for noble in set(before.nobles) - set(after.nobles):
                lines[10 + before.turn] += f", noble {noble}"
    assert lines != WHOLE.splitlines()
    assert dumps(loads("\n".join(lines))) == WHOLE


NAMES = [
    *("#1", "a # b", "Dr: No", "Lee, Jr.", "Анна", "李明", "ليلى", "🙂", "e\u0301", "\ufeffA"),
    *("", " ", " Cy", "A\xa0", "a\nTarget: 3", "a\rb", "a\u2028b", "\0", "\x1b[31m", "\ud800"),
    *('"', '""', '"Ace"', '" Ace"', '"a\\nb"', json.dumps(json.dumps(" x")), "C:\\new", "pass"),
]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_any_name_survives_a_file(name, tmp_path):
    game = Game([name, "Ben"], seed=1)
    game.headers.append(("Event", name))
    game.bots[1] = BotSeat(name)
    dump(game, tmp_path / "game.splendor")
    again = load(tmp_path / "game.splendor")
    assert (again.names, again.headers, again.bots) == (game.names, game.headers, game.bots)


def test_assistance_is_read_as_plain_words():
    assert "Assisted: hints, undo\n" in dumps(loads(DEAL + "Assisted: Undo;\x1b hints\ud800."))


def test_deeply_nested_quotes_are_peeled_once():
    values = [" x"]
    for _ in range(420):
        values.append('"' + values[-1].replace("\\", "\\u005c").replace('"', "\\u0022") + '"')
    assert loads(f"{DEAL}Event: {values[-1]}").headers == [("Event", values[-2])]


@pytest.mark.parametrize("name", ["Åsa", "Š", "€5", "ÉÉÉÉ", "“Ace”", "O\u2019Neil", "Søren"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_short_name_is_not_taken_for_another_encoding(name, encoding):
    assert loads(DEAL.replace("Ann", name).encode(encoding)).names == [name, "Ben"]


def test_a_comment_in_another_code_page_does_no_harm():
    assert dumps(loads(f"{DEAL}# テスト、。".encode("shift_jis"))).startswith(DEAL)


@pytest.mark.parametrize("name", ["Sloo", "Tkaes", "Takse", "Players", "Deck4", "Reslut"])
def test_typos_in_headers_are_refused(name):
    with pytest.raises(RecordError, match="did you mean"):
        loads(f"{DEAL}{name}: x")


@pytest.mark.parametrize(
    "name", ["Date", "Event", "Site", "Notes", "Place", "Table", "Seed", "Formatted", "OTB"]
)
def test_other_headers_are_kept(name):
    assert loads(dumps(loads(f"{DEAL}{name}: room #2"))).headers == [(name, "room #2")]


@pytest.mark.parametrize("name", ["Target", "Taget", "a:b", "a\nb", "", "1st"])
def test_a_header_that_would_not_read_back_is_not_written(name):
    game = Game()
    game.headers.append((name, "x"))
    with pytest.raises(ValueError, match="cannot be the name"):
        dumps(game)


def test_a_very_long_game_opens_again():
    game = Game(seed=1)
    while game.state.turn < 2_000:
        game.play(game.legal_moves()[0])
    assert loads(dumps(game)).state == game.state


def test_a_game_with_all_the_remarks_allowed_can_be_finished_and_opened():
    game = loads(DEAL + "Note: x\n" * 200)
    game.resign(0)
    assert loads(dumps(game)).winners == (1,)


@pytest.mark.parametrize(
    ("headers", "reason"),
    [([("Note", "x")] * 201, "at most 200"), ([("Note", "李" * 400_000)], "over 1 MB")],
    ids=["many", "large"],
)
def test_a_game_beyond_the_limits_is_not_written(headers, reason, tmp_path):
    game, path = Game(), tmp_path / "game.splendor"
    game.headers += headers
    with pytest.raises(ValueError, match=reason):
        dump(game, path)
    assert not path.exists()


@pytest.mark.parametrize(
    ("ending", "winners"), [(Termination("forfeit", 1), (0, 2)), (Termination("round cap"), ())]
)
def test_an_end_without_a_move_survives(ending, winners):
    game = Game(3)
    game.terminate(ending)
    again = loads(dumps(game))
    assert (again.termination, again.over, again.winners) == (ending, True, winners)


def test_a_failed_save_leaves_the_old_file_and_names_it(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.splendor"
    path.write_text(DEAL)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space") as error:
        dump(Game(), path)
    assert error.value.filename == str(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (DEAL, [path])


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
def test_saving_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "game.splendor", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    dump(loads(DEAL), link)
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == (DEAL, 0o600, True)


def test_saving_outlasts_a_program_that_holds_the_file_briefly(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError(13, "in use")] * 2

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(os, "replace", held)
    dump(loads(DEAL), tmp_path / "game.splendor")
    assert (tmp_path / "game.splendor").read_text() == DEAL
