"""A screen put together from remembered parts is the one that would be drawn afresh."""

import pytest

from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.quiet import Quiet
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.messages import Start


def assert_as_if_fresh(ui):
    remembered = ui.draw()
    ui.cells._hud._panes.clear()
    fresh = ui.draw()
    assert remembered.rows == fresh.rows, f"{remembered.text()}\n{fresh.text()}"
    assert remembered.targets.buttons == fresh.targets.buttons


@pytest.mark.parametrize(
    ("style", "size"), [(Loud, (80, 24)), (Quiet, (120, 40)), (Loud, (44, 30))]
)
@pytest.mark.slow
async def test_after_every_frame_of_a_run(desk, style, size):
    ui = await desk(start=Start(seed="3", difficulty="easy"), size=size)
    bot = style(ui.view, "")
    while ui.view.seq < 450 and not ui.view.summary:
        if not (ui.view.order or ui.remote.waiting):
            ui.remote.command(bot.decide(ui.view))
        await ui.receive()
        assert_as_if_fresh(ui)
    assert ui.view.place.floor > 1


async def test_after_a_change_of_keys_or_language(desk):
    ui = await desk()
    for preferences in (Preferences(keys={"help": ("F",)}), Preferences(language="es")):
        before = ui.text
        ui.app.context.prefer(preferences)
        await ui.settle()
        assert ui.text != before
        assert_as_if_fresh(ui)
