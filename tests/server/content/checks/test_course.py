"""Tower rules, prizes, favours, lieutenants and finales that could not be played."""

from pathlib import Path

import pytest

from tests.support.packs import faults, warned

RULE = "tower_rule.cameras = { adds = { dog = 1 }, %s }"
MODE = """
[mode.mine]
onward = "stairs_up"
back = "stairs_down"
%s
"""
ROOF = '{ zone = "helipad", finales = ["getaway"] }'
BOSS = 'defeat = "auditor_cornered"\n'


def mode(floors, rest=""):
    return MODE % f"floors = [{floors}]\n{rest}"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (RULE % 'retiles = { door = "facade" }', "could block the way with 'facade'"),
        (RULE % 'retiles = { door = "card_door" }', "could block the way with 'card_door'"),
        (RULE % 'retiles = { carpet = "drop" }', "could block the way with 'drop'"),
        (RULE % 'retiles = { stairs_up = "carpet" }', "would take away stairs"),
        (RULE % 'retiles = { time_lock = "carpet" }', "a switch"),
        (RULE % 'retiles = { facade = "carpet" }', "a solid wall"),
        (RULE % 'retiles = { door = "" }', "`tower_rule.cameras.retiles` has an empty name"),
        (RULE % 'retiles = { door = "dor" }', "Did you mean `door`?"),
        (RULE % 'player_effect = "stunned"', "would never let a player move"),
        (RULE % 'event = "blackot"', "Did you mean `blackout`?"),
        (RULE % "traps = { armed_mine = 5000 }", "from 0 to 100"),
        (RULE % 'traps = { "" = 1 }', "has an empty name"),
        (
            'terrain.jammed_door.opens_to = "jammed_door"\n'
            'tower_rule.barricades.retiles.door = "jammed_door"',
            "could block the way",
        ),
        ("prize.medical.finds = [[]]", "has a group that can yield nothing"),
        ('prize.medical.finds = [[""]]', "has an empty name"),
        ('prize.medical.finds = [["first_ad"]]', "Did you mean `first_aid`?"),
        ('mode.express.cache = "safe"', "`mode.express.cache` has nothing to stand on"),
        ('mode.express.cabinet = "safe"', "`mode.express.cabinet` has nothing to stand on"),
        (
            mode('{ zone = "atrium", signed = true }', 'prizes = ["medical"]'),
            "`mode.mine.prizes` has 'medical', with nothing to lie in",
        ),
        (
            mode('{ zone = "basement", signed = true }', 'prizes = ["guests"]'),
            "draws on `zone.basement.hostages`, which is empty",
        ),
        ("favour.paging.pages = -1", "from 0 to 100"),
        ('favour.paging.then = [{ device = "bomb" }]', "names 'bomb', which is not defined"),
        ('hostage.doctor.favour = "house_cal"', "Did you mean `house_call`?"),
        ('lieutenant.broker.room = "sauna"', "has nowhere for him to stand"),
        ('lieutenant.broker.room = ""', "`lieutenant.broker.room` is needed"),
        ('lieutenant.broker.rule = ""', "`lieutenant.broker.rule` is needed"),
        ('vault.broker_room.drawing = "x.x"', "has nowhere for him to stand"),
        (
            f'vault.broker_room.drawing = "L{"." * 40}"',
            "is too large for any room of `zone.offices`",
        ),
        ('lieutenant.dog = { rule = "vests", room = "broker_room" }', "the trait `lieutenant`"),
        ('lieutenant.cat = { rule = "vests", room = "broker_room" }', "names 'cat'"),
        ('lieutenant.broker.rule = "vests"\nenemy.broker.becomes = "dog"', "may never fall"),
        ('mode.express.lieutenants = ["broker", "broker", "bailiff"]', "names 'broker' twice"),
        ('mode.express.lieutenants = [""]', "has an empty name"),
        ('mode.express.overtime = [""]', "has an empty name"),
        (mode('{ zone = "atrium", lieutenant = 100 }'), "floors.1.lieutenant` has nobody left"),
        (
            mode('{ zone = "basement", lieutenant = 100 }', 'lieutenants = ["broker"]'),
            "has nowhere to stand on the map of `zone.basement`",
        ),
        ('finale.getaway.zone = "atrium"', "is generated, so its enemy would not be there"),
        ('finale.getaway.zone = "basement"', "is not on the map of `zone.basement`"),
        ('finale.getaway.defeat = "auditor"', "may never fall"),
        ('finale.getaway.defeat = ""', "`finale.getaway.defeat` is needed"),
        ('finale.getaway.parting = ""', "`finale.getaway.parting` is needed"),
        ('zone.tank_deck.plan.legend."@".place = ""', "has no start, which floor 8"),
        ('zone.tank_deck.plan.legend."1".any = "hostage"', "`zone.tank_deck.hostages`"),
        (mode(ROOF), "`mode.mine.defeat` is needed in a mode with `finales`"),
        (mode(ROOF, BOSS + 'way_out = "first"'), "would leave a finale's `turns` running"),
        (mode(f"{ROOF}, {ROOF}", BOSS), "has `finales` below its last"),
        (mode('{ zone = "helipad", finales = [""] }', BOSS), "has an empty name"),
        (mode('{ zone = "atrium", size = 10 }'), "from 50 to 100"),
        ("mode.express.midnight.turns = 0", "from 1 to 2000"),
        ("mode.express.midnight.taking = 0", "from 1 to 2000"),
        ('mode.express.heat.rules = ["lockdwn"]', "Did you mean `lockdown`?"),
        ("zone.lobby.plan.drawing = []", "`zone.lobby.plan.drawing` cannot be []"),
        ("zone.lobby.plan.drawing = [true]", "`zone.lobby.plan.drawing.1` cannot be true"),
    ],
)
def test_it_is_refused_with_its_cause(tmp_path, text, told):
    assert told in faults(tmp_path, extra=text)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("tower_rule.cameras.adds = false", "`tower_rule.cameras` does nothing"),
        ("prize.guests.hostages = 0", "`prize.guests` does nothing"),
        ("favour.paging.pages = 0", "`favour.paging` does nothing"),
        ("favour.house_call.shows = 5", "only its `saves` is done"),
        ('favour.paging.then = [{ to = "other", damage = 1 }]', "a call has none"),
        ('mode.express.lieutenants = ["broker"]', "floors.5.lieutenant` has nobody left"),
    ],
)
def test_it_loads_with_a_warning(tmp_path, text, told):
    assert told in warned(tmp_path, text)


def test_the_manuals_tower_rule_is_sound(tmp_path):
    manual = (Path(__file__).parents[4] / "docs/packs.md").read_text()
    example = manual.split("## The shape of a run")[1].split("```")[1].removeprefix("toml")
    words = 'tower_rule.recorded_delivery = { name = "Post", about = "Dogs." }'
    told = warned(tmp_path, example, words)
    assert "recorded_delivery" not in told
