"""The key to heal asks before it wastes a dose."""

from tests.support.screens import playing, room


async def test_a_scratch_does_not_take_the_first_aid_kit_without_a_yes(hosted):
    await hosted.open(room())
    ui = await playing(hosted)
    run = hosted.tower.registry.live[ui.view.run].match.run
    run.floors[run.seats[0].floor].entities.by_id[run.seats[0].entity].body.health -= 2
    await ui.press(".")
    pack, health = ui.view.kit.pack, ui.view.vitals.health
    await ui.press("T")
    assert "You are only 2 short" in ui.text
    await ui.press("enter")
    assert (ui.screen, ui.view.kit.pack, ui.view.vitals.health) == ("Play", pack, health)
    await ui.press("T", "T")
    assert ui.view.vitals.health == ui.view.vitals.max_health
