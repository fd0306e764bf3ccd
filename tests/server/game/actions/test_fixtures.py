from tests.support.drawn import item, party, table, tile
from walkup_protocol.actions import (
    Explore,
)
from walkup_server.content.schema.floors import Mark


def test_a_keycard_belongs_to_the_party_and_opens_one_door():
    ann, bob = party("1k#.\n2LL.", k=item("keycard"), L=tile("card_door"))
    assert bob.walk("e") == "locked"
    ann.walk("e")
    bob.walk("e", "e")
    assert (bob.view.at, bob.walk("e")) == ((2, 2), "locked")


def test_a_container_gives_up_what_it_holds_and_exploring_visits_it():
    run = table("@..o", o=Mark(terrain="desk", container="drawer", item="bandage"))
    run.follow(Explore())
    assert [one.kind for one in run.view.kit.pack] == ["first_aid", "bandage"]
    assert run.view.having_role("container") == []


def test_a_clerks_code_opens_the_safe():
    safe = Mark(terrain="strongbox", container="safe", item="first_aid")
    run = table("S@C", S=safe, C=Mark(hostage="clerk"))
    assert run.walk("w") == "locked"
    run.walk("e", "w")
    assert (len(run.view.kit.pack), run.view.kit.keys) == (2, {})
