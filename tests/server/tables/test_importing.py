from splendor import Game, dumps

DEAL = dumps(Game(["Ann", "Ben"], seed=7))
TYPED = f"Friday\n{DEAL}Ann grabs 2 red\n"


def test_both_routes_that_read_a_record_list_their_notes(ann):
    for path in ("/records", "/analysis/record"):
        assert ann.request("POST", path, content=DEAL).json()["notes"] == []
        notes = ann.request("POST", path, content=TYPED).json()["notes"]
        assert [(note["line"], note["code"], note["text"], note["reading"]) for note in notes] == [
            (1, "records.note.skipped", "Friday", None),
            (9, "records.note.interpreted", "Ann grabs 2 red", "1. take RR"),
        ]
        assert all(note["text"] in note["sentence"] for note in notes)


def test_a_link_is_read_by_the_strict_parser(ann):
    def linked(record):
        strict = {"content-type": "text/vnd.splendor"}
        return ann.request("POST", "/analysis/record", content=record, headers=strict)

    first_release = DEAL.replace("Player", "Target score: 21\nPlayer", 1)
    assert linked(first_release).json()["positions"][0]["view"]["rules"]["target"] == 15
    assert linked(TYPED).status_code == 422
