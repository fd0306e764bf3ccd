"""Asking before a shot at very long odds, or from a tile that is about to be hit."""

from tests.support.drawn import drawn_pack, enemy
from walkup_protocol.actions import Fire


async def at_long_odds(desk):
    ui = await desk(drawn_pack("@.d.d.ddg", g=enemy("lookout", "e")))
    assert ui.app.run.target.odds.chance <= 15
    return ui


async def test_long_odds_are_asked_about_once_and_the_same_key_goes_ahead(desk):
    ui = await at_long_odds(desk)
    await ui.press("f")
    assert ("You have only" in ui.text, ui.view.turn) == (True, 0)
    await ui.press("enter", "f", "f")
    assert (ui.screen, ui.view.turn) == ("Play", 1)
    assert ui.app.run.doubts.open_about(ui.app.run.target) == []


async def test_a_held_key_does_not_answer(desk):
    ui = await at_long_odds(desk)
    for at in (1, 1.5, 1.53, 1.56, 1.59):
        ui.app.press("f", at)
    ui.app.press("held:f", 1.62)
    ui.app.tick(3)
    assert (ui.screen, ui.app.run.last_sent) == ("Dialog", None)


async def test_whoever_is_looking_at_the_odds_is_not_asked(desk):
    ui = await at_long_odds(desk)
    await ui.press("tab", "f")
    assert (ui.screen, type(ui.app.run.last_sent)) == ("Play", Fire)


async def test_each_new_mark_underfoot_is_asked_about(desk):
    ui = await desk(drawn_pack("@..g", g=enemy("bruiser", "e")))
    run = ui.app.run
    ui.view.layers["marked"] = 1 << ui.view.here
    await ui.press("f")
    assert "about to be hit" in ui.text
    await ui.press("f")
    assert (ui.view.turn, run.doubts.open_about(run.target)) == (1, [])
    del ui.view.layers["marked"]
    await ui.press("c")
    ui.view.layers["marked"] = 1 << ui.view.here
    await ui.press("f")
    assert ui.screen == "Dialog"
