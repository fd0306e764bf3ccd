from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Shoot,
    Sprint,
    Stop,
)


def test_shards_cut_only_whoever_runs_over_them():
    for gait, effects in ((Stop(), []), (Sprint(), ["bleeding"])):
        run = table("@=.")
        run.do(Shoot((2, 1)))
        run.do(gait)
        run.walk("e")
        assert list(run.view.vitals.effects) == effects


def test_whoever_is_knocked_into_a_drop_falls():
    run = table("@g_", g=enemy("bruiser"))
    run.walk("e")
    assert (run.scene.enemies(), run.notes[-1]) == ([], "they_die")
