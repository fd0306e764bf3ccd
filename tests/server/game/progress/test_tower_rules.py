"""The one list of rules that heat, lieutenants, hazards and Overtime impose."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import Table, enemy, item, shaped, tile
from walkup_protocol.actions import Explore, Travel, Wait
from walkup_protocol.events import Note
from walkup_server.content.loader import built_in
from walkup_server.game.model.entities import CALM
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.game.progress import heat
from walkup_server.game.progress.stairs import floor_numbered, put
from walkup_server.game.progress.tower_rules import review
from walkup_server.game.senses.player_memory import learn
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import cells, has, point, steps_between

PACK = built_in()
ROOMS = """
    @....#.....#..........
    .....+.....+......i...
    .....#.....#..........
    .....#.....#.........<
    """


def under(rule, drawing=ROOMS, **marks):
    marks = {"i": item("doughnut")} | marks
    return shaped(drawing, "@", stages=[{"rule": rule}], **marks).toughen()


def heated(run, actions):
    for fact in heat.shift(run.scene, actions):
        yield getattr(fact, "line", "")


def test_time_alone_raises_no_heat():
    run = shaped("@.<", "@")
    run.do(Wait(), 320)
    assert (run.view.tally.heat, run.view.tally.heat_tenths) == (0, 0)


def test_each_level_of_heat_is_announced_before_its_rule_comes():
    run, level = shaped(ROOMS, "@", i=item("doughnut")).toughen(), PACK.rules.heat.level
    gain = PACK.mode["express"].heat.gain
    for rule in PACK.mode["express"].heat.rules:
        assert run.view.tally.next_rule == rule and rule not in run.view.tally.tower_rules
        assert list(heated(run, 75 * level // gain)) == ["heat_near"]
        list(heated(run, 26 * level // gain))
        run.do(Wait())
        assert run.view.tally.tower_rules == (rule,)
    assert run.view.tally.next_rule == ""


def test_no_deed_is_so_great_that_a_rule_comes_unannounced():
    run, level = shaped("@.<", "@"), PACK.rules.heat.level
    assert list(heated(run, 2 * level)) == ["heat_near"]
    run.do(Wait())
    assert run.view.tally.heat == 0
    list(heated(run, 1))
    run.do(Wait())
    assert run.view.tally.heat == 1


def test_a_rule_is_explained_as_it_begins():
    told = [one for one in under("vests").view.history if one.id == "rule_imposed"]
    assert told == [Note("rule_imposed", {"what": "tower_rule.vests"}, "danger")]


def test_vests_are_on_people_and_show_in_the_odds():
    marks = {"g": enemy("patroller", "e"), "t": enemy("sentry_gun", "e")}
    plain, vested = (under(rule, "@..g<\n...t.", **marks) for rule in ("", "vests"))
    for kind, less in (("patroller", 1), ("sentry_gun", 0)):
        assert vested.the(kind).odds.damage == plain.the(kind).odds.damage - less
    assert vested.the("patroller").effects == ("in_a_vest",)


def test_a_jammed_door_takes_one_more_turn_and_is_heard():
    run = under("barricades", "@#...\n.#..g\n.#+##\n.#.#<\n...#.", g=enemy("lookout", "e"))
    assert run.ground(3, 3) == "jammed_door"
    run.walk("s", "s", "s", "se", "ne", "n")
    assert run.ground(3, 3) == "door" and run.foe.enemy_mind.state is not CALM
    run.walk("n")
    assert run.ground(3, 3) == "open_door"


def test_traps_lie_beside_loot_and_leave_a_way_to_it():
    run = under("mined_loot")
    mines = run.scene.floor.entities.devices
    (loot,) = [one for one in run.scene.floor.entities if one.thing]
    assert 0 < len(mines) <= 4 and all(steps_between(one.at, loot.at) == 1 for one in mines)


def test_added_patrols_begin_together_out_of_sight_and_walk_to_the_stairs():
    run = under("paired_patrols")
    one, other = run.scene.enemies()
    assert steps_between(one.at, other.at) <= 2 and not run.view.having_role("enemy")
    assert run.scene.floor.exit in one.enemy_mind.beat


def test_a_floor_is_set_up_once_however_often_a_rule_comes_back():
    run = under("paired_patrols")
    for hazard in ("", "paired_patrols"):
        run.scene.floor.hazard = hazard
        run.do(Wait())
    assert run.notes == ["rule_lifted", "rule_imposed"] and len(run.scene.enemies()) == 2


@pytest.mark.parametrize(("ground", "is_found"), [("carpet", True), ("foliage", False)])
def test_a_radio_check_sends_somebody_to_a_body_unless_it_is_hidden(ground, is_found):
    victim = replace(enemy("lookout", "e"), terrain=ground)
    run = under("radio_checks", "@v...+...g<", v=victim, g=enemy("patroller", "e"))
    run.walk("e")
    run.do(Wait(), 26)
    assert ("radio_check" in run.notes) == is_found
    assert (run.foe.enemy_mind.state is not CALM) == is_found


def test_a_manhunt_tells_the_nearest_where_you_were():
    run = under("manhunt", "@....+...g<", g=enemy("patroller", "e")).until("tracked")
    run.wait_for(lambda: run.view.having_role("enemy"))


def test_squads_come_by_both_stairs():
    run = under("both_stairs", squad=["patroller"]).until("squad")
    floor = run.scene.floor
    assert {one.enemy.at for one in floor.incoming} == {floor.start, floor.exit}


def test_fire_rises_from_the_stairs_behind_and_never_begins_beside_anybody():
    run = under(
        "rising_fire",
        "\n".join(["@" + "." * 24, "." * 25, "." * 24 + "<"]),
        **{".": tile("concrete")},
    )
    run.walk(*"e" * 20)
    reach = []
    for _ in range(30):
        run.do(Wait())
        reach.append(max([x for x, _ in run.layer("fire")], default=0))
    assert max(reach[:5]) < max(reach[-5:]) < run.view.at[0] - 1 and not run.wounds


def _on(number, seed="1", overtime=0):
    carried = ProfileCarryOver(overtime=overtime)
    run = Table(Match.begin(PACK, seed, "express", "normal", heritage=carried))
    put(PACK, run.match.run, run.seat, number, floor_numbered(PACK, run.match.run, number).start)
    return run


def test_at_most_three_apply_and_heat_never_lifts_a_lieutenant_s():
    run = _on(7)
    review(run.scene)
    assert len(run.scene.floor.rules) == 2
    list(heated(run, 200))
    list(heated(run, 100))
    review(run.scene)
    floor, lieutenant = run.scene.floor, run.view.climb.lieutenants[0]
    assert floor.rules == [
        floor.hazard,
        heat.rule_at(PACK, run.match.run, run.match.run.heat_level(PACK)),
        lieutenant.rule,
    ]


@pytest.mark.parametrize("level", [1, 5, 10])
def test_each_level_of_overtime_adds_one_rule_on_top(level):
    run = _on(6, overtime=level)
    review(run.scene)
    rules, overtime = run.scene.floor.rules, PACK.mode["express"].overtime
    assert rules[-level:] == list(overtime[:level]) and len(set(rules)) == len(rules)
    assert run.view.tally.clock.budget == 50 and len(set(overtime)) == 10


@pytest.mark.parametrize(("floor", "count"), [(1, 0), (2, 2), (3, 4), (5, 8)])
def test_overtime_s_rules_come_in_two_to_a_floor(floor, count):
    run, overtime = _on(floor, overtime=10), PACK.mode["express"].overtime
    review(run.scene)
    rules = run.scene.floor.rules
    assert rules[len(rules) - count :] == list(overtime[:count])
    assert "dead_mans_switch" not in rules or count >= 8


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_rule_puts_anything_in_sight_of_the_arrival(seed):
    run = _on(6, str(seed), overtime=10)
    floor, seen = run.scene.floor, run.scene.sight(run.me.at)
    before, terrain = {one.id for one in floor.entities}, floor.terrain
    review(run.scene)
    added = [point(one.at) for one in floor.entities if one.id not in before and has(seen, one.at)]
    assert len(floor.entities.members) > len(before) and not added
    assert all(floor.terrain[at] == terrain[at] for at in cells(seen))


def test_exploring_stops_before_it_forces_a_jammed_door():
    run = under("barricades", "@#...\n.#...\n.#+##\n.#.#<\n...#.")
    assert run.follow(Explore(hands_off=True)).stopped == "choice"
    assert run.ground(3, 3) == "jammed_door"
    run.do(Explore(hands_off=True))
    assert run.ground(3, 3) == "door"


def test_travel_stops_before_it_forces_a_jammed_door():
    run = under("barricades", "@#...\n.#...\n.#+##\n.#.#<\n...#.")
    learn(run.scene, run.seat, run.scene.bounds)
    assert run.follow(Travel((4, 1))).stopped == "choice"
    assert run.ground(3, 3) == "jammed_door"
    assert run.follow(Travel((4, 1))).stopped == "arrived"
