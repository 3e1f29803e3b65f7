"""Play on deals new cards and keeps a score, and drills are graded and remembered."""

from random import Random

import pytest
from helpers import SAMPLES
from table_client import refusal, when_ready

import splendor
from splendor.records.from_position.game import PositionGame
from splendor.server.practice import play_on
from splendor.server.tables import opening

POSITION = (SAMPLES / "position.splendor").read_text(encoding="utf-8")
BOTS = ["novice"]


def with_blind_reserves():
    game = splendor.Game(3, seed=4)
    for move in ("reserve deck1", "reserve deck2", "reserve deck1"):
        game.play(move)
    return game


def opened(game, seat=0, reshuffle=True):
    return play_on.first_try(game.copy(), seat, "novice", reshuffle, "host", BOTS)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(play_on, "_new_seed", lambda: rng.getrandbits(53))


@pytest.mark.parametrize("is_dealt", [True, False], ids=["dealt", "from a position"])
def test_each_try_deals_anew_only_what_the_player_has_not_seen(is_dealt):
    game = with_blind_reserves() if is_dealt else opening.rewound(splendor.loads(POSITION), 2)
    assert isinstance(game, PositionGame) != is_dealt
    seat, tries = game.state.mover, [opened(game, game.state.mover)]
    for _ in range(7):
        tries.append(play_on.next_try(tries[-1], "host", BOTS))
    hand = game.known_view(seat).player.reserved
    games = [each.new_table("id").game for each in tries]
    assert len({new.state.decks[0][0] for new in games}) > 3
    assert len({new.state.players[1 - seat].reserved for new in games}) > 3
    for new, each in zip(games, tries):
        assert new.history == game.history
        assert each.played_on.position == tries[0].played_on.position
        assert new.view(None)._replace(players=()) == game.view(None)._replace(players=())
        assert all(card < 0 or card in new.state.player.reserved for card in hand)
        assert each.new_table("id").game.state == new.state


def test_the_movers_hand_stays_when_another_seat_is_played():
    game = with_blind_reserves()
    hands = [p.reserved for p in opened(game, seat=1).new_table("id").game.state.players]
    assert hands[:2] == [p.reserved for p in game.state.players[:2]]


def test_the_real_order_can_be_kept():
    game = with_blind_reserves()
    first = opened(game, reshuffle=False)
    for each in (first, play_on.next_try(first, "host", BOTS)):
        assert each.new_table("id").game.state == game.state


def test_a_reshuffled_solo_deal_has_no_par():
    game = splendor.Game.solo(seed=1)
    game.headers += [("Par", "21"), ("Event", "Friday")]
    assert opened(game).new_table("id").game.headers == [("Event", "Friday")]


def test_a_position_keeps_each_players_score(ann, ben):
    game = splendor.loads((SAMPLES / "solo-won.splendor").read_text(encoding="utf-8"))
    moment = {"record": splendor.dumps(game), "at": game.step_count - 1}

    def post(person, route, **body):
        return person.request("POST", f"/analysis/{route}", json=moment | body).json()

    assert post(ann, "score") == []
    won = ann.move(post(ann, "play-on"), str(game.history[-1]))
    assert refusal(ben.attempt(won, "again")) == 403
    lost = ann.do(ann.do(won, "again"), "resign", seat=0)
    running = ann.do(lost, "again")
    assert refusal(ann.attempt(running, "again")) == 409
    score = [{"bot": None, "won": 1, "shared": 0, "lost": 1, "unfinished": 1}]
    assert post(ann, "score") == ann.fetch(won, "/score").json() == score
    assert post(ben, "score") == post(ann, "score", at=0) == []
    ann.delete(lost)
    assert post(ann, "score")[0]["lost"] == 0


def test_a_retry_of_a_reshuffled_position_draws_the_same_cards(ann):
    rows = "".join(line for line in POSITION.splitlines(True) if "shows" in line)
    record = "Format: splendor 1\nPlayer: Ann\nSolo: hard points\nNobles: 10 9\n"
    record += f"Position: round 1, player 1 to move\nPosition: player 1 has 0 points\n{rows}"
    record += f"Position: bank holds {'WUGRK' * 4}YYYYY"
    table = ann.request("POST", "/analysis/play-on", json={"record": record, "at": 0}).json()
    markets = []
    for _ in range(3):
        for move in ("reserve 2", "box W", "reserve 49", "box W"):
            table = ann.move(table, move)
        markets.append(table["position"]["view"]["market"])
        table = ann.do(ann.do(table, "resign", seat=0), "retry")
    assert markets[0] == markets[1] == markets[2]


def test_an_ordinary_table_has_no_score(ann, duel):
    ann.do(duel, "resign", seat=0)
    assert ann.fetch(duel, "/score").json() == []
    assert refusal(ann.attempt(duel, "again")) == 409


def drill(person, **body):
    return when_ready(lambda: person.request("POST", "/drills", json=body))


def test_a_drill_is_graded_as_its_review_is_and_kept_once(ann, ben):
    moves, state = [], drill(ann, seed=7).json()
    assert state["seat"] == 1 and len(state["log"]) == 1
    while not state["result"]:
        assert ann.get("/drills") == []
        legal = [move["move"] for move in state["position"]["legal"]]
        moves.append("reserve deck3" if "reserve deck3" in legal else legal[0])
        state = drill(ann, seed=7, moves=moves).json()
    own = [entry for entry in state["log"] if entry["seat"] == 1]
    assert len({entry["turn"] for entry in own}) == 5 and not state["position"]["legal"]
    assert drill(ann, seed=7, moves=moves).json() == state
    other = drill(ann, seed=7, moves=[*moves[:-1], legal[1]]).json()
    assert other["is_repeat"] and other["result"] == state["result"] and not state["is_repeat"]
    assert ann.get("/drills") == [state["result"]] and ben.get("/drills") == []
    assert refusal(drill(ann, seed=7, moves=[*moves, "take WUG"])) == 422

    table, review = {"id": state["result"]["table"]}, {"seats": None, "decisions": []}
    while not review["seats"]:
        review = ann.do(table, "review", known=review.get("first", 0) + len(review["decisions"]))
    assert review["seats"][1]["accuracy"] == state["result"]["accuracy"]
    decisions = ann.fetch(table, "/review").json()["decisions"]
    faults = [step for step in state["steps"] if decisions[step["at"]]["advice"]]
    assert faults and [step["mark"] for step in state["steps"]] == state["result"]["marks"]
    for step in faults:
        found = step["mark"], step["loss"], step["better"]["move"], step["advice"]
        assert found == tuple(map(decisions[step["at"]].get, ("mark", "loss", "best", "advice")))
    assert ann.get("/results") == []
    ann.delete(table)
    assert ann.get("/drills") == []


def test_a_drill_starts_from_a_fresh_deal_and_refuses_an_illegal_move(ann):
    one, other = (drill(ann).json() for _ in range(2))
    assert one["seed"] != other["seed"] and one["position"]["legal"]
    assert refusal(drill(ann, seed=2, moves=["buy 90"])) == 422
    assert refusal(drill(ann, seed=-1)) == 422
