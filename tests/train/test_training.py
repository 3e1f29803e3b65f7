import json
import os

import numpy as np
import pytest

if not os.environ.get("SPLENDOR_TRAINING"):
    pytest.importorskip("pytorch_optimizer", reason="training needs the extra 'train'")

from dataclasses import replace
from random import Random
from statistics import fmean
from threading import Semaphore

import torch
from helpers import with_on_top

from splendor import Game
from splendor.engine.game import convert
from splendor.engine.game.actions import RESERVE_BLIND, TAKE
from splendor.engine.game.expansions.position import WITH_CITIES, WITH_ORIENT
from splendor.engine.game.layouts import layout_in
from splendor.engine.network.definition import Shape
from splendor.engine.network.weights import load_weights, shipped
from splendor.engine.search import mcts
from splendor.engine.search.beam_kernels import new_workspace
from splendor.engine.search.tree import ROOT, SearchConfig, new_tree
from splendor.rules.variant import EXPANSIONS, HOUSE_RULES
from splendor.train.checkpoint import Checkpoint
from splendor.train.examples import features_of
from splendor.train.fitting import Learner
from splendor.train.gate import GateMatch, Score, play_gate_match
from splendor.train.luck import luck_of, play_with_luck
from splendor.train.model import Model, grown
from splendor.train.recipe import RECIPES, Recipe
from splendor.train.run import train
from splendor.train.selfplay import SelfPlay, random_rules, random_start, self_play

torch.set_num_threads(1)


def compiled(weights, packed):
    """Returns the compiled network's values for a position, and its actions with their priors."""
    tree = new_tree(1, SearchConfig(weights), seed=1, layout=layout_in(packed))
    mcts.begin(tree, packed, False)
    mcts.simulate(tree, 0)
    edges = tree.nodes[ROOT]["edges"]
    return tree.values.tolist(), tree.actions[:edges].tolist(), tree.priors[:edges].tolist()


def gate(*match, seed):
    return fmean(play_gate_match(GateMatch(*match, seed)))


def random_network(shape):
    """Returns a network in which no layer is zero."""
    network, rng = grown(None, shape), np.random.default_rng(1)
    noise = {name: rng.normal(0, 0.03, layer.shape) for name, layer in network.layers.items()}
    layers = {name: (layer + noise[name]).astype("f4") for name, layer in network.layers.items()}
    return replace(network, layers=layers)


@pytest.mark.parametrize(
    ("players", "shape", "expansions"),
    [
        (1, Shape(1, blocks=1, narrow=16, wide=16), ()),
        (2, Shape(), ()),
        (3, Shape(blocks=3, narrow=16, wide=48), ()),
        (4, Shape(2, narrow=80, wide=96), ()),
        (3, Shape(3), EXPANSIONS),
    ],
)
def test_the_engine_and_pytorch_agree_on_a_network_of_any_shape(players, shape, expansions):
    torch.manual_seed(1)
    weights = random_network(shape)
    positions = self_play(SelfPlay(None, players, 1, 10, 1, expansions))["position"][::3].copy()
    model = Model(weights, layout_in(positions))
    inputs = features_of(positions, shape)
    with torch.no_grad():
        strengths, logits = model({k: torch.tensor(v.copy()) for k, v in inputs.items()})
    values = strengths.sigmoid() if players == 1 else strengths.softmax(1)
    for index, packed in enumerate(positions):
        if not packed["blind"].any():  # Else the search has guessed other cards.
            compiled_values, actions, compiled_priors = compiled(weights, packed)
            by_turn = np.roll(compiled_values[:players], -int(packed["mover"]))
            assert by_turn == pytest.approx(values[index].numpy(), abs=1e-3)
            priors = logits[index, actions].softmax(0)
            assert compiled_priors == pytest.approx(priors.numpy(), abs=1e-3)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_training_sees_exactly_the_inputs_that_the_search_sees(players):
    for mover in range(players):
        packed = convert.pack(Game(players, seed=1).state._replace(turn=mover))
        tree = new_tree(1, SearchConfig(shipped("table")), seed=1)
        mcts.begin(tree, packed, False)
        mcts.simulate(tree, 0)
        for name, inputs in features_of(np.array([packed], packed.dtype), Shape()).items():
            searched = np.roll(tree.network.features[name][:players], -mover, 0)
            assert (inputs[:, 0] == searched).all(), name


@pytest.mark.parametrize("shape", [Shape(1, 1, 16, 16), Shape(3, 3, 48, 80)])
def test_a_network_of_any_shape_can_be_quantised(shape):
    torch.manual_seed(1)
    weights = random_network(shape)
    positions = self_play(SelfPlay(None, 3, 1, 10, 1, EXPANSIONS))["position"][::9].copy()
    inputs = {k: torch.tensor(v.copy()) for k, v in features_of(positions, shape).items()}
    rounded = replace(weights, ceilings=Model(weights, layout_in(positions)).ceilings([inputs]))
    for packed in positions[~positions["blind"].any(1)]:
        found, expected = compiled(rounded, packed), compiled(weights, packed)
        assert found != expected
        assert np.concatenate(found) == pytest.approx(np.concatenate(expected), abs=0.03)


def test_a_shallow_network_made_deep_plays_as_it_did():
    packed, shallow = convert.pack(Game(3, seed=1).state), shipped("ladder")
    deep = grown(shallow, Shape(blocks=3))
    assert deep.shape.blocks == 3 and compiled(deep, packed) == compiled(shallow, packed)


