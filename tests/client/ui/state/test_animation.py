"""What happened on the way to a view is shown, beat by beat."""

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import room
from walkup_client.ui.state.preferences import Preferences


def maps(ui):
    """The map's one row of floor at each beat of the animation, and after it."""
    while True:
        yield next(row[:56].strip(" │") for row in ui.text.split("\n") if "@" in row)
        if ui.app.wake_at is None:
            return
        ui.app.tick(ui.app.wake_at)


async def test_without_animation_a_shot_has_no_beats(desk):
    game, beats = await desk(room("@...g", g=enemy("bruiser", "e"))), []
    for speed in ("slow", "normal", "off"):
        game.app.context.prefer(Preferences(animation=speed))
        await game.press("f")
        beats.append(max((one.seconds for one in game.app.run.animation), default=0))
    assert beats[0] > beats[1] > beats[2] == 0


async def test_each_step_of_a_fast_enemy_is_shown(desk):
    ui = await desk(drawn_pack("@....g", g=enemy("dog")))
    await ui.press(".")
    assert [row.index("d") for row in maps(ui)] == [5]
    await ui.press(".")
    assert [row.index("d") for row in maps(ui)] == [4, 3]


async def test_a_shot_flies_and_any_key_skips_that(desk):
    ui = await desk(drawn_pack("@....g", g=enemy("bruiser", "e")))
    await ui.press("f")
    assert list(maps(ui))[:2] == ["@─*··B", "@───*B"]
    await ui.press("f", "~")
    assert len(list(maps(ui))) == 1
