"""What happened on the way to a view is shown, beat by beat."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import room
from walkup_client.ui.descriptions.scene import Bullet, Triggered
from walkup_client.ui.state.animation import beats
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.events import Note, Shot


def maps(ui):
    """The map's one row of floor at each beat of the animation, and after it."""
    while True:
        yield next(row[:56].strip(" │") for row in ui.text.split("\n") if "@" in row)
        if ui.app.wake_at is None:
            return
        ui.app.tick(ui.app.wake_at)


async def test_without_animation_a_shot_has_no_beats(desk):
    game, longest = await desk(room("@...g", g=enemy("bruiser", "e"))), []
    for speed in ("slow", "normal", "off"):
        game.app.context.prefer(Preferences(animation=speed))
        await game.press("f")
        longest.append(max((one.seconds for one in game.app.run.animation), default=0))
    assert longest[0] > longest[1] > longest[2] == 0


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


async def test_the_panes_are_the_same_at_every_beat_as_after_the_last(desk):
    ui = await desk(drawn_pack("@....g", g=enemy("bruiser", "e")))
    for _ in range(2):
        await ui.press("f")
        huds = [ui.app.describe().layers[0] for _ in maps(ui)]
        assert len(huds) > 2
        assert all(replace(one, scene=huds[-1].scene) == huds[-1] for one in huds)


def happenings(game):
    return [type(one.happening).__name__ for one in game.app.run.animation if one.happening]


async def test_a_takedown_has_a_beat(desk):
    game = await desk(room("@g", g=enemy("lookout", "e")))
    await game.press("right")
    assert happenings(game)[-1] == "Fall"


async def test_a_shot_lights_the_tiles_round_its_muzzle(desk):
    game = await desk(room(".@...g", g=enemy("bruiser", "e")))

    def behind():
        row = next(row for row in game.draw().rows if any(glyph[0] == "@" for glyph in row))
        return row[[glyph[0] for glyph in row].index("@") - 1][2]

    unlit = behind()
    await game.press("f")
    assert behind() > unlit


def test_an_action_s_triggers_share_one_beat():
    notes = (Note("you_triggered", {"what": "perk.angles"}),) * 3
    assert [one.happening for one in beats({}, notes, (4, 5))] == [Triggered((4, 5))]


def test_with_few_beats_a_shot_shows_its_flash_and_its_whole_path_for_as_long():
    shot = (Shot((1, 1), (6, 1)),)
    usual, (only,) = list(beats({}, shot, (1, 1))), beats({}, shot, (1, 1), few=True)
    assert only.happening == Bullet(((2, 1), (3, 1), (4, 1), (5, 1)), "e", (1, 1))
    assert only.seconds == sum(one.seconds for one in usual)
