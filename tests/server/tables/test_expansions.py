"""Tables with expansions."""

import json

import pytest
from expansion_games import game_before, whole_game
from helpers import player, position
from pydantic import TypeAdapter
from table_client import FRIEND, Person, eventually, me, refusal

from splendor import ALL_CARDS, Game, dumps
from splendor.rules.game import BotSeat
from splendor.rules.position import Stronghold
from splendor.rules.variant import Rules
from splendor.server.analysis.lines import line_of
from splendor.server.boards import log_of, position_of
from splendor.server.schemas import LogEntry, Position
from splendor.server.tables import bots, opening, summary
from splendor.server.tables.views import replay_for


def table_of(game):
    return opening.table_from_game(game, "ann", []).new_table("id")


def test_about_has_the_pieces_of_the_expansions(ann):
    about = ann.get("/about")
    assert [card["id"] for card in about["cards"] + about["orient_cards"]] == [*range(1, 121)]
    assert (len(about["cards"]), len(about["cities"]), len(about["posts"])) == (90, 14, 5)
    card = about["orient_cards"][22]
    assert [card[key] for key in ("id", "deck", "effect", "discard")] == [113, 6, "discard", "W"]


def test_lists_and_rematches_keep_the_expansions(ann, ben):
    table = ann.create(
        me(), FRIEND, expansions=["orient", "cities"], listed=True, clock={"days": 1}
    )
    [listed] = (each for each in ben.get("/lobby") if each["id"] == table["id"])
    assert listed["rules"]["expansions"] == ["cities", "orient"]
    view = ben.do(table, "sit", name="Ben")["position"]["view"]
    assert (len(view["cities"]), view["nobles"], view["orient_decks"]) == (3, [], [8, 8, 8])
    ann.do(table, "resign", seat=0)
    assert ann.do(table, "rematch")["rules"] == listed["rules"]


@pytest.mark.parametrize(
    "wish",
    [
        {"seats": [me()], "solo": "easy", "expansions": ["posts"]},
        {"seats": [me(), FRIEND], "expansions": ["castles"]},
    ],
)
def test_unknown_expansions_and_solo_are_refused(ann, wish):
    assert refusal(ann.request("POST", "/tables", json=wish)) == 422


def test_positions_and_the_log_have_their_documented_shapes():
    game, shape = whole_game(), TypeAdapter(Position)
    for before, _, _ in game.steps():
        shown = json.loads(json.dumps(position_of(before.view(before.mover))))
        assert shape.validate_python(shown, strict=True) == shown
        if before.step == "action":
            gold = shown["standings"][before.mover]
            bought = {str(move["card"]) for move in shown["legal"] if move["verb"] == "buy"}
            for card, lack in shown["missing"].items():
                is_short = len(lack) > gold["gold"] if gold["gold_worth"] == 1 else bool(lack)
                assert card in bought or card in shown["obstacles"] or is_short
            assert not bought & shown["obstacles"].keys()
    log = log_of(game)
    assert TypeAdapter(list[LogEntry]).validate_python(log, strict=True) == log
    assert any("cities" in entry for entry in log[-20:])


def test_a_position_says_what_is_in_the_way_and_how_near_each_city_is():
    ann = player(bonuses="WWWWWUU", reserved=[113], points=10)._replace(cards=(101,))
    game = position(
        ann,
        player(reserved=[91]),
        rules=Rules(expansions=("cities", "strongholds")),
        cities=(9, 5),
        strongholds=(Stronghold(1, 1, 2),),
    )
    shown = position_of(game.view(0))
    assert shown["obstacles"] == {"1": "stronghold", "113": "too_few_cards"}
    assert position_of(game.view(1))["obstacles"] == {"91": "nothing_to_copy"}
    mine, theirs = shown["standings"]
    assert (mine["cards"]["W"], mine["strongholds"], theirs["strongholds"]) == (4, 3, 1)
    lacks = [(c["points"], sum(c["cards"].values()), c["any"], c["met"]) for c in mine["cities"]]
    assert lacks == [(4, 0, 2, False), (7, 0, 0, False)]


def test_payments_that_differ_only_in_which_gold_card_goes_are_marked():
    ann = player(bonuses="WWUUGGRRKK", reserved=[96])._replace(cards=(97, 98))
    game = Game(seed=1, expansions=["orient"])
    game = Game.from_position(game.state._replace(players=(ann, player())), game.names)
    buys = [move for move in position_of(game.view(0))["legal"] if move["card"] == 96]
    assert [(m["discard"], m.get("same_as")) for m in buys] == [([97], None), ([98], "buy 96")]


