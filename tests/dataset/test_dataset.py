from random import Random

import numpy as np
import pyarrow.parquet as pq
import pytest
from helpers import MODES, SAMPLES, random_game

import splendor
from splendor.dataset import parquet
from splendor.dataset import rows as sources
from splendor.envs.episode import Episode
from splendor.rules.game import BotSeat
from splendor.rules.handovers import give_to_bot, hand_over
from splendor.rules.variant import EXPANSIONS, Rules

WITH_EXPANSIONS = [(Rules(expansions=EXPANSIONS[1:]), 3), (Rules(expansions=["cities"]), 2)]


@pytest.mark.parametrize(
    ("modes", "version"), [(MODES[:8:2], b"1 v0"), (WITH_EXPANSIONS, b"2 expansions-v0")]
)
def test_records_give_the_rows_that_an_environment_would(printed, tmp_path, modes, version):
    (tmp_path / "games/deep").mkdir(parents=True)
    for seed, mode in enumerate(modes):
        *_, game = random_game(mode, seed)
        splendor.dump(game, tmp_path / f"games/deep/{seed}.splendor")
    printed("dataset out.parquet games")
    table = pq.read_table(tmp_path / "out.parquet")
    rows, about = table.to_pylist(), table.schema.metadata
    assert [about[b"splendor.format"], about[b"splendor.observation"]] == version.split()
    episodes = [Episode(*mode, seed) for seed, mode in enumerate(modes)]
    for row in rows:
        episode = episodes[row["game"] - 1]
        assert (row["seat"], row["turn"]) == (episode.game.to_move, episode.game.state.turn + 1)
        assert row["observation"] == episode.observation(row["seat"]).tolist()
        assert row["mask"] == episode.mask(row["seat"]).tolist() and row["visits"] is None
        assert row.get("expansions") == episode.game.rules.to_headers().get("Expansions")
        episode.act(row["action"], "raise")
    assert {row["move"] for row in rows} == {str(m) for e in episodes for m in e.game.history}
    assert any(" pay " in row["move"] for row in rows)
    for row in rows:
        winners = episodes[row["game"] - 1].game.winners
        assert row["result"] == (row["seat"] in winners) / max(1, len(winners))


def test_self_play_has_visits_and_is_the_same_for_any_jobs(printed, tmp_path, monkeypatch):
    monkeypatch.setattr("splendor.dataset.parquet.GROUP_ROWS", 100)
    for jobs in (1, 2):
        options = f"--simulations 9 --values 2 --seed 1 --jobs {jobs}"
        printed(f"dataset {jobs}.parquet --self-play 4 {options}")
    table = pq.read_table(tmp_path / "1.parquet")
    assert table == pq.read_table(tmp_path / "2.parquet")
    assert pq.ParquetFile(tmp_path / "1.parquet").num_row_groups > 1
    assert {(r["player"], r["bot"]) for r in table.to_pylist()} == {("master@9", "master")}
    assert all(0 <= value <= 1 for value in table["value"].to_pylist())
    masks, visits = (np.stack(table[name].to_numpy()) for name in ("mask", "visits"))
    assert (visits.sum(1) == 9).all() and not visits[~masks].any()
    assert visits[np.arange(len(table)), table["action"].to_numpy()].all()


def test_self_play_takes_the_house_rules(printed, refused, tmp_path):
    printed("dataset out.parquet --self-play 1 --simulations 2 --seed 3 --target 1 --extra-nobles")
    first = pq.read_table(tmp_path / "out.parquet")["observation"][0].as_py()
    extra, plain = (Episode(Rules(target=1, extra_nobles=on), 2, 3) for on in (True, False))
    assert first == extra.observation(0).tolist() != plain.observation(0).tolist()
    assert "for --self-play" in refused("dataset out.parquet games --extra-nobles")


def test_self_play_takes_expansions_and_two_layouts_are_never_mixed(printed, refused, tmp_path):
    printed("dataset out.parquet --self-play 1 --simulations 4 --seed 3 --expansions all")
    table, episode = (
        pq.read_table(tmp_path / "out.parquet"),
        Episode(Rules(expansions=EXPANSIONS), 2, 3),
    )
    for row in table.to_pylist():
        assert row["observation"] == episode.observation(row["seat"]).tolist()
        assert sum(row["visits"]) == 4 and row["visits"][row["action"]]
        episode.act(row["action"], "raise")
    assert episode.game.over
    splendor.dump(episode.game, tmp_path / "all.splendor")
    for records in (f"all.splendor {RECORD}", f"{RECORD} all.splendor"):
        assert "all.splendor has expansions and" in refused(f"dataset out.parquet {records}")
    assert pq.read_table(tmp_path / "out.parquet") == table


def test_a_kept_card_that_the_record_does_not_name_has_no_row():
    record = """Format: splendor 2
Player: Ann
Player: Ben
Expansions: posts
Position: round 5, player 1 to move
Position: row 1 shows 2 27 28 23
Position: row 2 shows 49 67 46 44
Position: row 3 shows 86 71 90 84
Position: player 1 has 0 points, bonuses KKK, posts 4
Position: player 2 has 0 points, bonuses KKK, posts 4
Nobles: 1 2 3

9. reserve deck2, keep -2
10. reserve deck2, draw 61 50, keep 50
"""
    rows = sources.rows_of(splendor.loads(record), "typed")
    assert rows.move == ["reserve deck2", "reserve deck2", "keep 50"]
    assert rows.action.tolist() == [49, 49, 111]


