"""What the players see of a void or corrected game, and the host's log."""

import gzip
import io
import json

import pytest
from club_client import Season, another_device, begun, did, named, rated_win, ratings, seated
from table_client import eventually, me, next_table, refusal
from websockets.exceptions import ConnectionClosedError

from splendor.server.moderation.closings import Closings


def played_and_won(person):
    return [(row["played"], row["won"]) for row in person.get("/progress")["against"]]


def test_a_void_game_counts_nowhere_and_its_players_are_told(host, ann, ben, cy):
    rated_win(ben, cy)
    clean = ratings(ann)
    table = rated_win(ann, ben)
    before = ratings(ann)
    done = host.do("void", table=f"{ann.url}/t/{table['id']}/replay?at=2", reason="An engine")
    assert done["text"] == f"Voided the game {table['id']} of Ann and Ben."
    assert ratings(ann) == clean
    assert ben.see(table)["verdict"].endswith("counts for nobody. The reason: An engine")
    for row in (ben.get("/tables")[0], ben.get("/library/games")["games"][0]):
        assert (row["ruling"]["places"], row["winners"]) == (None, [])
    assert ben.get("/library/games?outcome=lost")["count"] == 0
    assert (played_and_won(ann), played_and_won(ben)) == ([], [(1, 1)])
    assert [rival["name"] for rival in ben.get(f"/players/{ben.player['id']}")["rivals"]] == ["Cy"]
    [notice] = ben.get("/me/notices")["rulings"]
    old, new = before["Ben"]["rating"], clean["Ben"]["rating"]
    assert notice["text"].endswith(f"a game of yours. Your rating went from {old} to {new}.")
    assert (notice["reason"], notice["tables"]) == ("An engine", [table["id"]])
    assert cy.get("/me/notices")["rulings"] == []
    ben.request("DELETE", f"/me/notices/{notice['number']}").raise_for_status()
    assert ben.get("/me/notices")["rulings"] == []

    host.undo(done)
    assert ratings(ann) == before and ben.see(table)["ruling"] is None
    assert "taken back" in another_device(ben).get("/me/notices")["rulings"][0]["text"]
    assert refusal(host.attempt("undo", entry=done["number"])) == 409


def test_a_correction_gives_the_win_to_the_other_player(host, ann, ben, cy):
    table = rated_win(ann, ben)
    rated_win(ben, cy)
    before = ratings(ann)
    with ben.live(table) as live:
        next_table(live)
        host.do("correct", table=table["id"], winner="ben", reason="The power failed")
        with pytest.raises(ConnectionClosedError):  # The page reconnects, and gets the ruling.
            next_table(live)
    assert "to Ben first and Ann second." in ann.see(table)["verdict"]
    assert (played_and_won(ann), played_and_won(ben)) == ([(1, 0)], [(2, 2)])
    assert ben.get("/library/games?outcome=won")["count"] == 2
    [notice] = cy.get("/me/notices")["rulings"]
    assert (notice["tables"], notice["rating_before"]) == ([], before["Cy"]["rating"])
    assert notice["rating_after"] == ratings(cy)["Cy"]["rating"] != notice["rating_before"]


def test_the_games_of_an_erased_player_can_be_voided_after_their_tables_are_gone(
    host, ann, ben, cy
):
    rated_win(ben, cy)
    clean = ratings(ben)
    for table in [rated_win(ann, ben), rated_win(cy, ann)]:
        for person in (ann, ben, cy):
            person.delete(table)
    host.do("remove", player=ann.player["id"])
    [erased] = (one for one in host.do("players") if one["erased"])
    assert [game["deleted"] for game in host.do("games", player=erased["id"])] == [True, True]
    assert "all 2 games" in host.do("void-all", player=erased["id"], reason="Engine")["text"]
    assert ratings(ben) == clean
    assert refusal(host.attempt("suspend", player=erased["id"], reason="Engine")) == 409


def test_a_league_follows_a_ruling(host, ann, ben):
    league = f"/leagues/{did(ann, '/leagues', name='Fridays')['id']}"
    for person in (ann, ben):
        did(person, f"{league}/join", name="Unused")
    table = {"id": did(ann, f"{league}/start")["rounds"][0][0]["table"]}
    first, second = (ann, ben) if ann.see(table)["seats"][0]["mine"] else (ben, ann)
    second.do(begun(table, first, second), "resign", seat=1)

    def scores():
        shown = first.get(league)
        mine = {shown["entrants"][r["entrant"]]["is_me"]: r["score"] for r in shown["standings"]}
        return mine[True], mine[False]

    host.do("void", table=table["id"], reason="Engine")
    assert scores() == (0, 0)
    corrected = host.do("correct", table=table["id"], places=[2, 1], reason="Engine")
    assert scores() == (0, 1)
    host.undo(corrected)
    assert scores() == (0, 0)


