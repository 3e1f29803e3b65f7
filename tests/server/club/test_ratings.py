from club_client import begun, named, rated_win, ratings, seated
from table_client import refusal


def test_ratings_follow_results_and_outlive_their_games(own_server):
    url = own_server().url
    ann, ben, cy = (named(url, name) for name in ("Ann", "Ben", "Cy"))
    for table in [rated_win(ann, ben) for _ in range(9)]:
        for person in (ann, ben):
            person.delete(table).raise_for_status()
    ben.do(begun(seated(ann, ben), ann, ben), "resign", seat=1)
    three = begun(seated(ben, ann, cy, rated=True), ben, ann, cy)
    for person, seat in ((ann, 1), (ben, 0)):
        person.do(three, "resign", seat=seat)
        person.delete(three).raise_for_status()
    cy.delete(three).raise_for_status()
    rows = ratings(cy)
    assert rows["Ann"]["rating"] > 1500 > rows["Ben"]["rating"] and [*rows][-1] == "Ben"
    assert {name: row["provisional"] for name, row in rows.items()} == {
        "Ann": False,
        "Ben": False,
        "Cy": True,
    }
    page = cy.get(f"/players/{ann.player['id']}")
    assert [(r["name"], r["ahead"], r["behind"]) for r in page["rivals"]] == [
        ("Ben", 9, 1),
        ("Cy", 0, 1),
    ]
    history = [after["rating"] for after in page["history"]]
    assert history[:9] == sorted(history[:9]) and history[8] > history[9] == page["rating"]
    assert refusal(cy.request("GET", "/players/nobody")) == 404
