"""Studies are stored, shared, copied and erased, and a review is saved as a record."""

import io
import zipfile

import pytest
from club_client import another_device, did, post
from helpers import SAMPLES
from table_client import Person, eventually, refusal

import splendor
from splendor.server.infra.limits import Rate
from splendor.server.studies import study as limits

RECORD = (SAMPLES / "annotated.splendor").read_text("utf-8")
DEAL = splendor.dumps(splendor.Game(["Ann", "Ben"], seed=7))


def made(person, name="Openings", record=RECORD):
    study = did(person, "/studies", name=name, record=record)
    return study, f"/studies/{study['id']}"


def names(person):
    return [study["name"] for study in person.get("/studies")]


def test_a_study_is_saved_renamed_downloaded_and_deleted(ann):
    study, path = made(ann, "  <b>Дебют</b>  🙂 ")
    made(ann, "Typed", f"{DEAL}Ann takes 2 red! # good")
    assert (study["name"], study["record"], study["is_mine"]) == ("<b>Дебют</b> 🙂", RECORD, True)
    longer = RECORD + "6. take WUG    # New.\n"
    assert did(ann, path, version=study["version"], record=longer)["version"] == 2
    did(ann, f"{path}/name", name="Renamed")
    assert names(ann) == ["Renamed", "Typed"]
    assert ann.request("GET", f"{path}/record").text == longer
    assert ann.request("DELETE", path).status_code == 204
    assert refusal(ann.request("GET", path)) == 404 and names(ann) == ["Typed"]


def test_others_read_and_copy_a_study_but_cannot_change_it(ann, ben):
    study, path = made(ann)
    assert ben.get(path) == study | {"is_mine": False}
    attempts = [
        post(ben, path, version=1, record=DEAL),
        post(ben, f"{path}/name", name="Mine"),
        ben.request("DELETE", path),
    ]
    assert [*map(refusal, attempts)] == [403] * 3 and names(ben) == []
    did(ben, made(ben, "Copy", ben.get(path)["record"])[1], version=1, record=DEAL)
    assert ann.get(path) == study


def test_a_stale_save_is_refused_and_a_repeated_one_is_harmless(ann):
    _, path = made(ann)
    first = did(ann, path, version=1, record=DEAL)
    assert did(ann, path, version=1, record=DEAL) == first
    stale = post(ann, path, version=1, record=f"{DEAL}\n1. take RR\n")
    assert (refusal(stale), stale.json()["code"]) == (409, "studies.changed_elsewhere")
    assert ann.get(path) == first


@pytest.mark.parametrize(
    ("name", "record", "status", "cause"),
    [
        (" ", RECORD, 422, "needs a name"),
        ("x" * 101, RECORD, 422, "needs a name"),
        ("a\x1bb", RECORD, 422, "needs a name"),
        ("Illegal", RECORD + "(5. buy 84)", 422, "'buy 84' is illegal"),
        ("Large", RECORD + "# " + "x" * 80_000, 413, "at most 80 kB"),
    ],
    ids=range(5),
)
def test_a_bad_study_is_refused(ann, name, record, status, cause):
    answer = post(ann, "/studies", name=name, record=record)
    assert refusal(answer) == status and cause in answer.json()["detail"] and names(ann) == []


def test_the_number_of_studies_and_the_rate_of_saves_are_limited(own_server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STUDIES", 1)
    monkeypatch.setattr(limits, "MOST_ON_SERVER", 2)
    monkeypatch.setattr(limits, "SAVES", Rate(0, 1))
    url = own_server().url
    ann, ben, cy = Person(url), Person(url), Person(url)
    _, path = made(ann)
    assert post(ann, "/studies", name="x", record=DEAL).json()["code"] == "studies.too_many"
    made(ben)
    assert post(cy, "/studies", name="x", record=DEAL).json()["code"] == "studies.server_full"
    assert [post(ann, path, version=1, record=DEAL).status_code for _ in "12"] == [200, 429]


def test_studies_follow_their_owner_through_joining_and_erasing(ann, ben, cy):
    (_, first), (_, second) = made(ann, "Laptop"), made(ben, "Phone")
    did(ben, "/me/claim", key=did(ann, "/me/link")["key"])
    assert names(ann) == names(another_device(ben)) == ["Phone", "Laptop"]
    did(ann, second, version=1, record=DEAL)
    files = zipfile.ZipFile(io.BytesIO(ann.request("GET", "/me/games.zip").content))
    assert files.read(f"{first[1:]}.splendor").decode() == RECORD
    made(cy, "Copy")
    ann.request("DELETE", "/me").raise_for_status()
    eventually(lambda: {cy.request("GET", path).status_code for path in (first, second)} == {404})
    assert names(cy) == ["Copy"]


def test_a_table_shows_no_annotation_until_its_record_is_given(ann, ben):
    table = ann.open(RECORD.replace("?!", "?!  # The secret is card 53.").encode())
    for answer in (ann.fetch(table), ben.fetch(table), ben.fetch(table, "/replay")):
        assert "secret" not in answer.text and "reserve 84" not in str(answer.json().get("log"))
    for part in ("/record", "/analysis", "/review/annotated"):
        assert refusal(ben.fetch(table, part)) == 409
    ann.do(table, "resign", seat=1)
    kept = splendor.loads(ben.fetch(table, "/record").text)
    assert kept.comments[4] == "The secret is card 53."
    assert kept.variations == splendor.loads(RECORD).variations


def test_the_tree_shares_the_steps_that_lines_have_in_common(ann):
    record = splendor.dumps(splendor.Game.solo("hard", seed=7)) + (
        "\n1. take WUG?, box K    # Main.\n"
        "  (1. take WUG, box R)    # Other box.\n"
        "  (1. take WUG, box K 2. take RR)\n"
    )
    nodes = ann.request("POST", "/analysis/tree", content=record).json()["nodes"]
    assert [(n["parent"], n["continues"], n["step"], n["mark"], n["comment"]) for n in nodes] == [
        (0, True, "take WUG", "?", ""),
        (1, True, "box K", "", "Main."),
        (1, False, "box R", "", "Other box."),
        (2, False, "take RR", "", ""),
    ]


def test_correcting_a_card_corrects_it_in_the_variations_too(ann):
    record = (SAMPLES / "position.splendor").read_text("utf-8")
    record = record.replace("deck1\n", "deck1 (29. reserve 12!, draw 14) # Cheap.\n")
    line = did(ann, "/analysis/correct", record=record, piece="card", wrong=12, right=14)
    assert "28. buy 2, draw 14\n29. reserve deck1\n" in line["record"]
    assert "(29. reserve 14, draw 12!)    # Cheap." in line["record"]
