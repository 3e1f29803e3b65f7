"""The terminal game with the expansions."""

import io
import sys
from dataclasses import replace
from functools import cache

import pytest
from helpers import saved

import splendor
from splendor.bots import make_bot
from splendor.cli.terminal.explain import explain
from splendor.cli.terminal.prompts import help_lines, instruction, spelled_out
from splendor.cli.terminal.screen import Screen
from splendor.display.board import board, card_line
from splendor.records.from_position.game import PositionGame
from splendor.records.from_position.setup import Setup
from splendor.rules.expansions.posts import POSTS
from splendor.rules.faces import face_text
from splendor.rules.facts import Drew
from splendor.rules.pieces import ALL_CARDS, CITIES, NOBLES
from splendor.rules.position import Player, Stronghold
from splendor.rules.variant import EXPANSIONS


@cache
def whole_game():
    """Returns a game of two people in which six new steps come up, post 4's choice too."""
    game = splendor.Game(["Ann", "Ben"], seed=0, expansions=EXPANSIONS)
    bot, has_kept = make_bot("novice", seed=0), False
    while not game.over:
        state = game.state
        looks = 4 in state.player.posts and state.step == "action" and not has_kept
        game.play("reserve orient2" if looks else bot.choose(game.view(game.to_move)))
        has_kept |= looks
    return game


def game_at(step):
    game = whole_game().copy()
    while game.state.step != step:
        game.undo()
    return game


@pytest.mark.parametrize("step", ["keep", "copy", "free", "stronghold", "gem", "conquest"])
def test_a_game_goes_on_from_the_middle_of_a_turn_with_a_short_answer(play, home, tmp_path, step):
    game = game_at(step)
    splendor.dump(game, tmp_path / "game")
    move = game.legal_moves()[0]
    short = "y" if step == "conquest" else str(move).partition(" ")[2].lower()
    assert str(move) in instruction(game.view(game.to_move))
    play("game", typed=f"\n{short}\n")
    assert saved(home).history == (*game.history, move)


def test_every_move_can_be_typed_in_full():
    for before, move, _ in whole_game().steps():
        view = before.view(before.mover)
        assert splendor.parse_move(spelled_out(str(move), view), view) == move


def test_a_number_alone_removes_an_opponents_stronghold_and_no_declines_a_conquest():
    steps = (before for before, _, _ in whole_game().steps())
    state = next(s for s in steps if any(move.verb == "remove" for move in s.legal_moves()))
    move = state.legal_moves()[-1]
    assert spelled_out(f"#{move.card}", state.view(state.mover)) == f"remove {move.card}"
    game = game_at("conquest")
    assert spelled_out("No", game.view(game.to_move)) == "decline"


def test_undo_in_the_middle_of_a_turn_goes_back_to_its_start(play, home, tmp_path):
    game = game_at("free")
    splendor.dump(game, tmp_path / "game")
    play("game", typed="\nundo\n")
    assert (saved(home).state.step, saved(home).state.turn) == ("action", game.state.turn)


@pytest.mark.parametrize("answer", ["{card}", "undo\ntake WUG"])
def test_the_next_person_sees_neither_card_of_post_4(play, tmp_path, monkeypatch, answer):
    monkeypatch.setattr(Screen, "wipe", lambda screen: print("WIPED"))
    game = game_at("keep")
    offered = game.state.offered
    splendor.dump(game, tmp_path / "game")
    typed = answer.format(card=offered[0])
    shown = play("game", typed=f"\n{typed}\n\n\nboard\nmoves\ncards\n")
    before, _, own = shown.partition("when only you can see the screen")
    own, others = own.split("WIPED")
    for card in offered:
        assert [f"#{card} " in part for part in (before, own, others)] == [False, True, False]
        assert f"card {card} " not in others
    assert f"#{offered[0]} " not in str(game) + game._repr_html_()


def entered(state, names):
    """Returns a position as a person would enter it: of the bought cards, only the Orient's."""
    setup = Setup.of(state)
    players = (p._replace(cards=tuple(c for c in p.cards if c > 90)) for p in setup.players)
    return PositionGame(setup._replace(players=tuple(players)), names)


def test_a_real_table_is_followed_by_naming_the_face_of_each_card(play, home, tmp_path):
    real, typed = whole_game(), []
    first = game_at("keep").step_count - 1
    splendor.dump(entered(next(real.steps(first))[0], real.names), tmp_path / "game")
    for step, (before, move, _) in enumerate(real.steps(first), first):
        if step == first + 30:
            break
        if move.verb == "buy":
            move = replace(move, discard=move.in_full(before.player).discard)
        typed += [str(move), *(face_text(f.card) for f in real.facts(step) if isinstance(f, Drew))]
    shown = play("game", typed="\n".join(typed))
    assert "No:" not in shown and "Which level 2 Orient card came up?" in shown
    assert (saved(home).state.market, saved(home).state.turn) == (before.market, before.turn)