def test_bad_rulings_are_refused_and_not_logged(host, ann, ben):
    over, running = rated_win(ann, ben)["id"], seated(ann, ben)["id"]
    for action, body, code in [
        ("void", {"table": "nothing"}, "tables.gone"),
        ("void", {"table": running}, "moderation.not_finished"),
        ("void", {"reason": " "}, "moderation.reason_empty"),
        ("void", {"reason": "x" * 301}, "moderation.reason_too_long"),
        ("void", {"reason": "\u202eliar"}, "moderation.reason_has_controls"),
        ("correct", {}, "moderation.places_or_winner"),
        ("correct", {"places": [1]}, "moderation.wrong_places"),
        ("correct", {"places": [0, 1]}, "moderation.wrong_places"),
        ("correct", {"winner": "Cy"}, "moderation.no_such_winner"),
    ]:
        answer = host.attempt(action, **{"table": over, "reason": "Why"} | body)
        assert answer.json()["code"] == code
    assert refusal(host.attempt("rename", player=ann.player["id"], name="Ben")) == 409
    assert [entry["action"] for entry in host.do("log")] == ["page"]


def test_a_closed_game_goes_on_when_that_is_undone(host, ann, ben):
    table = begun(seated(ann, ben, rated=True), ann, ben)
    closed = host.do("close", table=table["id"])
    assert refusal(host.attempt("void", table=table["id"], reason="Why")) == 409
    host.undo(closed)
    again = ann.see(table)
    assert (again["status"], again["times"]["running"]) == ("playing", 0)
    ben.do(ann.move(table), "resign", seat=1)
    assert ratings(ann)["Ann"]["wins"] == 1

    closed = host.do("close", table=(table := seated(ann, ben))["id"])
    ben.delete(table)
    assert host.attempt("undo", entry=closed["number"]).json()["code"].endswith("player_has_left")
    assert host.do("log")[0] == closed


def test_a_closed_game_never_goes_on_once_its_hidden_cards_were_shown(host, ann, ben):
    for method, path in [
        *(("GET", f"/tables/{{}}/{part}") for part in ("record", "analysis", "replay?movers=true")),
        *(("GET", f"/tables/{{}}/review{part}") for part in ("", "/lines?at=0", "/annotated")),
        ("GET", "/me/games.zip"),
        ("POST", "/me/export"),
    ]:
        closed = host.do("close", table=(table := seated(ann, ben))["id"])
        ben.request(method, path.format(table["id"]), json={} if method == "POST" else None)
        assert host.attempt("undo", entry=closed["number"]).json()["code"].endswith("were_shown")

    read, unread = seated(ann, ben), seated(ann, ben)
    suspension = host.do("suspend", player=ann.player["id"], reason="Abuse")
    ben.fetch(read, "/record").raise_for_status()
    ben.fetch(unread, "/replay").raise_for_status()
    host.undo(suspension)
    assert [ben.see(table)["status"] for table in (read, unread)] == ["over", "playing"]
    assert refusal(ben.fetch(unread, "/record")) == 409


def test_a_closed_solo_game_goes_on_as_a_retry(host, ann):
    table = ann.create(me(), solo="easy")
    host.undo(host.do("close", table=table["id"]))
    assert (table["deal"]["retry"], ann.see(table)["deal"]["retry"]) == (False, True)


def test_a_closed_rated_game_stays_closed_if_its_rivals_have_joined_devices(host, ann, ben):
    closed = host.do("close", table=seated(ann, ben, rated=True)["id"])
    did(ben, "/me/claim", key=did(ann, "/me/link")["key"])
    assert host.attempt("undo", entry=closed["number"]).json()["code"].endswith("have_joined")


@pytest.mark.parametrize("action", ["close", "suspend"])
def test_an_undo_that_a_crash_cut_short_is_finished_at_the_next_start(
    host, server, ann, ben, own_server, monkeypatch, action
):
    async def never(*_):
        pass

    table = seated(ann, ben)
    whom = {"player": ann.player["id"], "reason": "Abuse"}
    done = host.do(action, **({"table": table["id"]} if action == "close" else whom))
    with monkeypatch.context() as crash:
        crash.setattr(Closings, "reopen", never)
        host.undo(done)
        server.stop()
    ann.url = own_server().url
    eventually(lambda: ann.see(table)["status"] == "playing")


def test_a_new_winner_of_an_unrated_game_leaves_the_others_in_order(host, server):
    season = Season(server.url, 4, system="swiss", table_size=4, rounds=1, rated=False)
    season.do("start")
    table, *people = season.game(0)
    begun(table, *people)
    for seat in (3, 2, 1, 0):
        people[seat].do(table, "resign", seat=seat)
    eventually(lambda: season.now()["rounds"][0][0]["places"] == [1, 2, 3, 4])

    def with_winner(seat):
        done = host.do("correct", table=table["id"], winner=people[seat].player["id"], reason="Why")
        return done, season.now()["rounds"][0][0]["places"]

    done, places = with_winner(3)
    assert places == [2, 3, 4, 1]
    host.undo(done)
    for person in people:
        person.delete(table).raise_for_status()
    assert [with_winner(3)[1], with_winner(2)[1]] == [[2, 3, 4, 1], [3, 4, 1, 2]]


