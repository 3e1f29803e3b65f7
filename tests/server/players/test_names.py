import pytest
from club_client import did, named, post
from table_client import FRIEND, Person, me, refusal

from splendor.server.players.names import distinct_names, looks_like_any

CYRILLIC_ALINA = "\u0410lina"


def test_no_two_players_have_names_that_look_alike(own_server):
    url = own_server().url
    ann, other = named(url, "Ann"), Person(url)
    assert refusal(post(other, "/me", name=" \uff41NN ")) == 409
    assert (
        refusal(post(other, "/me", name="a\nb"))
        == refusal(post(other, "/me", name="Former Player"))
        == 422
    )
    assert other.create(me("ann"), FRIEND, rated=True)["seats"][0]["name"] == "ann 2"
    assert did(ann, "/me", name="ANN")["player"] == {**ann.player, "name": "ANN"}


def test_a_letter_of_another_alphabet_does_not_make_a_new_name(own_server):
    url = own_server().url
    named(url, "Alina")
    other = Person(url)
    for name in (CYRILLIC_ALINA, "AIina"):
        assert refusal(post(other, "/me", name=name)) == 409
    assert refusal(post(other, "/me", name="F\u043ermer player")) == 422
    seat = other.create(me(CYRILLIC_ALINA), FRIEND, rated=True)["seats"][0]
    assert seat["name"] == f"{CYRILLIC_ALINA} 2"


@pytest.mark.parametrize(
    "names",
    [
        ("ALINA", CYRILLIC_ALINA),
        ("Ben", "\u0412en"),  # Only the Cyrillic capital looks like a Latin letter.
        ("ANNA", "\u0391\u039d\u039d\u0391"),
        ("Nick", "Ni\u03f2k"),
        ("Ivan", "lvan"),
        ("Ivan", "IVAN"),
        ("Zo\u00eb", "Zo\u0451"),
        ("O'Neil", "O\u2019Neil"),
        ("\u0412\u0435\u0440\u0430", "\u0432\u0435\u0440\u0430"),
        ("\u30ab", "\u529b"),
    ],
)
def test_names_that_look_alike(names):
    assert looks_like_any(names[0], names[1:]) and looks_like_any(names[1], names[:1])


def test_ordinary_names_stay_distinct():
    names = [
        "Ian",
        "Lan",
        "Alia",
        "Aila",
        "Leila",
        "Lelia",
        "Amie",
        "Arnie",
        "Jose",
        "José",
        "Søren",
        "Soren",
        "Анна",
        "Инна",
        "Anna",
    ]
    names += ["Ann 1", "Ann L", "王伟", "王芳", "민수", "민서", "علي", "عمر", "😀", "😃"]
    assert distinct_names(names) == names
