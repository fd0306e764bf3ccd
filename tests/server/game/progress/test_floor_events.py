import pytest

from tests.support.drawn import enemy, table
from walkup_protocol.actions import Wait
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.game.model.floor import PendingEvent

PACK = built_in()


EFFECTS = {
    "blackout": lambda run: "dark" in run.view.layers,
    "sprinkler_test": lambda run: run.layer("wet"),
    "sweep": lambda run: run.scene.floor.incoming,
    "searchlight": lambda run: "marked" in run.view.layers,
    "tremor": lambda run: "marked" in run.view.layers,
    "flashover": lambda run: run.layer("fire"),
    "burst_main": lambda run: run.layer("wet"),
    "air_drop": lambda run: run.view.having_role("item"),
    "phones": lambda run: run.foe.mind.state == "suspicious",
    "toast": lambda run: run.foe.body.effects,
    "police_probe": lambda run: run.match.run.heat == 0,
    "cooked_books": lambda run: run.match.run.heat == 0,
    "blaze": lambda run: run.layer("fire"),
    "rising_fire": lambda run: run.layer("fire"),
    "radio_checks": lambda run: "radio_check" in run.notes,
    "manhunt": lambda run: run.foe.mind.state == "suspicious",
    "both_stairs": lambda run: run.scene.floor.incoming,
    "fire_drill": lambda run: run.foe.mind.state == "suspicious",
}


@pytest.mark.parametrize("event", PACK.event)
def test_each_event_is_announced_and_does_its_work(event):
    run = table(
        "@........bs#g",
        b=Mark(remains="body"),
        squad=["patroller"],
        s=Mark(layers=("sprinkler",)),
        g=enemy("lookout"),
    )
    run.match.run.heat = 12
    run.scene.floor.omen = PendingEvent(event, 2, PACK.event[event].times)
    run.do(Wait())
    assert not EFFECTS[event](run)
    assert run.do(Wait()).warning
    assert EFFECTS[event](run)
