from tests.support.drawn import enemy, roused, table
from walkup_protocol.actions import Wait
from walkup_shared.geometry.grid import cell


def test_a_patroller_walks_its_beat_and_shows_each_step_first():
    run = table("@=" + "." * 20 + "\n#####...g.............", g=enemy("patroller", "e", "patrol"))
    run.foe.mind.beat = [cell(9, 2), cell(20, 2)]
    places = set()
    for _ in range(80):
        planned, before = run.foe.mind.route[:1], run.foe.at
        run.do(Wait())
        assert run.foe.mind.state != "calm" or run.foe.at in (before, *planned)
        places.add(run.foe_at[0])
    assert len(places) > 8


def test_a_guard_looks_round_without_leaving_its_post():
    run = table("@#...\n##.g.\n##...", g=enemy("lookout", "n", "guard"))
    facings = {run.do(Wait()) and run.foe.mind.facing for _ in range(40)}
    assert (facings, run.foe_at) == ({"n", "e", "s", "w"}, (4, 2))


def test_an_enemy_that_loses_you_searches_and_calms_down():
    run = roused("@#......g", "lookout")
    states = [run.do(Wait()) and run.foe.mind.state for _ in range(70)]
    assert list(dict.fromkeys(states)) == ["alert", "searching", "wary", "calm"]
