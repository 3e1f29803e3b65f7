"""Records with expansions, as the program writes them and as people type them."""

import re

import pytest
from expansion_positions import ALL
from helpers import SAMPLES

from splendor import Game, RecordError, dumps, loads, tree
from splendor.records.filing import fingerprint
from splendor.records.parser import parse_strict
from splendor.rules.faces import face_text
from splendor.rules.facts import TookPost

WHOLE = (SAMPLES / "expansions.splendor").read_text(encoding="utf-8")
GAME = parse_strict(WHOLE)
HEADERS, TURNS = WHOLE.split("\n\n")
DEAL = dumps(Game(["Ann", "Ben"], seed=7, expansions=ALL))
BASE_DEAL = dumps(Game(["Ann", "Ben"], seed=7))


def with_header(text, name, value):
    return re.sub(f"(?m)^{name}: .*\n", f"{name}: {value}\n" if value else "", text)


def test_a_deal_has_format_2_the_orient_decks_and_cities_in_place_of_nobles():
    assert DEAL.startswith(f"Format: splendor 2\nPlayer: Ann\nPlayer: Ben\nExpansions: {ALL}\n")
    assert re.findall(r"(?m)^\w+", DEAL)[-4:] == ["Orient1", "Orient2", "Orient3", "Cities"]


BAD_DEALS = {
    "one tile": (with_header(DEAL, "Cities", "1 5 6"), 11, "5 and 6 are the two sides of one tile"),
    "city twice": (with_header(DEAL, "Cities", "1 5 5"), 11, "city 5 is listed twice"),
    "two cities": (with_header(DEAL, "Cities", "1 5"), 11, "needs 3 cities and lists 2"),
    "no such city": (with_header(DEAL, "Cities", "1 5 15"), 11, "'15' is no city"),
    "no cities": (with_header(DEAL, "Cities", ""), 10, "no 'Cities:' header"),
    "nobles too": (DEAL + "Nobles: 1 2 3\n", 12, "has no nobles"),
    "cities alone": (BASE_DEAL + "Cities: 1 3 5\n", 8, "needs 'cities' in the header"),
    "orient alone": (with_header(DEAL, "Expansions", "cities"), 8, "needs 'orient' in the header"),
    "no orient deck": (with_header(DEAL, "Orient2", ""), 10, "no 'Orient2:' header"),
    "orient in base": (DEAL.replace("Deck1: 22", "Deck1: 91"), 5, "'91' is no level 1 card"),
    "base in orient": (with_header(DEAL, "Orient1", "22"), 8, "'22' is no level 1 Orient card"),
    "unknown": (with_header(DEAL, "Expansions", "duel"), 4, "'duel' is no expansion"),
    "solo": (dumps(Game.solo(seed=7)) + "Expansions: posts\n", 8, "games of 2 to 4 players"),
}


@pytest.mark.parametrize("read", [loads, parse_strict])
@pytest.mark.parametrize(("text", "line", "reason"), BAD_DEALS.values(), ids=BAD_DEALS)
def test_a_bad_deal_is_refused_with_its_line(read, text, line, reason):
    with pytest.raises(RecordError, match=reason) as refused:
        read(text)
    assert refused.value.line == line


@pytest.mark.parametrize(
    ("header", "expansions"),
    [
        ("Expansions: posts", ("posts",)),
        ("expansion: Strongholds and the Trading Posts", ("posts", "strongholds")),
        ("Expansions: None", ()),
        ("Titles: two", ()),
    ],
)
def test_the_header_may_be_typed_freely(header, expansions):
    assert loads(BASE_DEAL.replace("Deck1", f"{header}\nDeck1")).rules.expansions == expansions


def test_a_typo_in_the_header_is_refused():
    with pytest.raises(RecordError, match="did you mean 'Expansions:'"):
        loads(BASE_DEAL + "Expansons: posts\n")


def test_the_orient_decks_may_list_faces():
    faces = (
        ", ".join(map(face_text, GAME.deal.decks[3])),
        ", ".join(map(face_text, GAME.deal.decks[4])),
    )
    text = with_header(with_header(WHOLE, "Orient1", faces[0]), "Orient2", faces[1])
    assert loads(text.replace("Orient2:", "Orient deck 2:")).deal == GAME.deal


