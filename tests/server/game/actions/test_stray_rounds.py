from tests.support.drawn import enemy, table
from walkup_protocol.actions import Shoot
from walkup_server.engine.dice import Dice


def test_a_near_miss_alerts_a_bystander_who_would_not_have_heard_it():
    run = table("@......g\n.......h", g=enemy("lookout", "e"), h=enemy("bruiser", "e"))
    run.wear("silenced_pistol").me.actor.dice = Dice(0)
    run.do(Shoot((8, 1)))
    assert "you_miss" in run.notes
    assert run.scene.enemies()[1].mind.state == "alert"
