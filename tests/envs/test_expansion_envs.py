import pickle
import random
import sys
import zlib

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import random_game

import splendor
from splendor import envs
from splendor.engine.game import convert
from splendor.engine.game.expansions import actions
from splendor.engine.game.observation import observation_of
from splendor.envs.episode import Episode
from splendor.rules.expansions.orient import GOLD_CARDS
from splendor.rules.pieces import ALL_CARDS, CITIES, GEMS, NOBLES, deck_of
from splendor.rules.variant import EXPANSIONS, Rules

ALL = Rules(expansions=EXPANSIONS)
WITH_NOBLES = Rules(expansions=EXPANSIONS[1:], target=21, extra_nobles=True)
STEPS = "action paying return noble post keep copy free stronghold gem conquest".split()  # noqa: SIM905
EFFECTS = "gold", "copy", "double", "copy_take1", "take2", "discard"
LIKED = {*range(actions.BUY, actions.KEEP), actions.PAY_OTHERWISE, actions.PLACE + 4}


def any_legal(mask, rng):
    """It likes to buy, so that games end, to pay in unusual ways, and to fortify one slot."""
    legal = np.flatnonzero(mask).tolist()
    liked = [a for a in legal if a in LIKED]
    return rng.choice(liked if liked and rng.random() < 0.7 else legal)


def card_fields(id):
    if not id:
        return [0] * 24
    back = [deck_of(id).level, deck_of(id).name.startswith("orient")]
    if id < 0:
        return [0] * 22 + back
    card = ALL_CARDS[id]
    effect, discard = [card.effect == e for e in EFFECTS], [card.discard == g for g in GEMS]
    return [*card.cost, *card.bonuses, card.points, *effect, *discard, *back]


def padded(items, length):
    return [*items, *[0] * (length - len(items))]


