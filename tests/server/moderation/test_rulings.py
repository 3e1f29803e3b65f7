"""What the players see of a void or corrected game, and the host's log."""

import io

import pytest
from club_client import another_device, begun, did, named, rated_win, ratings, seated
from table_client import next_table, refusal
from websockets.exceptions import ConnectionClosedError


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
