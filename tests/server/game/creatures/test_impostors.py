from tests.support.drawn import table
from walkup_protocol.actions import Throw, Wait


def test_an_impostor_is_sent_as_a_hostage_and_flinches_at_a_throw():
    run = table("@...&.")
    next(one for one in run.scene.floor.entities if one.captive).captive.impostor = True
    run.give("stapler")
    run.do(Wait())
    assert (run.view.tally.captive, [one.kind for one in run.view.entities.values()]) == (
        0,
        ["doctor"],
    )
    run.do(Throw(1, (6, 1)))
    assert run.seen.kind == "impostor"
