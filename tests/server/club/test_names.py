from club_client import did, named, post
from table_client import FRIEND, Person, me, refusal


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