def documented(view):
    """Returns the observation that the docs describe, made from nothing but a seat's view."""
    rules, count = view.rules, len(view.players)
    market = padded([card for row in view.market for card in row], 18)
    cities = [(*CITIES[id].needs, CITIES[id].any, CITIES[id].points) for id in view.cities]
    fields = [
        view.bank,
        *map(card_fields, market),
        padded(view.decks, 6),
        padded([need for noble in view.nobles for need in NOBLES[noble].needs], 25),
        padded([number for city in cities for number in city], 21),
        [view.step == step for step in STEPS],
        [step in view.pending for step in STEPS[-4:]],
        *map(card_fields, padded(view.offered, 2)),
        [view.pair == gem for gem in GEMS],
        [0] * (18 + 28),
        [view.seat, (view.mover - view.seat) % count, view.turn // count, view.passes],
        [0 if view.cities else rules.target, rules.takes == "up-to-three"],
        [name in rules.expansions for name in EXPANSIONS],
    ]
    for seat in [*range(view.seat, count), *range(view.seat)]:
        player = view.players[seat]
        towers = {each.card: each.towers for each in view.strongholds if each.seat == seat}
        fields += [player.tokens, player.bonuses, [player.points], player.card_counts]
        fields.append([sum(copied == gem for _, copied in player.copies) for gem in GEMS])
        fields.append([sum(card in GOLD_CARDS for card in player.cards)])
        fields.append([post in player.posts for post in range(1, 6)])
        fields.append([towers.get(card, 0) for card in market])
        for card, blind in zip(padded(player.reserved, 3), padded(player.blind, 3)):
            fields.append([*card_fields(card), blind])
    return [int(number) for field in fields for number in field]


def test_an_observation_holds_the_seats_view_where_the_docs_say_and_no_more():
    steps, face_down = set(), set()
    for seed, mode in enumerate([(ALL, 2), (WITH_NOBLES, 3), (Rules(expansions=["posts"]), 2)]):
        for game in random_game(mode, seed):
            packed = convert.pack(game.state)
            for view in map(game.view, range(mode[1])):
                assert observation_of(packed, view.seat).tolist() == documented(view)
                face_down.update(card for player in view.players for card in player.reserved)
            steps.add(game.state.step)
    assert steps >= {"keep", "copy", "free", "stronghold", "gem", "conquest"}
    assert face_down & {-4, -5, -6}


def test_only_its_maker_sees_an_unfinished_payment():
    paid_in, shown = set(), np.zeros(28, bool)
    for seed, rules in ((4, ALL), (2, WITH_NOBLES), (2, Rules(expansions=["orient"]))):
        episode, rng = Episode(rules, 2, seed), random.Random(seed)
        while not episode.game.over:
            mover = episode.game.to_move
            before = episode.observation(1 - mover)
            episode.act(any_legal(episode.mask(mover), rng), "raise")
            if (own := episode.observation(mover))[491]:
                assert (episode.observation(1 - mover) == before).all()
                assert not episode.mask(1 - mover).any()
                paid_in.add(episode.game.state.step)
                shown |= own[576:604] > 0
    assert paid_in == {"action", "conquest"}
    assert shown[18:21].any() and shown[21:26].any() and shown[27]


@pytest.mark.parametrize(
    ("rules", "players"), [(ALL, 2), (WITH_NOBLES, 4), (Rules(expansions=["cities"]), 3)]
)
def test_a_batch_deals_and_plays_as_single_games_do(rules, players):
    env, rng = envs.SplendorVectorEnv(2, players, **rules.house_rules), random.Random(1)
    observations, info = pickle.loads(pickle.dumps(env)).reset(seed=10)
    assert (env.reset(seed=10)[0] == observations).all() and observations in env.observation_space
    episodes = {n: Episode(rules, players, 10 + n) for n in range(2)}
    while episodes:
        for n, episode in episodes.items():
            seat = episode.game.to_move
            assert info["seat"][n] == seat
            assert (observations[n] == episode.observation(seat)).all()
            assert (info["action_mask"][n] == episode.mask(seat)).all()
        chosen = [any_legal(mask, rng) if mask.any() else 0 for mask in info["action_mask"]]
        observations, _, terminated, truncated, info = env.step(np.array(chosen))
        for n, episode in list(episodes.items()):
            episode.act(chosen[n], "raise")
            assert (terminated[n], truncated[n]) == (episode.terminated, episode.truncated)
            assert info["rewards"][n].tolist() == [episode.reward(s) for s in range(players)]
            if episode.game.over:
                del episodes[n]


def test_every_move_has_actions_with_names():
    kinds = set()
    for game in random_game((WITH_NOBLES, 2), 1):
        view = game.view(game.state.mover)
        for move in {move.verb: move for move in view.legal_moves()}.values():
            made = envs.actions_for(view, str(move))
            script = iter(made)
            assert envs.PolicyBot(lambda *_, s=script: next(s)).choose(view) == move
            texts = [envs.action_text(view, action) for action in made]
            assert len(made) > 1 or texts == [str(move)]
            if move.verb == "move":
                assert texts == [f"lift {move.source}", f"place {move.card}"]
            kinds |= {text.split()[0] for text in texts}
    assert kinds >= {"lift", "place", "remove", "copy", "free", "gem", "decline", "discard"}
    start = splendor.Game(seed=1, expansions=EXPANSIONS).view(0)
    assert [envs.action_text(start, a) for a in (83, 303)] == ["more gold", "discard 120"]
    for action, why in ((304, "from 0 to 303"), (actions.PLACE, "not legal")):
        with pytest.raises(splendor.IllegalMove, match=why):
            envs.action_text(start, action)


def test_gymnasiums_own_checks_and_a_picture_with_room_for_the_new_pieces():
    env = gymnasium.make("SplendorExpansions-v0", illegal="forfeit", render_mode="rgb_array")
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=7)
    assert env.unwrapped.game.deal == splendor.Game(seed=7, expansions=EXPANSIONS).deal
    height, width, _ = env.render().shape
    assert height > 480 and width > 800


def test_each_name_refuses_the_other_kind_of_game():
    with pytest.raises(ValueError, match="make SplendorExpansions-v0"):
        gymnasium.make("Splendor-v0", expansions=["cities"])
    with pytest.raises(ValueError, match="make Splendor-v0"):
        gymnasium.make("SplendorExpansions-v0", expansions=[])
    with pytest.raises(ValueError, match="2 to 4 players"):
        gymnasium.make("SplendorSolo-v0", expansions=["cities"])


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="PettingZoo needs Python 3.14 or older")
class TestPettingZoo:
    @pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice against dictionaries.
    def test_its_own_checks(self):
        from pettingzoo.test import api_test, seed_test

        api_test(envs.env(3, expansions=EXPANSIONS), num_cycles=50)
        seed_test(lambda: envs.env(2, expansions=["orient"]), num_cycles=20)

    def test_version_0_never_changes(self):
        """Trained policies rely on it. Other actions, observations or rewards need a new name."""
        env, checksum = envs.env(2, **WITH_NOBLES.house_rules), 0
        names = env.metadata["name"], envs.env(2).metadata["name"]
        assert names == ("splendor_expansions_v0", "splendor_v0")
        env.reset(seed=1)
        for step, _ in enumerate(env.agent_iter()):
            seen, reward, terminated, truncated, _ = env.last()
            shown = seen["observation"].tobytes() + seen["action_mask"].tobytes()
            checksum = zlib.crc32(shown + f"{reward:.3f}".encode(), checksum)
            legal = np.flatnonzero(seen["action_mask"])
            env.step(None if terminated or truncated else legal[-1 - step * step % 7 % len(legal)])
        assert checksum == 3686497773
