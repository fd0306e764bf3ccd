"""Held keys and typing ahead, on a clock that the test moves."""

import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import room

CORRIDOR = "@" + "." * 30


FIRST_PAUSE, REPEAT = 0.5, 0.03


async def hold(ui, key, repeats, lag=0):
    """Each answer arrives `lag` repeats after its command."""
    waited = 0
    for number in range(repeats):
        ui.now += FIRST_PAUSE if number == 1 else REPEAT
        ui.app.tick(ui.now)
        ui.app.press(key, ui.now)
        waited += 1
        if ui.remote.waiting and waited > lag:
            await ui.receive()
            waited = 0


async def test_a_key_known_to_be_held_stops_counting_once_an_enemy_appears(desk):
    game = await desk(room("@" + "." * 12 + "g", g=enemy("lookout", "e")))
    await game.press("right", *["held:right"] * 9)
    assert (game.view.at, len(game.view.having_role("enemy"))) == ((6, 1), 1)


@pytest.mark.parametrize("steps", [1, 2, 4])
async def test_a_held_key_stops_when_an_enemy_appears_and_works_again_after_a_gap(desk, steps):
    ui = await desk(drawn_pack("@" + "." * (7 + steps) + "g", g=enemy("lookout", "e")))
    await hold(ui, "l", 30)
    assert ui.view.turn == steps
    await ui.press("l")
    assert ui.view.turn == steps + 1


async def test_quick_taps_after_a_warning_still_count(desk):
    ui = await desk(drawn_pack("@" + "." * 8 + "g", g=enemy("lookout", "e")))
    for _ in range(4):
        ui.app.press("l", ui.now)
        ui.now += 0.13
        await ui.settle()
        ui.app.tick(ui.now)
        await ui.settle()
    assert ui.view.turn == 4


async def test_over_a_slow_link_at_most_one_step_follows_the_release_of_a_key(desk):
    ui = await desk(drawn_pack(CORRIDOR))
    await hold(ui, "l", 40, lag=6)
    at_release = ui.view.at[0]
    await ui.settle()
    assert at_release > 3
    assert ui.view.at[0] - at_release <= 1


async def test_keys_typed_ahead_all_count(desk):
    ui = await desk(drawn_pack(CORRIDOR))
    for number, key in enumerate("llllhl"):
        ui.app.press(key, number * 0.12)
    await ui.settle()
    assert (ui.view.at, ui.view.turn) == ((5, 1), 6)


async def test_a_warning_drops_the_keys_typed_ahead(desk):
    ui = await desk(drawn_pack("@" + "." * 11 + "g", g=enemy("lookout", "e")))
    for key in "llllllll.i":
        ui.app.press(key, 0)
    await ui.settle()
    assert (ui.view.turn, ui.screen) == (4, "Play")


async def test_the_steps_of_a_run_are_shown_and_any_key_stops_it(desk):
    ui = await desk(drawn_pack(CORRIDOR))
    ui.app.press("L", 0)
    pictures = {await ui.receive() and ui.text for _ in range(3)}
    ui.app.press("i", 1)
    await ui.settle()
    assert len(pictures) == 3
    assert ui.view.at[0] < 15
    assert ui.screen == "Play"


async def test_a_press_in_doubt_counts_when_another_key_follows_it(desk):
    ui = await desk(drawn_pack("@" + "." * 8 + "g", g=enemy("lookout", "e")))
    await ui.press("l")
    for delay, key in ((0.3, "l"), (0.32, ".")):
        ui.app.press(key, ui.now + delay)
    await ui.settle()
    assert (ui.view.at, ui.view.turn) == ((3, 1), 3)
