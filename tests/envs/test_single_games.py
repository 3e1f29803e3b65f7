import pickle
import random
import subprocess
import sys
import zlib
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import MODES, ROOT, random_game

import splendor
from splendor import envs
from splendor.engine.game import convert
from splendor.engine.game.observation import observation_of

needs_pettingzoo = pytest.mark.skipif(
    sys.version_info >= (3, 15), reason="PettingZoo installs only on Python 3.14 or older"
)


def any_legal(mask, rng):
    return rng.choice(np.flatnonzero(mask).tolist())


@pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice against dictionaries.
@pytest.mark.parametrize("players", [2, 4])
@needs_pettingzoo
def test_pettingzoos_own_checks(players):
    from pettingzoo.test import api_test, seed_test

    api_test(envs.env(players), num_cycles=100)
    seed_test(lambda: envs.env(players), num_cycles=30)


@pytest.mark.parametrize(
    ("name", "options"),
    [("Splendor-v0", {}), ("Splendor-v0", {"players": 4}), ("SplendorSolo-v0", {"goal": "both"})],
)
def test_gymnasiums_own_checks(name, options):
    check_env(gymnasium.make(name, illegal="forfeit", **options).unwrapped)


@pytest.mark.parametrize("players", [2, 3, 4])
@needs_pettingzoo
def test_every_seat_gets_its_final_reward_once(players):
    env, rng, rewards = envs.env(players, target=5), random.Random(1), []
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if reward:
            rewards.append((agent, reward))
        env.step(None if terminated or truncated else any_legal(observation["action_mask"], rng))
    [winner] = env.game.winners
    expected = {f"player_{s}": 1 if s == winner else -1 / (players - 1) for s in range(players)}
    assert len(rewards) == players
    assert dict(rewards) == pytest.approx(expected)
    assert splendor.loads(splendor.dumps(env.game)).state == env.game.state


@needs_pettingzoo
def test_a_seed_gives_the_librarys_deal():
    env = envs.env(3)
    env.reset(seed=np.int64(7))
    assert env.game.state == splendor.Game(3, seed=7).state


@needs_pettingzoo
def test_house_rules_are_keyword_arguments():
    rules = {"target": 9, "extra_nobles": True}
    for env in (envs.env(2, **rules), gymnasium.make("Splendor-v0", seat=0, **rules).unwrapped):
        env.reset(seed=3)
        assert env.game.state == splendor.Game(seed=3, **rules).state
    with pytest.raises(TypeError, match="'taget'"):
        gymnasium.make("SplendorSolo-v0", taget=9)


def test_a_game_against_weights_is_drawn_as_pixels():
    opponent = f"net:{ROOT / 'src/splendor/engine/network/table.npz'}@5"
    env = gymnasium.make("Splendor-v0", opponent=opponent, seat=0, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    env.step(0)
    assert (first.shape, first.dtype) == ((480, 800, 3), np.uint8) and (first != env.render()).any()
    assert env.unwrapped.game.state.turn == 2


@needs_pettingzoo
def test_the_round_cap_is_a_truncation(monkeypatch):
    monkeypatch.setattr("splendor.envs.episode.ROUND_CAP", 4)
    env, rng = envs.env(2), random.Random(1)
    env.reset(seed=1)
    while not env.game.over:
        env.step(any_legal(env.action_masks(), rng))
    assert env.game.state.turn == 8
    assert env.last()[1:4] == (0, False, True)


def test_an_illegal_action_raises_and_changes_nothing():
    env = gymnasium.make("SplendorSolo-v0", render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    for action in (47, -1, 84):
        with pytest.raises(splendor.IllegalMove, match="the action mask allows"):
            env.step(action)
    assert env.render() == before
    assert "Solo easy" in before


def test_one_seat_against_bots_to_the_end_and_through_pickle():
    env, rng = gymnasium.make("Splendor-v0", opponent=["casual", "random"]), random.Random(1)
    _, info = env.reset(seed=2)
    for _ in range(10):
        *_, info = env.step(any_legal(info["action_mask"], rng))
    twin, rewards = pickle.loads(pickle.dumps(env)), []
    while not env.unwrapped.game.over:
        action = any_legal(env.unwrapped.action_masks(), rng)
        (seen, reward, *_), (twins, *_) = env.step(action), twin.step(action)
        assert (seen == twins).all()
        rewards.append(reward)
    assert Counter(rewards) == {0: len(rewards) - 1, -0.5: 1}


@pytest.mark.parametrize("mode", MODES[:7:2])
def test_an_observation_holds_only_the_seats_view(mode):
    rng, differing = random.Random(1), 0
    for game in random_game(mode, 2):
        for seat in range(mode[1]):
            twin = game.view(seat).sample(rng)
            differing += twin.players != game.state.players
            ours, theirs = (observation_of(convert.pack(s), seat) for s in (game.state, twin))
            assert (ours == theirs).all()
    assert differing or mode[1] == 1


def test_the_fields_lie_where_the_docs_say():
    game = splendor.Game(seed=1)
    game.play("reserve deck3")
    seen = observation_of(convert.pack(game.state), 1).tolist()
    card = splendor.CARDS[game.state.market[0][0]]
    assert seen[:6] == [4, 4, 4, 4, 4, 4]
    assert seen[6:18] == [*card.cost, *(gem == card.bonus for gem in range(5)), card.points, 1]
    assert seen[150:153] == [36, 26, 15]
    assert seen[178:195] == [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 15, 0, 0]
    assert seen[246:271] == [0, 0, 0, 0, 0, 1, *[0] * 6, *[0] * 11, 3, 1]
    assert len(seen) == 195 + 2 * 51


def test_every_move_has_actions_that_a_policy_can_play():
    kinds = set()
    for game in (game for seed in (3, 4, 5) for game in random_game(MODES[1], seed)):
        view = game.view(game.state.mover)
        for move in view.legal_moves()[-3:]:
            actions = envs.actions_for(view, str(move))
            script = iter(actions)
            assert envs.PolicyBot(lambda *_, s=script: next(s)).choose(view) == move
            texts = [envs.action_text(view, action) for action in actions]
            assert len(actions) > 1 or texts == [str(move)]
            kinds |= {text.split()[0] for text in texts}
    assert kinds >= {"take", "reserve", "buy", "pay", "keep", "return"}


def test_only_the_movers_view_has_actions():
    with pytest.raises(splendor.IllegalMove, match="seat 0 that moves"):
        envs.actions_for(splendor.Game(seed=1).view(1), "take RR")


@needs_pettingzoo
def test_version_0_never_changes():
    """Trained policies rely on it. Other actions, observations or rewards need a new name."""
    env, checksum = envs.env(3, target=5), 0
    env.reset(seed=1)
    for step, _ in enumerate(env.agent_iter()):
        seen, reward, terminated, truncated, _ = env.last()
        shown = seen["observation"].tobytes() + seen["action_mask"].tobytes()
        checksum = zlib.crc32(shown + f"{reward:.3f}".encode(), checksum)
        legal = np.flatnonzero(seen["action_mask"])
        env.step(None if terminated or truncated else legal[-1 - step * step % 5 % len(legal)])
    assert env.game.winners
    assert checksum == 887349729


@pytest.mark.parametrize("module", ["gymnasium", "pettingzoo"])
def test_a_missing_extra_says_what_to_install(module):
    program = f"import sys; sys.modules['{module}'] = None; from splendor.envs import env; env()"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    too_new = module == "pettingzoo" and sys.version_info >= (3, 15)
    assert ("Python 3.14 or older" if too_new else 'pip install ".[rl]"') in result.stderr