def test_luck_is_zero_on_average_and_nothing_without_a_draw():
    state, judge = Game(seed=1).state, new_workspace(shipped("table"))
    lucks = [
        play_with_luck(judge, convert.pack(with_on_top(state, card)), RESERVE_BLIND + 2)
        for card in state.decks[2]
    ]
    assert np.abs(np.mean(lucks, 0)).max() < 1e-9 < 0.001 < np.std(lucks, 0)[0]
    assert not play_with_luck(judge, convert.pack(state), TAKE).any()


def test_the_luck_of_a_move_is_that_of_the_card_it_draws():
    state, judge = Game(seed=1).state, new_workspace(shipped("table"))
    drawn = play_with_luck(judge, convert.pack(state), RESERVE_BLIND + 2)
    lucks = [luck_of(judge, state, move).tolist() for move in state.legal_moves()]
    assert drawn.tolist() in lucks
    assert sum(map(any, lucks)) == 12 + 3  # Only the reserves draw a card.


def test_a_tiny_run_learns():
    learner = Learner(None, seed=1)
    untrained = learner.weights()
    examples = self_play(SelfPlay(None, 2, 80, 100, seed=1))
    unseen = self_play(SelfPlay(None, 2, 12, 100, seed=2))
    before = [loss.item() for loss in learner.losses(unseen)]
    learner.fit(examples, 30, 4e-3, np.random.default_rng(1))
    after = [loss.item() for loss in learner.losses(unseen)]
    assert all(new < 0.8 * old for new, old in zip(after, before))
    assert gate(learner.weights(), untrained, 2, 10, 20, seed=1) > 0.8
    assert learner.weights().ceilings and not untrained.ceilings


def test_the_solo_gate_tells_a_trained_network_from_an_untrained_one():
    trained, untrained = shipped("solo"), Learner(None, seed=1).weights()
    assert gate(trained, untrained, 1, 12, 10, seed=1) > 0.6
    assert gate(trained, trained, 1, 3, 10, seed=1) == 0.5


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_gate_is_even_between_equals_at_any_size_of_table(players):
    trained, untrained = shipped("table"), Learner(None, seed=1).weights()
    assert gate(trained, trained, players, 1, 5, seed=1) == pytest.approx(0.5)
    assert gate(trained, untrained, players, 2, 5, seed=1) > 0.7
    assert gate(untrained, trained, players, 2, 5, seed=1) < 0.3


def test_a_lucky_gate_adds_no_elo(tmp_path, monkeypatch):
    scores = iter([[0.7], [0.5]])
    monkeypatch.setattr("splendor.train.run.play_gate_match", lambda _: next(scores))
    (last,) = train(Recipe({2: 1}, 1, {2: 1}, 1, (2, 2)), Checkpoint(tmp_path, "table"), map, 1)
    assert (last.gate_score, last.elo, last.promoted) == (0.7, 0, True)


def test_a_gate_gives_the_interval_of_its_score():
    assert Score.of([0.4, 0.6] * 50) == pytest.approx((0.5, 0.0196))


def test_games_are_played_for_as_long_as_the_fit_lasts(tmp_path, monkeypatch):
    played = Semaphore(0)

    def playing(job):
        played.release()
        return self_play(job)

    def slow_fit(*_):
        for _ in range(4):
            assert played.acquire(timeout=60)
        return 0, 0

    monkeypatch.setattr("splendor.train.run.self_play", playing)
    monkeypatch.setattr(Learner, "fit", slow_fit)
    run = train(Recipe({2: 1}, 1, {2: 1}, 2, (2, 2)), Checkpoint(tmp_path, "table"), map, 1)
    assert next(run).games >= 4


def test_a_job_gives_the_same_games_every_time():
    job = SelfPlay(shipped("table"), 2, 2, 20, seed=3)
    first, second = self_play(job), self_play(job)
    assert (first["policy"] == second["policy"]).all()
    assert (first["values"] == second["values"]).all()


def test_a_run_that_dies_before_saving_a_generation_goes_on_in_another_place(
    command, tmp_path, monkeypatch
):
    options, complete = "train run --scale 0.01 --generations 2 --jobs 1", Checkpoint.complete

    def dying(checkpoint, generation):
        if checkpoint.history:
            raise KeyboardInterrupt
        complete(checkpoint, generation)

    monkeypatch.setitem(RECIPES, "table", Recipe({2: 200}, 100, {2: 1}, 2, (10, 10)))
    with monkeypatch.context() as first_run:
        first_run.setattr(Checkpoint, "complete", dying)
        assert "1/2" in command(options)[1].err
    (tmp_path / "run").rename(tmp_path / "moved")
    status, resumed = command(options.replace("run", "moved"))
    assert status == 0 and "1/2" not in resumed.err and "2/2" in resumed.err
    generations = json.loads((tmp_path / "moved/run.json").read_text())["generations"]
    assert [g["gate_score"] is not None for g in generations] == [False, True]
    assert load_weights(tmp_path / "moved/latest.npz").layers["card_in"].any()
    assert all(g["core_seconds"] > 0 for g in generations)
    assert "<svg" in (tmp_path / "moved/strength.svg").read_text("utf-8")


def test_a_folder_of_other_things_is_left_alone(refused, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "holds other files" in refused("train .")


def test_self_play_meets_every_house_rule():
    rng = Random(1)
    met = {name for _ in range(200) for name in random_rules(2, rng).house_rules}
    assert met == {option.name for option in HOUSE_RULES} - {"expansions"}


def test_self_play_mixes_the_expansions_that_a_run_names():
    rng = Random(1)
    met = {int(random_start(2, rng, ("cities", "orient"))["expansions"]) for _ in range(30)}
    assert met == {WITH_CITIES, WITH_ORIENT, WITH_CITIES | WITH_ORIENT}
