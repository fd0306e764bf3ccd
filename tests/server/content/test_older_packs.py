"""Packs that know only the first release's tower still load, and can be won."""

import json

import pytest

from tests.support.drawn import Table
from tests.support.packs import written
from walkup_protocol.actions import Stairs
from walkup_server.content.loader import built_in
from walkup_server.content.reader import load
from walkup_server.game.creatures.damage import kill
from walkup_server.game.generation.build import build_floor
from walkup_server.game.senses.player_memory import learn
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import has
from walkup_shared.geometry.routes import reachable

TABLES = (
    "rules difficulty terrain material layer legend effect device container item guise remains "
    "player enemy hostage room zone vault vault_legend district objective event perk kit unlock "
    "aid ending mode"
)
LOBBY = 'zone.lobby.plan.drawing = "WWWWWWWW\\nW@6H0>}W\\nWWWWWWWW"\n'
LOBBY += 'zone.lobby.plan.legend."6" = { item = "knife" }\nlegend."0" = { terrain = "lino" }\n'
FLOORS = 'floors = [{ zone = "offices", set_piece = true, threat = 9 }, { zone = "helipad" }]\n'
OWN_MODE = '[mode.mine]\nlike = "express"\n'
LOOK = 'glyph = "x", colour = "#aabbcc"'
CELLAR = """
[zone.offices.plan]
generator = "authored"
floor = "carpet"
rooms = 1
drawing = "WWWWWWWWWWWW\\nW@.......<}W\\nW..........W\\nW..........W\\nWWWWWWWWWWWW"
legend = { "@" = { place = "start" }, "<" = { place = "exit" }, "}" = { place = "fork" } }
"""
WORDS = """
mode.mine = { name = "Mine", about = "Mine." }
kind.broker = { name = "mine", about = "Mine." }
terrain.jammed_door.name = "mine"
event.blaze.about = "Mine."
zone.tank_deck = { name = "Mine", arrival = "Mine." }
"""
PACKS = {
    "takes every table by name": f"pack.takes = {json.dumps(TABLES.split())}",
    "draws its own lobby": LOBBY,
    "has no use for a space": LOBBY + 'legend." " = false',
    "has its own floors": f"[mode.express]\n{FLOORS}",
    "has a mode like express": OWN_MODE,
    "has a short mode like express": OWN_MODE + FLOORS,
    "draws a lieutenant's floor": CELLAR,
    "ends with a lieutenant": 'mode.express.defeat = "liquidator"',
    "removes a lieutenant": "enemy.bailiff = false\ndistrict.offices.lieutenant = false\n"
    + OWN_MODE,
    "removes enemies": f"[enemy]\ntorch = false\ngrenadier = false\nmedic = false\n{OWN_MODE}",
    "removes events": f"[event]\nblackout = false\nsweep = false\n{OWN_MODE}",
    "removes effects": f"[effect]\nnumb = false\nsteady = false\n{OWN_MODE}",
    "removes terrain": 'terrain.gas_bottle = false\nvault_legend."0" = { terrain = "crate" }',
    "removes hostages": "[hostage]\nreceptionist = false\nwatchman = false\ncaterer = false",
    "removes a zone": "zone.basement = false\nmode.tutorial = false",
    "has an enemy of a later name": f"enemy.broker = {{ {LOOK}, health = 3 }}",
    "has terrain of a later name": f"terrain.jammed_door = {{ {LOOK} }}",
    "has an event of a later name": "event.blaze = { squad = true }",
    "has a zone of a later name": CELLAR.replace("offices", "tank_deck"),
}


def loaded(folder, text):
    words = [one for one in WORDS.splitlines() if one and one.split(".")[1].split()[0] in text]
    files = {"pack.toml": 'pack.extends = "tower"', "own.toml": text}
    return load(written(folder, files | {"words/en.toml": "\n".join(words)}))


