"""The sidebar."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from walkup_client.ui.hud.sidebar import states


async def test_the_countdown_runs_in_the_sidebar(desk):
    ui = await desk(drawn_pack("@...g&", g=enemy("captor")))
    await ui.press(".", ".", ".")
    assert "HOSTAGE DIES IN" in ui.text


@pytest.mark.parametrize(
    ("tone", "effects"),
    [
        ("good", "hasted braced focused shielded steady numb"),
        ("bad", "slowed stunned bleeding burning blinded singled_out merry"),
    ],
)
async def test_an_effect_that_only_helps_is_not_coloured_as_a_harm(desk, tone, effects):
    ui = await desk(drawn_pack("@...."))
    ui.view.vitals = replace(ui.view.vitals, effects=dict.fromkeys(effects.split(), 3))
    assert [one.tone for one in states(ui.app.run)] == [tone] * len(effects.split())