def in_prose(turns):
    for strict, typed in {
        r"place (\d+)": r"puts a stronghold on \1",
        r"move (\d+) (\d+)": r"moves a tower from \1 to \2",
        r"remove (\d+)": r"removes the stronghold on \1",
        r"free (\d+)": r"takes \1 for free",
        r"gem (\w)": r"takes \1",
        "discard": "and discards",
        "orient": "top of Orient ",
        "keep": "keeps",
    }.items():
        turns = re.sub(strict, typed, turns)
    return turns


STYLES = {
    "prose": in_prose,
    "capitals": str.upper,
    "no commas": lambda turns: re.sub(", (?!buy)", " ", turns),
    "no numbers": lambda turns: re.sub(r"(?m)^\d+\. ", "", turns),
    "labelled moves": lambda turns: re.sub(r"(?m)^(\d+)\.", r"Move \1:", turns),
    "a step a line": lambda turns: re.sub(", (?!buy)", "\n  ", turns),
    "two turns a line": lambda turns: re.sub(r"(.*)\n(.*)\n", r"\1  \2\n", turns),
    "faces": lambda turns: re.sub(
        r"(buy|reserve|free|keep|place|remove) (\d+)",
        lambda move: f"{move[1]} {face_text(int(move[2]))}",
        turns,
    ),
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_typed_game_reads_as_it_means(style):
    assert loads(f"{HEADERS}\n\n{style(TURNS)}").history == GAME.history


def test_a_post_that_came_by_itself_may_be_noted_but_no_other():
    step, post = next(
        (step, fact.post)
        for step, move in enumerate(GAME.history)
        for fact in GAME.facts(step)
        if isinstance(fact, TookPost) and move.kind != "post"
    )
    turn = re.search(rf"(?m)^{GAME.turn_at(step) + 1}\. .*", WHOLE)[0]
    assert loads(WHOLE.replace(f"\n{turn}", f"\n{turn}, post {post}")).history == GAME.history
    with pytest.raises(RecordError, match="already complete before 'post"):
        loads(WHOLE.replace(f"\n{turn}", f"\n{turn}, post {post % 5 + 1}"))


def test_a_decline_is_never_guessed():
    with pytest.raises(RecordError, match="its conquest, or 'decline'"):
        loads(WHOLE.replace(", decline\n", "\n", 1))


def test_a_last_step_below_a_blank_line_is_not_taken_for_a_greeting():
    unfinished = with_header(WHOLE, "Result", "").partition(", decline")[0]
    assert str(loads(f"{unfinished}\n\nDecline the conquest").history[-1]) == "decline"


@pytest.mark.parametrize("read", [loads, parse_strict])
def test_the_new_steps_take_marks_comments_and_variations(read):
    game, step = GAME.copy(), [move.kind for move in GAME.history].index("copy")
    turn = game.turn_at(step) + 1
    game.marks[step] = "!?"
    tree.annotate(game, turn, "Why not move 47?")
    side = tree.branch(game, turn)
    side.play(tree.turns(game, turn)[0].steps[0].move)
    while side.state.step != "action":
        side.play(side.legal_moves()[-1])
    tree.add_variation(game, turn, side)
    assert tree.turns(read(dumps(game))) == tree.turns(game)


def test_one_deal_with_other_expansions_is_another_game():
    games = [Game(seed=7, expansions=names) for names in ("", "posts", "strongholds")]
    assert len(set(map(fingerprint, games))) == 3


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Expansions", "posts"),
        ("Expansions", "base game only"),
        ("Expansion", "no"),
        ("cities", "Paris and Rome"),
        ("Orient1", "x"),
    ],
)
def test_a_remark_from_before_the_expansions_is_kept_under_a_new_name(name, value):
    stored = dumps(Game(seed=1)).replace("\nPlayer", f"\n{name}: {value}\nPlayer", 1)
    for game in (loads(stored), parse_strict(stored)):
        assert game.headers == [(f"{name} remark", value)] and not game.rules.expansions
        assert loads(dumps(game)).headers == game.headers


@pytest.mark.parametrize("turn", ["1. take RR", "1. take RR!"])
def test_expansions_may_be_typed_above_the_players(turn):
    typed = BASE_DEAL.replace("splendor 1\n", "splendor 2\nExpansions: posts\n") + f"\n{turn}"
    assert loads(typed).rules.expansions == parse_strict(typed).rules.expansions == ("posts",)