def test_imported_results_are_checked_and_are_not_the_hosts_to_rule_on(host, ann):
    result = {"type": "result", "ended": 1e9, "seat": 0, "rivals": [None], "players": 2}
    result |= {"rules": {}, "origin": "shuffle", "assisted": False, "won": True}
    changes = {}, {"seat": 3}, {"rivals": [None] * 2}
    lines = [
        {"kind": "splendor export", "format": 1},
        *(
            result | {"key": f"{n}" * 12, "points": 15, "turns": 50} | one
            for n, one in enumerate(changes)
        ),
        {"type": "end"},
    ]
    file = gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())
    assert ann.request("POST", "/me/import", content=file).json()["results"] == 1
    assert host.do("games") == []
    refused = host.attempt("void-all", player=ann.player["id"], reason="Why")
    assert refused.json()["code"] == "moderation.no_games"


def test_erasing_a_player_leaves_longer_names_and_ordinary_words_in_a_reason(host, ann):
    lee, word = named(ann.url, "Ann Lee"), named(ann.url, "engine")
    host.do("void", table=rated_win(lee, ann)["id"], reason="Ann Lee used an engine against ann")
    for person in (ann, word):
        person.request("DELETE", "/me").raise_for_status()
    assert host.do("log")[0]["reason"] == "Ann Lee used an engine against Former player"
    lee.request("DELETE", "/me").raise_for_status()
    assert host.do("log")[0]["reason"] == "Former player used an engine against Former player"


def test_a_rename_is_undone_unless_the_name_has_changed_again(host, ann, ben):
    table = rated_win(ann, ben)
    first, second = (host.do("rename", player=ann.player["id"], name=name) for name in "XY")
    assert refusal(host.attempt("undo", entry=first["number"])) == 409
    host.undo(second)
    host.undo(first)
    assert ann.get("/me")["player"]["name"] == ben.see(table)["seats"][0]["name"] == "Ann"


@pytest.mark.parametrize("by_host", [True, False])
def test_the_log_forgets_an_erased_players_names(host, server, ben, tmp_path, by_host):
    mallory = named(server.url, "Mallory")
    table, id = rated_win(mallory, ben), mallory.player["id"]
    host.do("void", table=table["id"], reason="MALLORY's engine beat Ben")
    others = rated_win(ben, named(server.url))
    host.do("void", table=others["id"], reason="Mallory helped")
    assert ben.see(others)["ruling"]["reason"] == "Mallory helped"
    host.undo(host.do("rename", player=id, name="Trudy"))
    host.do("suspend", player=id, reason="Mallory cheats")
    given = host.do("key", player=id)
    if by_host:
        host.do("remove", player=id)
    else:
        mallory.request("DELETE", "/me").raise_for_status()
    assert ben.see(table)["ruling"]["reason"] == "Former player's engine beat Ben"
    assert [entry["action"] for entry in host.do("log") if entry["can_undo"]] == ["void"] * 2
    assert ben.see(others)["ruling"]["reason"] == "Former player helped"
    assert refusal(host.attempt("undo", entry=given["number"])) == 409
    server.stop()
    stored = (tmp_path / "tables.sqlite").read_bytes().lower()
    assert b"mallory" not in stored and b"trudy" not in stored


def test_the_commands_do_the_same_without_a_server(server, ann, ben, command, printed, refused):
    def admin(words):
        return printed(f"admin {words} --db tables.sqlite")

    table = rated_win(ann, ben)["id"]
    server.stop()
    assert admin(f"void {table} --reason 'An engine'").startswith("Voided the game")
    assert admin("games ben").endswith("Ann (place 1)  Ben (place 2)  Void: An engine\n")
    assert "Ben first" in admin(f"correct {table} --places 2,1 --reason Agreed")
    assert "numbers" in refused(f"admin correct {table} --places x --reason A --db tables.sqlite")
    assert "at least 1" in refused("admin undo 0 --db tables.sqlite")
    assert "Games reviewed: 0." in admin("evidence ann")
    admin("undo 2")
    admin("suspend ann --reason Rude")
    assert admin("players").splitlines()[0].endswith("Ann  (suspended)")
    admin("reinstate ann")
    assert admin("invite") == admin("invite") != admin("invite --new")
    admin("open")
    assert admin("page").startswith("/host#key=")
    admin("remove ann")
    admin(f"void-all {admin('players --erased').split()[0]} --reason Engine")
    log = admin("log").splitlines()
    assert len(log) == 11 and log[-2].endswith("Reason: Agreed  (undone by 3)")


@pytest.mark.parametrize("words", ["remove ann", "key ann", "page"])
def test_what_cannot_be_undone_asks_first_at_a_terminal(server, ann, command, monkeypatch, words):
    server.stop()
    monkeypatch.setattr("sys.stdin", terminal := io.StringIO("n\n"))
    terminal.isatty = lambda: True
    assert command(f"admin {words} --db tables.sqlite")[0] == 130
    assert not command("admin log --db tables.sqlite")[1].out
    assert command(f"admin {words} --yes --db tables.sqlite")[0] == 0