def test_an_unfinished_game_has_no_result_and_a_bad_one_changes_nothing(printed, refused, tmp_path):
    game = splendor.load(SAMPLES / "two-players.splendor")
    game.undo()
    splendor.dump(game, tmp_path / "a.splendor")
    splendor.dump(splendor.Game(), tmp_path / "deal.splendor")
    assert "of 2 games" in printed("dataset out.parquet .")
    (tmp_path / "b.splendor").write_text("Format: splendor 9")
    assert "b.splendor: line 1" in refused("dataset out.parquet .")
    assert "ends in .parquet" in refused("dataset a.splendor b.splendor")
    assert "--self-play" in refused("dataset out.parquet")
    assert "cannot write" in refused("dataset absent/out.parquet a.splendor")
    assert set(pq.read_table(tmp_path / "out.parquet")["result"].to_pylist()) == {None}
    assert not list(tmp_path.glob("*.tmp"))


RECORD = f"'{SAMPLES / 'two-players.splendor'}'"


def test_each_decision_names_who_made_it():
    game = splendor.Game(["Ann", "mine"], seed=1)
    game.bots[1] = BotSeat("my.py:Bot")
    for turn in range(6):
        if turn == 2:
            give_to_bot(game, 0, "replaced", "novice")
        if turn == 4:
            hand_over(game, 0, "returned", "Ann", None)
        game.play(game.legal_moves()[0])
    rows = sources.rows_of(splendor.loads(splendor.dumps(game)), "typed")
    assert rows.player == ["Ann", "mine", "Novice", "mine", "Ann", "mine"]
    assert rows.bot == [None, "my.py:Bot", "novice", "my.py:Bot", None, "my.py:Bot"]


def test_values_are_the_movers_chances_and_are_there_only_if_asked_for(printed, tmp_path):
    printed(f"dataset out.parquet {RECORD}")
    assert set(pq.read_table(tmp_path / "out.parquet")["value"].to_pylist()) == {None}
    printed(f"dataset out.parquet {RECORD} --values 50")
    first, *_, last_but_one, last = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert 0.3 < first["value"] < 0.7
    assert all(abs(row["value"] - row["result"]) < 0.1 for row in (last_but_one, last))


def test_a_value_does_not_depend_on_cards_that_the_mover_cannot_see():
    state = splendor.Game(seed=1).state.play("reserve deck3")
    values = set()
    for seed in range(3):
        game = splendor.Game.from_position(state.view(1).sample(Random(seed)), "AB")
        game.play("take red red")
        values.update(sources.rows_of(game, "", valuation=sources.Valuation(50, None)).value)
    assert len(values) == 1


def test_a_data_set_without_the_later_columns_is_replaced(printed, tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        fields = list(parquet.BASE_SCHEMA)[:11]
        earlier.setattr(parquet, "BASE_SCHEMA", parquet.pa.schema(fields))
        printed(f"dataset out.parquet {RECORD}")
    assert pq.read_schema(tmp_path / "out.parquet").names[-1] == "result"
    printed(f"dataset out.parquet {RECORD}")
    assert "bot" in pq.read_schema(tmp_path / "out.parquet").names


def test_only_its_own_data_set_is_replaced(printed, refused, tmp_path):
    out = tmp_path / "out.parquet"
    printed(f"dataset out.parquet {RECORD}")
    assert "2 games are in out.parquet" in printed(f"dataset out.parquet {RECORD} {RECORD}")
    assert set(pq.read_table(out)["game"].to_pylist()) == {1, 2}
    pq.write_table(pq.read_table(out).sort_by("move"), out)
    for content in (out.read_bytes(), b"precious", b""):
        out.write_bytes(content)
        assert "choose another name" in refused(f"dataset out.parquet {RECORD}")
        assert out.read_bytes() == content
    assert list(tmp_path.glob("out*")) == [out]


@pytest.mark.parametrize(
    ("has_old", "event", "status"), [(0, "write", 2), (1, "write", 2), (1, "Ctrl-C", 130)]
)
def test_both_are_kept_if_the_name_is_taken_meanwhile_or_the_run_is_cut_short(
    command, tmp_path, monkeypatch, has_old, event, status
):
    out, rows, calls = tmp_path / "out.parquet", sources.recorded_rows, []
    if has_old:
        command(f"dataset out.parquet {RECORD}")
    kept = b"of another run" if event == "write" else out.read_bytes()

    def disturbed(path):
        if calls and event == "Ctrl-C":
            raise KeyboardInterrupt
        if event == "write":
            out.write_bytes(kept)
        calls.append(path)
        return rows(path)

    monkeypatch.setattr(sources, "recorded_rows", disturbed)
    ended, said = command(f"dataset out.parquet {RECORD} {RECORD}")
    (spare,) = tmp_path.glob("out-*.parquet")
    assert (ended, out.read_bytes()) == (status, kept)
    assert spare.name in said.out and len(pq.read_table(spare))
