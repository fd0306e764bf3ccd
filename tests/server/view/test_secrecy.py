"""Nothing unseen is sent, in any field."""

import random

import pytest

from tests.support.drawn import Table, enemy, item, moves, shaped, table, tower
from tests.support.meddling import meddle
from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Fire, PickUp, Stop, Travel, Wait
from walkup_protocol.codec import MSGPACK
from walkup_server.engine.dice import Dice
from walkup_server.game.model.floor import PendingEvent
from walkup_server.game.model.spawn import new_thing
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.perception.witness import SeatReport, perceive
from walkup_server.game.senses.enemy_awareness import alert
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import cell, cells, has
from walkup_shared.geometry.sight import sight


def wire(result):
    return result if isinstance(result, str) else MSGPACK.encode(result)


@pytest.mark.parametrize(
    ("style", "seed"), [(Loud, 1), (Loud, 2), (RandomPlay, 6), (RandomPlay, 5)]
)
@pytest.mark.slow
def test_worlds_that_differ_only_in_unseen_things_give_identical_frames(style, seed):
    run, chance, compared = tower(seed).toughen(), random.Random(seed), 0
    run.do(Wait())
    for action in moves(run, style(run.view, "s"), 800):
        saved, before, met = run.match.save(), run.view.sight, run.view.having_role("enemy")
        result = run.do(action)
        # A favour tells roughly where everyone is, by design.
        if run.seat.memory.enemies_shown_until:
            continue
        if not isinstance(result, str) and result.place:
            continue
        quiet = not met and not run.view.having_role("enemy") and not getattr(result, "events", ())
        # Marked tiles are in sight, even when whoever marked them is not.
        quiet &= "marked" not in run.view.layers
        twin = Table(Match.load(run.match.pack, saved))
        # Smoke or darkness that comes at the turn's end hides what the step had shown.
        walls = run.scene.tiles(run.match.pack.tiles.opaque)
        passing = sight(walls, run.me.at) if {"smoke", "dark"} & {*run.view.layers} else 0
        meddle(twin, before | passing | run.view.sight, chance, anything=quiet)
        assert wire(twin.do(action)) == wire(result), action
        compared += quiet
    assert compared > 50


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_fight_is_the_same_whatever_is_in_a_sealed_room(seed):
    streams = []
    for sealed in ("......", "hi.Dih"):
        drawing = f"{sealed}\n######\n@..d..\n....g.\n.i...."
        marks = {"g": enemy("patroller"), "h": enemy("dog"), "i": item("magnum")}
        run = table(drawing, D=enemy("runner", "e", "guard"), **marks).toughen()
        run.scene.enemies()[-1].actor.dice = Dice(seed)
        opening = MSGPACK.encode(run.match.snapshot(0, "run", "player"))
        actions = moves(run, RandomPlay(run.view, str(seed)), 300)
        streams.append([opening, *(wire(run.do(action)) for action in actions)])
    assert streams[0] == streams[1]


def test_the_odds_on_each_step_ignore_cover_that_has_not_been_seen():
    """In the dark, the desk is four tiles off and on the line of fire to the tile north."""
    told = []
    for unseen in ".d":
        run = table(f"....{unseen}...\n@......g", g=enemy("captor")).toughen()
        run.foe.gear.worn["gadget"] = new_thing(run.match.pack, "night_goggles")
        run.cover_with("unlit")
        run.rouse().do(Wait())
        assert not has(run.view.sight, cell(5, 1))
        told.append((run.seen.step_threats, run.seen.intent, run.seen.threat))
    assert told[0] == told[1]
    assert told[0][0][0]


def test_a_path_that_leaves_the_view_is_cut_where_it_does():
    run = table("@......g" + "." * 20 + "h", g=enemy("lookout"), h=enemy("bruiser", "e"))
    alert(run.scene, run.real("lookout"), run.me.at)
    run.real("lookout").energy.speed = 30
    run.do(Stop())
    run.wait_for(lambda: run.seen.intent.times)
    assert len(run.real("lookout").mind.intent.path) > len(run.seen.intent.path)
    assert all(has(run.view.sight, cell(*at)) for at in run.seen.intent.path)


