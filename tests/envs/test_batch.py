import pickle

import gymnasium
import numpy as np
import pytest
from helpers import MODES

from splendor import IllegalMove
from splendor.envs import SplendorVectorEnv
from splendor.envs.episode import Episode
from splendor.rules.variant import HOUSE_RULES, Rules


def any_legal(masks, rng):
    """It likes to buy, so that games end."""
    buying = (np.arange(84) >= 47) & (np.arange(84) < 62)
    return ((rng.random(masks.shape) + 0.5 * buying + 2) * masks).argmax(1)


EACH_HOUSE_RULE = [
    (Rules(**{option.name: next(v for v in option.choices if v != option.default)}), 4)
    for option in HOUSE_RULES
    if option.name != "expansions"  # These have a test of their own.
]


@pytest.mark.parametrize(("rules", "players"), [*MODES[::2], *EACH_HOUSE_RULE])
def test_a_batch_plays_as_single_games_do(rules, players):
    """A house rule that the engine lacks fails here, since single games are played by `rules/`."""
    env = SplendorVectorEnv(3, players, level=rules.solo, goal=rules.goal, **rules.house_rules)
    rng = np.random.default_rng(1)
    observations, info = env.reset(seed=10)
    episodes = {n: Episode(rules, players, 10 + n) for n in range(3)}
    while episodes:
        for n, episode in episodes.items():
            seat = episode.game.to_move
            assert info["seat"][n] == seat
            assert (observations[n] == episode.observation(seat)).all()
            assert (info["action_mask"][n] == episode.mask(seat)).all()
        actions, movers = any_legal(info["action_mask"], rng), info["seat"]
        observations, rewards, terminated, truncated, info = env.step(actions)
        assert observations in env.observation_space
        for n, episode in list(episodes.items()):
            episode.act(actions[n], "raise")
            assert (terminated[n], truncated[n]) == (episode.terminated, episode.truncated)
            assert info["rewards"][n].tolist() == [episode.reward(s) for s in range(players)]
            assert rewards[n] == episode.reward(movers[n])
            if episode.game.over:
                del episodes[n]


def test_a_finished_game_is_dealt_anew_on_the_next_step():
    env = gymnasium.make_vec("SplendorSolo-v0", 2, level="insane", illegal="forfeit")
    first, _ = env.reset(seed=1)
    _, rewards, terminated, _, _ = env.step(np.array([0, 83]))
    assert (rewards.tolist(), terminated.tolist()) == ([0, -1], [False, True])
    seen, rewards, terminated, _, _ = env.step(np.array([83, 9999]))
    assert (rewards.tolist(), terminated.tolist()) == ([0, 0], [False, False])
    assert seen[1, :6].tolist() == [3, 3, 3, 3, 3, 5]
    assert (seen[1] != first[1]).any()


def test_an_illegal_action_raises_before_any_game_moves():
    env = SplendorVectorEnv(2)
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    with pytest.raises(IllegalMove, match="action 47 is not legal in game 1"):
        env.step(np.array([0, 47]))
    with pytest.raises(ValueError, match="actions are 2 integers"):
        env.step(np.array([0.5, 1]))
    assert (env.step(np.array([1, 2]))[0] == twin.step(np.array([1, 2]))[0]).all()


def test_a_reset_mask_deals_only_its_games_and_a_seed_may_be_missing():
    env = gymnasium.make_vec("SplendorSolo-v0", 3, render_mode=None)
    first, _ = env.reset(seed=[1, None, np.int64(1)])
    assert (first[0] == first[2]).all() and (first[0] != first[1]).any()
    played, *_, before = env.step(np.array([0, 1, 2]))
    seen, info = env.reset(seed=1, options={"reset_mask": np.array([True, False, False])})
    assert (seen[0] == first[0]).all() and (seen[1:] == played[1:]).all()
    assert (info["action_mask"][1:] == before["action_mask"][1:]).all()
    env.step(info["action_mask"].argmax(1))
    with pytest.raises(ValueError, match="reset_mask is 3 booleans"):
        env.reset(options={"reset_mask": [0, 1]})


def test_a_game_truncated_after_100_rounds_looks_like_one_in_play():
    env, episode = SplendorVectorEnv(1), Episode(Rules(), 2, 1)
    _, info = env.reset(seed=1)
    while not episode.game.over:
        mask = info["action_mask"][0].copy()
        mask[46:62] = 0  # Nobody buys, so the game cannot end.
        seen, _, terminated, truncated, info = env.step(np.array([mask.argmax()]))
        episode.act(mask.argmax(), "raise")
    assert (terminated[0], truncated[0], episode.truncated) == (False, True, True)
    assert seen[0, 178] == 1 and (seen[0] == episode.observation(0)).all()
    assert info["action_mask"].any() and (info["action_mask"][0] == episode.mask(0)).all()
    assert env.step(np.array([83]))[0][0, 190] == 0


def test_a_step_limit_truncates_as_gymnasiums_own_does():
    options = {"max_episode_steps": 5, "disable_env_checker": True, "illegal": "forfeit"}
    batch = gymnasium.make_vec("SplendorSolo-v0", 2, **options)
    singles = gymnasium.make_vec("SplendorSolo-v0", 2, "sync", **options)
    assert isinstance(batch, SplendorVectorEnv)
    ends = []
    for env in (batch, singles):
        _, info = env.reset(seed=1)
        ends.append([])
        for step in range(14):
            actions = info["action_mask"].argmax(1)
            actions[1] = 45 if step == 2 else actions[1]  # An illegal pass ends that game early.
            *_, terminated, truncated, info = env.step(actions)
            ends[-1].append((terminated.tolist(), truncated.tolist()))
    assert ends[0] == ends[1]
    assert [step for step, (_, truncated) in enumerate(ends[0]) if truncated[0]] == [4, 10]


def test_make_vec_takes_the_other_standard_arguments():
    assert gymnasium.make_vec("SplendorSolo-v0", 2, max_episode_steps=-1).num_envs == 2
    with pytest.raises(ValueError, match="at least 1"):
        gymnasium.make_vec("SplendorSolo-v0", 2, max_episode_steps=0)
    env = gymnasium.make_vec("SplendorSolo-v0", 2, render_mode="ansi", level="hard")
    env.reset(seed=1)
    assert [type(board) for board in env.render()] == [str, str]
    env = gymnasium.make_vec("SplendorSolo-v0", 2, autoreset_mode="SameStep", max_episode_steps=1)
    env.reset(seed=1)
    assert "final_obs" in env.step(np.array([0, 0]))[-1]
