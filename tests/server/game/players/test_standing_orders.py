import pytest

from tests.support.drawn import enemy, item, party, table, tile
from walkup_protocol.actions import (
    Crouch,
    Drop,
    Explore,
    Follow,
    Run,
    Sprint,
    Stairs,
    Stop,
    Travel,
    Use,
    Wait,
)
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import cell, has


def test_a_run_stops_at_a_wall_and_beside_a_door():
    run = table("@........\n####+####")
    run.follow(Run("e"))
    assert run.view.at == (5, 1)
    run.follow(Run("e"))
    assert run.view.at == (9, 1)


def test_an_order_costs_what_the_same_steps_would():
    run = table("@.......")
    run.follow(Travel((8, 1)))
    assert (run.view.at, run.view.turn) == ((8, 1), 7)


def test_exploring_opens_doors_and_ends_when_all_is_seen():
    run = table("@...+........\n....#........")
    assert run.follow(Explore()).stopped == "explored"
    assert run.view.tiles[cell(13, 2)]


def test_exploring_stops_for_a_new_enemy_with_a_warning():
    run = table("@" + "." * 14 + "g", g=enemy("lookout", "e"))
    frame = run.follow(Explore())
    assert (frame.stopped, frame.warning, run.view.at) == ("enemy", True, (8, 1))


def test_exploring_stops_for_a_new_item():
    run = table("@" + "." * 14 + "i", i=item("vest"))
    assert run.follow(Explore()).stopped == "discovery"


def test_travel_keeps_out_of_known_cones():
    run = table(".......\n.......\n...g...\n@......", g=enemy("lookout", "s"))
    cone = run.seen.cone.mask()
    assert has(cone, cell(4, 4))
    run.follow(Travel((7, 4)))
    assert (run.view.at, run.seen.state) == ((7, 4), "calm")
    assert not any(has(cone, cell(*frame.at)) for frame in run.frames if frame.at)


def test_no_order_is_taken_while_an_enemy_in_view_is_alert():
    run = table("..@....g", g=enemy("bruiser"))
    alert(run.scene, run.foe, run.me.at)
    assert run.do(Run("w")) == "hunted"


def test_stop_ends_an_order_for_free():
    run = table("@......")
    run.do(Run("e"))
    run.do(Stop())
    assert (run.view.order, run.view.turn) == ("", 1)


def test_asking_for_distant_stairs_travels_to_them():
    run = table("@....<", "@.")
    run.follow(Stairs("up"))
    assert (run.view.at, run.view.place.floor) == ((6, 1), 1)


def test_a_floor_stays_as_it_was_left():
    run = table("@+<#..g..", "@.", g=enemy("lookout", "e", "guard"))
    run.do(Drop(0))
    run.walk("e", "e", "e")
    below, tiles, facing = run.scene.floor, run.view.tiles, run.foe.mind.facing
    run.do(Stairs("up"))
    assert run.view.place.floor == 2
    run.do(Wait(), 21)
    run.do(Stairs("down"))
    assert (run.scene.floor, run.view.tiles, run.foe.mind.facing) == (below, tiles, facing)
    assert [thing.kind for thing in run.view.having_role("item")] == ["first_aid"]


def test_travel_keeps_out_of_where_an_enemy_is_about_to_look():
    run = table(".......\n...g...\n@......", g=enemy("lookout", "n"))
    run.foe.mind.glance = "s"
    run.follow(Travel((4, 3)))
    assert (run.view.turn, run.foe.mind.state) == (0, "calm")


def test_exploring_packs_supplies_but_not_what_was_put_down():
    run = table("@..i...+..", i=item("doughnut"))
    run.do(Drop(0))
    run.follow(Explore())
    run.follow(Explore())
    assert [thing.kind for thing in run.view.kit.pack] == ["doughnut"]


def test_exploring_still_visits_rooms_known_only_from_a_plan():
    run = table("@+.i", i=item("vest"))
    run.give("floor_plan")
    run.do(Use(1))
    assert run.view.tiles[cell(4, 1)]
    assert run.follow(Explore()).stopped == "discovery"


def test_travel_remembers_live_water_that_has_gone_out_of_sight():
    run = table(".wW.@...........", w=tile("water"), W=tile("wiring"))
    run.walk(*"e" * 11)
    assert "live" not in run.view.layers
    assert run.do(Travel((1, 1))) == "hazard"