def test_a_call_from_out_of_sight_names_nobody_and_no_exact_place():
    heard = []
    for kind in ("breacher", "machine_gunner"):
        run = table("@#.g.\n....h", g=enemy(kind), h=enemy("flanker"))
        run.cover_with("unlit")
        for one in run.scene.enemies():
            alert(run.scene, one, cell(3, 1))
        heard.append(wire(run.do(Wait())))
        assert run.notes == ["call_heard"]
    assert heard[0] == heard[1]


def test_guessing_ids_reveals_nothing():
    run = table("@#gi", g=enemy("lookout"), i=item("vest"))
    assert {run.do(Fire(guess)) for guess in range(9)} == {"no_target"}
    assert {run.do(PickUp(guess)) for guess in range(9)} == {"no_item"}


def test_a_route_ignores_an_enemy_that_has_not_been_seen():
    frames = []
    for hidden in ".g":
        run = table(
            f"@...........{hidden}..\n.#############.\n...............", g=enemy("lookout", "e")
        )
        run.match.run.seats[0].memory.tiles = run.scene.floor.terrain
        frames.append([wire(run.do(Travel((15, 1)))), wire(run.do(None))])
    assert frames[0] == frames[1]


def test_memory_keeps_an_item_as_it_was_last_seen():
    run = table("i.@..........", i=item("vest"))
    run.walk(*"eeeeeeee")
    run.scene.floor.entities.remove(next(one for one in run.scene.floor.entities if one.thing))
    run.walk("e")
    assert [one.kind for one in run.view.having_role("item")] == ["vest"]
    run.walk(*"wwww")
    assert run.view.having_role("item") == []


def test_each_seat_has_its_own_view():
    run = table("@........+.g", seats=2, g=enemy("lookout", "e"))
    first, second = (run.match.snapshot(seat, "run", "player") for seat in (0, 1))
    assert first.at != second.at
    assert first.sight != second.sight


@pytest.mark.parametrize("seed", range(3))
def test_what_is_in_sight_is_always_known_as_it_is(seed):
    run = tower(seed)
    for action in moves(run, Loud(run.view, ""), 600):
        run.do(action)
        assert all(
            run.view.tiles[at] == run.scene.floor.terrain[at] for at in cells(run.view.sight)
        )


def test_a_door_at_the_rim_of_the_view_is_seen_to_open():
    run = table("@#....\n..#+#.\n.....g", g=enemy("lookout", "e"))
    walls = run.scene.tiles(run.match.pack.tiles.opaque)
    door = cell(4, 2)
    run.me.at = next(
        at
        for at in cells(run.scene.tiles(run.match.pack.tiles.walkable))
        if has(sight(walls, at), door) and not has(sight(walls & ~(1 << door), at), door)
    )
    seat = run.match.run.seats[0]
    perceive(
        run.scene, seat, [reshape(run.scene, run.foe, door, "open_door")], report := SeatReport()
    )
    assert seat.memory.tiles[door] == run.scene.floor.terrain[door]
    assert report.witnessed


def test_without_marks_where_a_hostage_is_stays_secret_though_their_number_is_told():
    runs = [shaped(drawing, mode={"marks": False}) for drawing in ("@#&..", "@#..&")]
    snapshots = [run.match.snapshot(0, "", "") for run in runs]
    assert snapshots[0] == snapshots[1]
    assert snapshots[0].tally.captive == 1


def test_what_shows_for_only_a_part_of_a_frame_is_not_sent():
    run = table("@........i.", i=item("magnum"))
    run.scene.floor.omen = PendingEvent("blackout", 1, 1)
    frame = run.walk("e")
    assert (frame.tiles, frame.entities) == ((), ()) and "dark" in frame.layers
