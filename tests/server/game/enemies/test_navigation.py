from tests.support.drawn import enemy, roused, table, tile
from walkup_protocol.actions import Throw, Wait
from walkup_server.content.schema.floors import Mark
from walkup_server.game.enemies.navigation import way_to
from walkup_shared.geometry.grid import cell


def test_a_chaser_opens_doors_and_a_dog_cannot():
    places = {}
    for kind in ("bruiser", "dog"):
        run = roused("@.+..g", kind)
        run.do(Wait(), 12)
        places[kind] = run.foe_at[0]
    assert places["bruiser"] == 2
    assert places["dog"] > 3


def test_enemies_keep_out_of_fire():
    run = roused("@.:::.g\n..:::..", "dog", **{":": tile("concrete")})
    run.scene.floor.layers.add("fire", 1 << cell(4, 1), 20)
    run.until("they_strike")
    assert run.foe.body.health == run.foe.body.max_health


def test_an_enemy_steps_away_from_a_grenade():
    run = roused("@.....g.", "patroller")
    run.give("grenade")
    run.do(Wait())
    run.do(Throw(1, (8, 1)))
    run.do(Wait())
    assert ("burst" in run.notes, run.foe.body.health) == (True, run.foe.body.max_health)


def test_enemies_step_round_their_own_traps():
    run = roused("@..^..g\n.......", "dog", **{"^": Mark(device="armed_mine")}).until("they_strike")
    assert "burst" not in run.notes


def test_an_enemy_does_not_steer_round_a_player_whom_it_has_not_seen():
    routes = []
    for at in (cell(6, 2), cell(6, 3)):
        run = table("............\n@..........g\n............", g=enemy("patroller", "e"))
        run.me.at = at
        routes.append(way_to(run.scene, run.foe, cell(1, 2)))
    assert routes[0] == routes[1]
    assert cell(6, 2) in routes[0]