def test_a_turn_goes_on_after_a_restart_and_is_undone_whole(own_server):
    game, move = game_before(lambda s, _: s.step == "stronghold" and s.mover == 0 and s.turn > 30)
    game.bots = {1: BotSeat("random")}
    server = own_server()
    ann = Person(server.url)
    table = ann.open(dumps(game))
    server.stop()
    ann.url = own_server().url
    assert ann.see(table)["position"] == table["position"]
    table = ann.move(table, str(move))
    while (table := ann.my_turn(table))["position"]["view"]["step"] != "action":
        ann.move(table)
    view = ann.do(table, "undo", version=table["version"])["position"]["view"]
    assert (view["turn"], view["step"]) == (game.state.turn, "action")


def test_a_bot_finishes_the_turn_of_a_player_who_leaves_in_the_middle_of_it(ann):
    game, _ = game_before(lambda state, _: state.step == "copy", players=3)
    table = ann.do(ann.open(dumps(game)), "resign", seat=game.to_move)
    eventually(lambda: ann.see(table)["position"]["view"]["turn"] > game.state.turn)


def test_the_later_steps_of_a_bot_share_under_a_second():
    game, _ = game_before(lambda state, _: state.step == "gem" and state.pair is None)
    seconds = []
    while game.state.step != "action":
        seconds.append(bots._step_seconds(table_of(game)))
        game.undo()
    assert len(seconds) > 1 and seconds == sorted(seconds) and sum(seconds) < 0.9


def test_a_player_who_meets_a_city_is_placed_above_one_with_more_points():
    table = table_of(Game(expansions=["cities"]))
    table.game = position(player(points=15), player(bonuses="GGGGGG", points=13), cities=(12,))
    assert [summary.place_at(table, seat) for seat in (0, 1)] == [2, 1]


def test_the_two_cards_of_post_4_reach_nobody_else(server, monkeypatch):
    """Whatever the two cards are and whichever is kept, the others get the same bytes."""
    game, move = game_before(
        lambda s, m: m.kind == "reserve_blind" and 4 in s.player.posts and m.deck > 3
    )
    seat, row, heard = game.to_move, move.deck - 1, []
    deck = game.deal.decks[row]
    top = deck.index(game.state.decks[row][0])
    for order, kept in ((deck, 0), (deck[:top] + deck[top:][::-1], 1)):
        decks = (*game.deal.decks[:row], order, *game.deal.decks[row + 1 :])
        twin = Game.from_deal(game.rules, game.names, game.deal._replace(decks=decks))
        for earlier in game.history:
            twin.play(earlier)
        mover, rival, watcher = (Person(server.url) for _ in range(3))
        monkeypatch.setattr(opening, "dumps", lambda _, twin=twin: dumps(twin))
        table = rival.do(mover.create(me(), FRIEND, first=seat), "sit", name="Guest")
        texts = []
        with rival.live(table) as one, watcher.live(table) as other:
            for step in (str(move), f"keep {order[top + kept]}"):
                assert mover.move(table, step)["log"][-1]["card"] == -move.deck
                for person, socket in ((rival, one), (watcher, other)):
                    while f'"version":{mover.see(table)["version"]},' not in (
                        sent := socket.recv(30)
                    ):
                        pass
                    sent = json.loads(sent)["table"]
                    texts.append(json.dumps([sent["position"], sent["log"]]))
                    seen = person.see(table) | {"watchers": 0}
                    texts += [json.dumps(seen), person.fetch(table, "/record").text]
        mover.do(table, "resign", seat=seat)
        replays = (person.fetch(table, "/replay").json() for person in (rival, watcher))
        texts += [json.dumps(replay | {"ended": 0, "seconds": []}) for replay in replays]
        heard.append([text.replace(table["id"], "ID") for text in texts])
    assert heard[0] == heard[1]


def test_a_log_names_a_kept_card_just_where_its_positions_show_that_hand():
    game, move = game_before(lambda _, move: move.verb == "keep")
    seat, at = game.to_move, game.step_count
    game.play(move)
    game.resign(seat)
    table, hidden = table_of(game), -ALL_CARDS[move.card].deck
    for replay, card in (
        (replay_for("ben", table, movers=True, ended=0), move.card),
        (replay_for("ben", table, movers=False, ended=0), hidden),
        (line_of(game), move.card),
    ):
        assert (replay["log"][at]["card"], replay["log"][at]["move"]) == (card, f"keep {card}")
        assert card in replay["positions"][at]["view"]["offered"]
    assert log_of(game, shown=[1 - seat])[at]["card"] == hidden