def test_at_a_real_table_no_card_is_made_up(play, home, tmp_path):
    start = splendor.Game(seed=1, expansions=EXPANSIONS).state
    players = Player(bonuses=(2, 0, 0, 0, 3), posts=(2, 4)), Player()
    market = (*start.market[:5], (113, 116))
    setup = Setup(start.rules, 20, start.bank, market, (), players, cities=(1, 3, 5))
    splendor.dump(PositionGame(setup, ["Ann", "Ben"]), tmp_path / "game")
    typed = "cards\nbuy 113\nreserve deck2\nunseen\nkeep -2\ncorrect city 1 to 2\n"
    shown = " ".join(play("game", typed=typed).split())
    assert "Ann: 5 cards, of which the record does not name 5" in shown
    assert "name the two cards that were given up" in shown
    assert "If you did not see it, type 'keep -2'" in shown
    assert (saved(home).known.players[0].reserved, saved(home).state.cities) == ((-2,), (2, 3, 5))


def test_the_end_names_the_city(printed, tmp_path):
    splendor.dump(whole_game(), tmp_path / "game")
    shown = " ".join(printed("replay game").split())
    assert "playing for a city" in shown and ": MET" in shown and "met the demands of" in shown
    assert "15 points" not in shown.partition("The win")[0]


def test_the_board_and_the_help_fit_80_columns():
    views = [before.view(before.mover) for before, _, _ in whole_game().steps()]
    lines = [line for view in views[::9] for line in board(view, ["李" * 30] * 2)]
    assert max(line.cell_len for line in lines) <= 80
    poor, rich = Player(), Player(tokens=(6, 6, 6, 6, 6, 0), bonuses=(1, 0, 0, 0, 0))
    reserves = [card_line(card, me) for card in ALL_CARDS for me in (poor, rich)]
    assert max(line.cell_len for line in reserves) <= 80 - len("  reserved ")
    assert max(map(len, help_lines(views[0])[:-1])) <= 80


def test_the_board_shows_what_a_player_can_do_with_each_card():
    game = splendor.Game(["Ann", "Ben"], seed=1, expansions="orient strongholds")
    ann = Player(tokens=(0, 0, 0, 3, 0, 0), cards=(1, 8, 96), bonuses=(2, 0, 0, 0, 0))
    state = game.state._replace(
        market=((None,) * 4, (43, 49, None, None), (None,) * 4, (93, 97), (None,) * 2, (113, 111)),
        players=(ann, Player()),
        strongholds=(Stronghold(49, 1, 2),),
    )
    shown = " ".join(" ".join(line.plain for line in board(state.view(0), game.names)).split())
    for part in [
        "#113 ruby 3pt cost 2 of your diamond cards BUY 2 cards -1pt",
        "#111 onyx 3pt cost 2 of your sapphire cards need 2 U cards",
        "└BUY 3R #96──────┘└closed──────────┘ ^^ Ben",
        "#93 copy cost 3U 2G copies a bonus need 3U 2G",
        "has 1 gold card, 3 strongholds in stock",
    ]:
        assert part in shown
    assert "need a bonus" in card_line(93, Player(tokens=(0, 3, 2, 0, 0, 0))).plain


def test_every_piece_can_be_explained():
    view = whole_game().view(None)
    kinds = {"card": ALL_CARDS, "noble": NOBLES, "city": CITIES, "trading post": POSTS}
    for kind, ids in kinds.items():
        for id in ids:
            [told] = explain(f"{kind} {id}", view)
            assert told.lower().startswith(f"{kind} {id}")
    assert explain("City #9", view) == [
        "City 9, Samarkand, asks for at least 14 points, 4 diamond cards and "
        "4 cards of any one other gem."
    ]
    assert explain(CITIES[view.cities[0]].name, view) == explain(f"city {view.cities[0]}", view)


def test_questions_set_up_a_game_with_expansions(play, home):
    shown = play(typed="4\nmoon\n3, cities\n1\n1\nnovice\nexplain 121\nhelp 96\nhelp\n")
    assert saved(home).rules.expansions == ("cities", "orient")
    assert "there is no card 121" in shown and "Card 96 is a level 1 gold card" in shown
    assert "Cities: the game ends" in shown and "A noble" not in shown


def test_a_house_rule_that_cities_ignore_is_pointed_out(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    _, printed = command("play --bot novice --expansions cities --target 21")
    assert printed.err == "With Cities, --target has no effect.\n"
    assert "21 points" not in printed.out
