import pytest

import splendor
from splendor.display.log import verdict
from splendor.rules.handovers import give_to_bot, hand_over, player_of, revert_after


def game_with_moves(names, steps):
    game = splendor.Game(names, seed=1)
    play(game, steps)
    return game


def play(game, steps):
    for _ in range(steps):
        game.play(game.legal_moves()[0])


@pytest.mark.parametrize("name", ["Cy", "bot Novice", 'a "b"\n#', "Novice"])
def test_a_record_says_who_played_each_step(name):
    game = game_with_moves(["Ann", name], 2)
    give_to_bot(game, 1, "replaced", "novice")
    bot = game.names[1]
    play(game, 2)
    hand_over(game, 1, "returned", name, None)
    play(game, 2)
    read = splendor.loads(splendor.dumps(game))
    assert bot != name and (read.handovers, read.headers) == (game.handovers, [])
    assert [player_of(read, 1, step) for step in (1, 3, 5)] == [
        (name, False),
        (bot, True),
        (name, False),
    ]
    revert_after(read, 3)
    assert (read.names[1], read.bots[1].name) == (bot, "novice")


def test_a_header_of_that_name_in_other_words_is_a_remark():
    text = splendor.dumps(splendor.Game(seed=1)) + "Handover: at the pub\n"
    assert splendor.loads(text).headers == [("Handover", "at the pub")]


def test_an_older_record_that_names_the_person_credits_the_bot():
    old = (
        splendor.dumps(game_with_moves(["Ann", "Cy"], 4)) + "Bot: player 2 from turn 3 is random\n"
    )
    game = splendor.loads(old)
    game.resign(0)
    assert str(verdict(game)) == "Ann resigned, so the win goes to Random. Cy left the game."
    assert [player_of(game, 1, step) for step in (1, 3)] == [("Cy", False), ("Random", True)]


def test_a_player_whom_an_older_record_calls_you_has_no_name():
    old = splendor.dumps(game_with_moves(["You", "Cy"], 4))
    assert splendor.loads(old).names == ["Player", "Cy"]
    [handover] = splendor.loads(f"{old}Bot: player 1 from turn 3 is random").handovers
    assert handover.name == "Player"


def test_a_record_cut_off_before_a_handover_has_the_earlier_player():
    game = game_with_moves(["Ann", "Cy"], 4)
    give_to_bot(game, 1, "replaced", "novice")
    cut = splendor.loads(splendor.dumps(game).partition("\n3. ")[0])
    assert (cut.names, cut.bots, cut.handovers) == (["Ann", "Cy"], {}, [])
