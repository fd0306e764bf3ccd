import msgspec
import pytest

from tests.support.drawn import enemy, party, table
from walkup_protocol.actions import Move, Wait
from walkup_server.content.loader import built_in
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import cell


@pytest.mark.parametrize("kind", built_in().enemy)
def test_an_enemys_choices_do_not_change_when_an_unperceived_player_is_moved(kind):
    """One player fights in the open. Another waits in one locker or the other, in the same room."""
    stories = []
    for lockers in ("##2#K##", "##K#2##"):
        ann, bob = party(
            f"{lockers}\n.......\n.......\n.d...d.\n1.....g\n.d.....\n.......\n.......",
            g=enemy(kind),
        )
        reshape(bob.scene, bob.me, bob.me.at, "locker")
        ann.toughen().rouse()
        story = []
        for turn in range(25):
            ann.do(Move("s" if turn % 8 < 3 else "n") if turn % 4 < 3 else Wait())
            while not ann.me.energy.ready:
                assert not isinstance(bob.do(Wait()), str)
            # A searcher opens lockers, and so would come to perceive him.
            if any(one.mind.state != "alert" for one in ann.scene.enemies()[:1]):
                break
            story += [msgspec.json.encode(one) for one in ann.scene.enemies()]
        stories.append(story)
    assert stories[0] == stories[1] != []


def test_an_enemy_does_not_find_a_hidden_player_by_looking_for_another():
    ann, bob = party("2....g\n1#####", g=enemy("patroller", "e"))
    reshape(bob.scene, bob.me, bob.me.at, "locker")
    ann.toughen().rouse()
    for _ in range(3):
        ann.do(Wait()), bob.do(Wait())
    assert bob.view.vitals.health == 30


@pytest.mark.parametrize(
    "kind", [name for name, one in built_in().enemy.items() if "chase" in one.tactics]
)
def test_an_enemy_hunts_the_same_way_wherever_in_the_dark_the_player_has_gone(kind):
    """It is told one place, and the player stands on open floor at either end of a dark hall."""
    stories = []
    for at in (cell(1, 1), cell(1, 2), cell(24, 1)):
        run = table("@" + "." * 23 + "\n" + "." * 14 + "g" + "." * 9, g=enemy(kind))
        run.cover_with("unlit")
        foe = run.foe
        run.me.at, foe.gear.pack, foe.mind.spent = at, [], ["build", "radio"]
        alert(run.scene, foe, cell(13, 1))
        stories.append([run.do(Wait()) and (foe.at, foe.mind.facing) for _ in range(4)])
    assert stories[0] == stories[1] == stories[2]
    assert len(set(stories[0])) > 1 or run.foe.mind.tactic == "lie_in_wait"
