from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Drag,
)


def test_a_body_can_be_dragged_and_put_in_a_locker():
    run = table("K...@g", g=enemy("lookout", "e"))
    run.walk("e")
    run.do(Drag())
    run.walk("w", "w", "w")
    assert [one.at for one in run.view.having_role("remains")] == [(3, 1)]
    run.do(Drag())
    assert (run.view.having_role("remains"), run.notes[-1]) == ([], "you_stowed")
