"""Records keep comments, marks and variations, and the tree can be read and changed."""

import random

import pytest
from helpers import MODES, SAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

from splendor import Game, RecordError, dumps, load, loads, tree
from splendor.records.from_position.draws import steps_with_draws
from splendor.records.from_position.following import correct_card
from splendor.records.parser import parse_strict
from splendor.records.reading import import_game
from splendor.rules.game import MARKS

DEAL = dumps(Game(["Ann", "Ben"], seed=7))  # Seven lines.
TREE = DEAL.replace("splendor 1", "splendor 2")
EXAMPLE = """
1. take WUG?    # Too slow.
  (1. reserve 84! 2. take KK (2. take RR))
2. take KK
"""
AWKWARD = [
    *("#", "(1. take RR)", ")", "\n", "\n\n", "2. buy 27", "Target: 21", "Ben starts", '"', "\\n"),
    *("--", "> ", "|", "\t", "  ", "<b>", "好棋", "ليلى", "🙂", "e\u0301", "\u2028x", "\ufeff"),
]
LETTERS = st.characters(exclude_categories=("Cc", "Cs"))
COMMENTS = st.lists(st.one_of(st.sampled_from(AWKWARD), st.text(LETTERS, max_size=12)), max_size=5)


def moves(game):
    return [*map(str, game.history)]


def grow(game, rng, comments, depth):
    """Plays random steps, and gives them random marks, comments and variations."""
    first = game.state.turn + 1
    for _ in range(rng.randint(1, 20 if depth == 0 else 5)):
        if not game.over:
            game.play(rng.choice(game.legal_moves()))
            game.marks[game.step_count - 1] = rng.choice([*MARKS, *[""] * 12])
    for turn in tree.turns(game, first):
        if rng.random() < 0.4:
            tree.annotate(game, turn.number, rng.choice(comments))
        while depth < 4 and rng.random() < 0.2:
            side = grow(tree.branch(game, turn.number), rng, comments, depth + 1)
            tree.add_variation(game, turn.number, side)
    return game


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.lists(COMMENTS.map("".join), min_size=1, max_size=6))
def test_random_trees_with_comments_in_any_script_are_saved_and_loaded_unchanged(seed, comments):
    rng = random.Random(seed)
    rules, players = rng.choice(MODES)
    game = Game.from_rules(rules, ["Ann", "Ben", "Cy", "Di"][:players], seed)
    if seed % 5 == 0:
        game = loads(dumps(Game.from_position(game.state, game.names)))
    tree.annotate(grow(game, rng, comments, 0), 0, comments[0])
    text = dumps(game)
    typed, notes = import_game(text.encode())
    assert not notes
    for again in (typed, parse_strict(text)):
        assert tree.turns(again) == tree.turns(game)
        assert again.comments.get(0, "") == game.comments[0]
        assert (again.history, dumps(again)) == (game.history, text)


def test_the_main_line_is_the_history_and_a_variation_is_a_game():
    game = loads(TREE + EXAMPLE)
    assert (moves(game), dumps(game)) == (["take WUG", "take KK"], TREE + EXAMPLE)
    assert moves(tree.variation(tree.variation(game, 1), 2)) == ["reserve 84", "take RR"]


def test_comments_alone_leave_the_format_at_1():
    text = f"{DEAL}\n# Шах\n1. take WUG    # One.\n    #\n    #   Two.\n"
    game = loads(text)
    assert (game.comments, dumps(game)) == ({0: "Шах", 1: "One.\n\n  Two."}, text)


@pytest.mark.parametrize(
    "typed",
    [
        "1) Take white, blue, green? #Too slow.\n[1. reserves #84! 2. took 2 black\n"
        "{2. take red red}\n\n]\nBen: take KK",
        "1. take WUG ? # Too slow.\n(1. reserve 84! 2. take KK (2. take RR)) 2. take KK",
        "Ann: take WUG\uff1f # Too slow.\n(1. reserve 84!, take gold\n2. take KK\n(2. take RR)).\n"
        "take KK",
    ],
)
def test_typed_annotations_are_kept(typed):
    assert dumps(loads(DEAL + typed)) == TREE + EXAMPLE


def test_a_variation_in_a_table_leaves_the_other_columns_in_place():
    game = loads(f"{DEAL}|Turn|Move|Notes|\n|1|take WUG (1. take RR)|not take UU|\n|2|take KK||")
    assert (moves(game), moves(tree.variation(game, 1))) == (["take WUG", "take KK"], ["take RR"])


def test_each_step_has_its_own_mark():
    text = dumps(Game.solo("hard", seed=7)) + "1. take WUG!?, box K??\n"
    assert loads(text).marks == parse_strict(text).marks == {0: "!?", 1: "??"}