def outcome_of_a_climb(pack, mode, seed):
    """For a player who can get to each floor's stairs, and stops everyone on the way."""
    run = Table(Match.begin(pack, seed, mode, "normal")).toughen()
    for _ in pack.mode[mode].floors:
        scene, floor = run.scene, run.scene.floor
        ground = reachable(floor.start, scene.tiles(pack.tiles.passable))
        while foes := [one for one in scene.enemies() if has(ground, one.at)]:
            kill(scene, run.me, foes[0])
        if run.match.run.outcome:
            break
        assert has(ground, floor.exit)
        run.me.at, floor.task = floor.exit, None
        learn(scene, run.seat, scene.bounds)
        assert not isinstance(run.do(Stairs("up")), str)
    return run.match.run.outcome


@pytest.mark.slow
@pytest.mark.parametrize("text", PACKS.values(), ids=PACKS)
def test_it_can_be_won(tmp_path, text):
    pack = loaded(tmp_path, text)
    assert outcome_of_a_climb(pack, "mine" if "mine" in pack.mode else "express", "1") == "won"


def test_its_own_lobby_means_what_it_drew(tmp_path):
    pack = loaded(tmp_path, LOBBY + 'zone.lobby.plan.legend.H = { hostage = "doctor" }')
    floor = build_floor(pack, "1", "express", "normal", 1)
    assert sorted(one.kind for one in floor.entities) == ["doctor", "knife"]
    assert pack.tiles.numbers["gas_bottle"] not in floor.terrain


@pytest.mark.parametrize("head", ["[mode.express]\n", OWN_MODE])
def test_its_own_floors_have_no_clock_and_heat_that_rises_with_time(tmp_path, head):
    pack = loaded(tmp_path, head + FLOORS)
    mode = pack.mode.get("mine", pack.mode["express"])
    assert (mode.midnight.minutes, mode.heat.by_time, mode.heat.rules) == (0, True, ())
    assert pack.mode["full"].midnight == built_in().mode["full"].midnight


def test_its_own_floors_can_ask_for_the_towers_clock(tmp_path):
    mode = loaded(tmp_path, f"[mode.express]\n{FLOORS}midnight.minutes = 9").mode["express"]
    assert (mode.midnight.minutes, mode.midnight.rule) == (9, "reinforcements")


@pytest.mark.parametrize(
    "text", ['district.offices.lieutenant = "bruiser"', 'vault.offices_set_piece.drawing = "x.L"']
)
def test_no_lieutenant_is_dealt_in_place_of_its_own(tmp_path, text):
    assert not any(one.lieutenant for one in loaded(tmp_path, text).mode["daily"].floors)


def test_no_finale_is_dealt_in_place_of_its_own_roof(tmp_path):
    pack = loaded(tmp_path, 'zone.helipad.plan.legend."1".enemy = "dog"')
    assert not any(one.floors[-1].finales for one in pack.mode.values())


def test_a_hostage_gives_the_reward_that_it_chose(tmp_path):
    assert not loaded(tmp_path, 'hostage.doctor.reward.gives = "knife"').hostage["doctor"].favour


def test_the_tower_stops_using_an_id_that_is_its_own_and_it_does_not(tmp_path):
    floors = 'mode.full.floors = [{ zone = "helipad", finds = [["broker"]] }]\n'
    pack = loaded(tmp_path, f"{floors}event.blaze.squad = true\nitem.broker = {{ {LOOK} }}")
    assert ("broker" in pack.lieutenant, pack.zone["crown"].event) == (False, "")
    assert pack.mode["full"].floors[0].finds == (("broker",),)


def test_no_lieutenant_is_dealt_to_a_room_that_its_legend_gives_no_post(tmp_path):
    pack = loaded(tmp_path, 'vault_legend.L.any = "enemy"')
    assert not (pack.lieutenant or any(one.lieutenant for one in pack.mode["express"].floors))


def test_a_later_vault_goes_with_the_district_that_it_removes(tmp_path):
    older = {one for one, vault in built_in().vault.items() if vault.district == "crown"}
    older -= {"cold_buffet", "seating_plan", "ice_swan"}
    text = "district.crown = false\nzone.crown.district = false\nzone.ballroom.district = false\n"
    pack = loaded(tmp_path, text + "".join(f"vault.{one} = false\n" for one in older))
    assert "ice_swan" not in pack.vault
