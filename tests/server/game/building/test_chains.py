"""Chains of cause and effect that no code names."""

from itertools import islice

from tests.support.drawn import Table, enemy, moves, table, tile
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Fire, Push, Shoot, Sprint, Throw, Wait
from walkup_protocol.events import Burst, Hurt
from walkup_server.content.schema.floors import Mark
from walkup_server.game.model.spawn import new_thing
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import cell

BOTTLE, STONE = tile("gas_bottle"), {":": tile("concrete")}


def test_a_miss_bursts_a_bottle_whose_smoke_wets_the_floor_so_that_a_wire_stuns_the_squad():
    drawing = """
    @......o..s.hz
    .......g..s.h.
    """
    marks = {"o": BOTTLE, "z": tile("wiring"), "s": Mark(layers=("sprinkler",))}

    def shot(seed):
        run = table(
            drawing, seed=str(seed), g=enemy("camera", "e"), h=enemy("sentry_gun", "e"), **marks
        )
        run.do(Shoot((8, 2)))
        return run

    def stunned(run):
        return [list(one.body.effects) for one in run.scene.enemies()] == [["stunned"]] * 2

    # Only the stray round is luck. Whenever it finds the bottle, all the rest has to follow.
    burst = list(
        islice((run for run in map(shot, range(300)) if run.ground(8, 1) != "gas_bottle"), 8)
    )
    assert len(burst) == 8
    for run in burst:
        assert "you_miss" in run.notes
        assert run.layer("fire")
        assert not stunned(run)
        assert any(run.do(Wait()) and stunned(run) for _ in range(8))
        assert run.layer("wet")


def test_one_bottle_sets_off_the_next_and_that_opens_the_wall():
    run = table("@...o.o.#.", o=BOTTLE)
    run.do(Shoot((5, 1)))
    assert (len(run.events(Burst)), run.ground(9, 1)) == (2, "rubble")


def test_a_fire_creeps_along_the_shelves_to_a_bottle():
    run = table(
        "@#fBBo:g",
        f=Mark(terrain="bookcase", layers=("fire",)),
        o=BOTTLE,
        g=enemy("camera"),
        **STONE,
    )
    run.do(Wait(), 15)
    assert run.scene.enemies() == []


def test_a_shot_cooler_and_a_shot_junction_box_make_a_trap():
    run = table(
        "@.....oj#\n........g", o=tile("cooler"), j=tile("junction_box"), g=enemy("sentry_gun", "e")
    )
    run.do(Shoot((7, 1)))
    run.do(Shoot((8, 1)))
    assert run.foe.body.effects.keys() == {"stunned"}


def test_a_wrecked_console_leaves_wiring_that_shocks_whoever_is_in_the_pond():
    run = table("@..m~g", g=Mark(terrain="water", enemy="sentry_gun", facing="e", routine="stand"))
    run.do(Shoot((4, 1)), 3)
    assert "stunned" in run.seen.effects


def test_a_shotgun_knocks_a_man_through_glass_and_the_shards_cut_him():
    run = table("@g=.", g=enemy("auditor_at_bay", "e")).wear("shotgun")
    run.foe.body.effects["numb"], run.foe.gear.worn["body"] = 50, new_thing(run.match.pack, "vest")
    run.do(Fire(run.seen.id))
    assert run.events(Hurt)[0].amount < run.match.pack.rules.heavy_hit
    assert (run.ground(3, 1), "bleeding" in run.seen.effects) == ("shards", True)


def test_a_shove_puts_a_bruiser_on_his_own_sides_mine():
    run = table("@g^..", g=enemy("bruiser"), **{"^": Mark(device="armed_mine")})
    run.walk("e")
    assert (run.foe.body.health, run.view.vitals.health) == (4, 30)


def test_a_burning_dog_sets_the_carpet_alight():
    run = table("@....g", g=enemy("dog", "e")).toughen().wear("flare_gun")
    run.foe.body.health = 50
    run.do(Fire(run.seen.id))
    run.do(Wait(), 3)
    assert len(run.layer("fire") | run.layer("scorch")) >= 2


def test_a_fire_in_the_dark_shows_who_is_beside_it():
    run = table("@..:::g", g=enemy("camera", "e"), **STONE)
    run.cover_with("unlit")
    run.give("firebomb")
    run.do(Wait())
    assert run.view.having_role("enemy") == []
    run.do(Throw(1, (4, 1)))
    assert "sighted_enemy" in run.notes


def test_foam_blinds_an_alert_gunman_long_enough_for_a_takedown():
    run = table("@..go", g=enemy("patroller"), o=tile("extinguisher")).rouse()
    run.do(Shoot((5, 1)))
    run.do(Sprint())
    for _ in range(3):
        if run.scene.enemies():
            run.walk("e")
    assert "you_takedown" in run.notes


def test_a_grenadiers_own_grenade_opens_the_safe_that_you_camped_by():
    safe = Mark(terrain="strongbox", container="safe", item="morphine")
    run = table("S@....g\n.......", S=safe, g=enemy("grenadier")).toughen().rouse().until("burst")
    assert (1, 1) in [one.at for one in run.view.having_role("item")]


def test_a_patrol_follows_a_blood_trail_round_a_corner():
    run = table("g#####\n.#####\n@....K", g=enemy("lookout", "n"))
    run.me.body.effects["bleeding"] = 150
    run.walk(*"eeeee")
    run.foe.mind.facing = "s"
    run.scene.floor.layers.add("blood", 1 << cell(1, 3))
    reached = [run.do(Wait()) and run.foe_at for _ in range(15)]
    assert (5, 3) in reached


def test_a_flood_washes_the_trail_away():
    run = table("@....o", o=tile("cooler"))
    run.me.body.effects["bleeding"] = 40
    run.walk("e", "e", "e")
    assert run.layer("blood") >= {(3, 1), (4, 1)}
    run.do(Shoot((6, 1)))
    assert not run.layer("blood") & {(3, 1), (4, 1)}


def test_a_stunned_captor_loses_count():
    run = table("@dg&", g=enemy("captor")).rouse().until("countdown")
    before = run.view.tally.countdown
    run.do(Push("e"))
    run.do(Wait())
    assert run.view.tally.countdown == before


def test_a_run_with_all_of_it_going_on_saves_and_goes_on_the_same():
    drawing = "@..o.s.g&\n.d..z~.h.\n..pp..^.."
    marks = {
        "o": BOTTLE,
        "z": tile("wiring"),
        "s": Mark(layers=("sprinkler",)),
        "^": Mark(device="armed_mine"),
    }
    run = table(drawing, g=enemy("captor"), h=enemy("grenadier"), **marks).toughen()
    run.give("grenade", "firebomb", "painkiller")
    run.do(Wait())
    for action in moves(run, RandomPlay(run.view, "1"), 300):
        twin = Table(Match.load(run.match.pack, run.match.save()))
        assert twin.do(action) == run.do(action)
        assert twin.match.run.digest() == run.match.run.digest()
    assert "burst" in run.notes