@pytest.mark.parametrize(
    ("turns", "line", "cause"),
    [
        ("1. take WUG\n(1. buy 84)", 9, "'buy 84' is illegal"),
        ("1. take WUG\n(2. take KK)", 9, "should be turn 1"),
        ("1. take WUG\n(1. take RR # Good)\n2. take KK", 9, "never closed"),
        ("(1. take RR)\n1. take WUG", 8, "after the turn that it replaces"),
        ("1. take WUG\n" + "(1. take RR " * 51 + ")" * 51, 9, "at most 50 deep"),
        ("1. take WUG\n" + "(1. take RR\n" * 1_000, 59, "at most 50 deep"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("read", [loads, parse_strict])
def test_a_broken_variation_is_refused_with_its_line(read, turns, line, cause):
    with pytest.raises(RecordError, match=cause) as refused:
        read(TREE + turns)
    assert refused.value.line == line


def test_a_tree_past_the_limits_is_neither_read_nor_written(monkeypatch):
    game = loads(TREE + EXAMPLE)
    monkeypatch.setattr(tree, "MOST_VARIATION_TURNS", 2)
    for work in (lambda: dumps(game), lambda: loads(TREE + EXAMPLE)):
        with pytest.raises(ValueError, match="at most 2 turns"):
            work()


def test_a_control_character_in_a_comment_never_reaches_the_terminal(command, tmp_path):
    (tmp_path / "game").write_text(f"{DEAL}1. take WUG # \x1b[2Jgone\x9b [red]", encoding="utf-8")
    status, printed = command("import game")
    assert status == 0 and printed.out.endswith("# \ufffd[2Jgone\ufffd [red]\n")


def test_promoting_twice_restores_the_tree_and_deleting_leaves_the_rest():
    game = loads(TREE + EXAMPLE)
    tree.promote(game, 1)
    assert dumps(game).endswith(
        "1. reserve 84!\n  (1. take WUG?    # Too slow.\n  2. take KK)\n"
        "2. take KK\n  (2. take RR)\n"
    )
    tree.promote(game, 1)
    assert dumps(game) == TREE + EXAMPLE
    tree.delete_variation(game, 1)
    tree.annotate(game, 1, mark="")
    assert dumps(game) == f"{DEAL}\n1. take WUG    # Too slow.\n2. take KK\n"


def test_undo_takes_a_turns_annotations_with_it_and_a_copy_keeps_its_own():
    game = loads(TREE + EXAMPLE)
    twin = game.copy()
    game.undo(), game.undo(), game.play("take RR")
    assert (dumps(game), dumps(twin)) == (f"{DEAL}\n1. take RR\n", TREE + EXAMPLE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: tree.annotate(game, 3, "Later"), "no turn 3"),
        (lambda game: tree.annotate(game, 1, mark="+"), "is no mark"),
        (lambda game: tree.add_variation(game, 2, ["take RR", "buy 84"]), "more than you can pay"),
        (lambda game: tree.add_variation(game, 2, []), "at least one move"),
        (lambda game: tree.promote(game, 2), "no variation"),
    ],
    ids=range(5),
)
def test_a_refused_change_leaves_the_tree_as_it_was(change, cause):
    game = loads(TREE + EXAMPLE)
    with pytest.raises(ValueError, match=cause):
        change(game)
    assert dumps(game) == TREE + EXAMPLE


def test_a_game_with_no_turn_may_have_variations():
    text = f"{TREE}\n  (1. take RR 2. take WUG)\n  (1. take UU)\n"
    assert dumps(loads(text)) == dumps(parse_strict(text)) == text


def test_a_variation_follows_a_correction_and_is_kept_as_a_comment_if_it_becomes_impossible():
    game = load(SAMPLES / "position.splendor")
    tree.annotate(game, 29, "Blind.", "?")
    tree.add_variation(game, 29, ["take KK"])
    game = loads(dumps(game).replace("(29. take KK)", "(29. take KK) (29. reserve 12, draw 13)"))
    correct_card(game, 12, 14)
    assert "(29. reserve 14, draw 13)" in dumps(game)
    (bought, _), *later = steps_with_draws(game)
    game.replay(game.setup, [(bought, 12), *later])
    _, turn, *_ = tree.turns(loads(dumps(game)))
    assert (str(*turn.steps), len(turn.variations)) == ("reserve deck1?", 1)
    assert turn.comment == "Blind.\n  (29. reserve 14, draw 13)"


def test_a_name_is_replaced_in_every_comment():
    game = loads(f"{TREE}# ANN先手\n1. take WUG (1. take RR) # Ann's Annual plan")
    tree.rename_in_comments(game, 0, "X")
    assert dumps(game).endswith("# X先手\n1. take WUG\n  (1. take RR)    # X's Annual plan\n")