def test_exploring_does_not_keep_stepping_back_into_a_cone_that_has_gone_out_of_sight():
    run = table("@.+..g\n..#...\n..#...", g=enemy("lookout", "w"))
    run.me.at = cell(3, 1)
    reshape(run.scene, run.me, run.me.at, "open_door")
    run.do(Wait())
    assert "they_glimpse" in run.notes
    run.walk("sw")
    assert (run.view.having_role("enemy"), run.do(Explore())) == ([], "watched")


def test_exploring_forgets_a_cone_once_its_owner_has_fallen():
    run = table("...@.g....................", g=enemy("lookout", "w")).toughen()
    run.do(Wait())
    run.walk("e", "e", "e", "e")
    assert (run.scene.enemies(), run.seat.memory.shunned_until) == ([], 0)


def test_a_follower_keeps_up_over_stairs_at_the_usual_cost():
    ann, bob = party("1.......<\n2........", "@.....")
    bob.do(Follow(0))
    ann.walk(*"e" * 8)
    ann.do(Stairs("up"))
    while not isinstance(bob.do(None), str):
        pass
    assert (bob.view.place.floor, bob.view.order, bob.seat.deeds.actions) == (2, "follow", 8)
    assert ann.do(Follow(1)) == "followed"


@pytest.mark.parametrize("drawing", ["234", "432", "324"])
def test_followers_and_bots_file_down_a_corridor_and_then_the_clock_rests(drawing):
    leader, *others = party(drawing + "." * 16 + "1")
    others[1].enter_seat_event("dropped")
    others[1].enter_seat_event("deputised")
    for follower in (others[0], others[2]):
        follower.do(Follow(0))
    steps = [[one.do(None) for one in others] for _ in range(60)]
    assert steps[-1] == ["arrived"] * 3
    assert others[0].view.at[0] >= 18
    assert leader.view.turn < 30


@pytest.mark.parametrize("order", [Run("e"), Travel((6, 1))])
def test_an_order_crosses_broken_glass_only_at_a_walk(order):
    run = table("@..q..", q=tile("shards"))
    run.do(Sprint())
    run.follow(order)
    assert (run.view.vitals.effects, run.view.at[0] < 4) == ({}, True)
    run.do(Sprint())
    run.follow(order)
    assert run.view.at == (6, 1)


def test_an_order_keeps_away_from_a_bottle_that_is_about_to_burst():
    run = table("@......\n......b", b=tile("gas_bottle"))
    run.scene.floor.layers.add("fire", 1 << cell(7, 2), 9)
    assert (run.follow(Run("e")).stopped, run.view.at) == ("hazard", (4, 1))


def test_travel_spends_no_key():
    run = table("@..L..", L=tile("card_door"))
    run.match.run.keys["keycard"] = 1
    run.give("floor_plan")
    run.do(Use(1))
    assert run.do(Travel((6, 1))) == "locked"
    run.follow(Travel((4, 1)))
    assert (run.view.at, run.view.kit.keys) == ((3, 1), {"keycard": 1})


def past_a_sentry(kind):
    """The player has seen down the side passage, from which a sentry watches the corridor."""
    run = table("....@...<\n####.####\n####.####\n####g####", "@.", g=enemy(kind, "n"))
    run.me.at = cell(1, 1)
    run.do(Crouch())
    assert run.view.having_role("enemy") == []
    return run


@pytest.mark.parametrize("kind", ["sentry_gun", "camera", "lookout"])
@pytest.mark.parametrize("order", [Travel((9, 1)), Stairs("up"), Run("e")])
def test_no_order_walks_into_the_line_of_a_sentry_seen_before(kind, order):
    run = past_a_sentry(kind)
    result = run.follow(order)
    assert getattr(result, "stopped", result) == "watched"
    assert run.foe.mind.state == "calm"


def test_a_bare_explore_goes_to_face_a_sentry_who_keeps_it_from_the_stairs():
    assert past_a_sentry("camera").follow(Explore()).stopped == "enemy"


def test_a_post_that_is_seen_empty_is_forgotten():
    run = past_a_sentry("camera")
    run.scene.floor.entities.remove(run.foe)
    run.walk(*"eeee", *"wwww")
    run.follow(Travel((9, 1)))
    assert run.view.at == (9, 1)


def test_a_follower_unties_nobody_on_the_way():
    _, bob = party("2.&.....1\n.........")
    bob.do(Follow(0))
    while not isinstance(bob.do(None), str):
        pass
    assert (bob.view.tally.rescued, bob.view.at[0] > 4) == (0, True)
