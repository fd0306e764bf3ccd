"""A guest's display, when its work has to wait its turn."""

import asyncio

import pytest

from tests.support.drawn import enemy
from tests.support.screens import room
from tests.support.towers import until
from walkup.fronts.pacing import PacedApp, PacedDisplay
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.loop import Display
from walkup_server.host.support.fair_shares import FairShares
from walkup_server.host.support.load import Load
from walkup_server.host.support.request_origin import Origin


class Recorded(Display):
    def __init__(self):
        super().__init__(DisplayStyle())
        self.shown = []

    def show(self, stack):
        self.shown.append(stack)


def behind():
    """A display whose visitor has just used up a slice."""
    share, display = FairShares().for_link(Origin("192.0.2.1", "192.0.2.1")), Recorded()
    share.charge(1)
    return display, PacedDisplay(display, share)


async def test_keys_wait_their_turn_and_none_is_lost():
    (display, paced), played = behind(), []
    paced.listen(played.extend, lambda: None)
    display.on_keys(keys := [str(number) for number in range(400)])
    assert played == []
    await asyncio.wait_for(paced.keys_played(), 20)
    assert played == keys


async def test_of_the_screens_that_wait_only_the_last_is_drawn():
    display, paced = behind()
    for stack in ("first", "second", "last"):
        paced.show(stack)
    await until(lambda: display.shown)
    assert display.shown == ["last"]


@pytest.mark.parametrize(("slowdown", "is_animated"), [(1, True), (1.2, False)])
async def test_a_tower_that_eases_off_skips_a_terminals_animations(desk, slowdown, is_animated):
    ui, load = await desk(room("@...g", g=enemy("bruiser", "e"))), Load(0.04)
    share = FairShares().for_link(Origin("127.0.0.1"))
    ui.app, load.slowdown = PacedApp(ui.app.context, share, Recorded(), load), slowdown
    await ui.press("f")
    assert ui.view.turn == 1
    assert bool(ui.app.run.animation) is is_animated
