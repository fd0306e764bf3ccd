"""The title screen, and the way from it to a run."""


async def test_the_tutorial_is_offered_after_the_story_and_can_be_skipped(desk):
    ui = await desk(start=None)
    await ui.press("enter")
    assert "► Walk up" in ui.text
    await ui.choose("First, the tutorial")
    assert "Walk into the door" in ui.text


async def test_enter_leads_from_the_title_through_the_story_to_a_run(desk):
    ui = await desk(start=None)
    screens = [ui.screen]
    for _ in range(3):
        await ui.press("enter")
        screens.append(ui.screen)
    assert screens == ["Title", "Story", "NewRun", "Play"]
    assert "Floor 1" in ui.text
    assert "Turn 0" in ui.text


async def test_the_saved_run_says_what_it_is_and_can_be_dropped(desk):
    ui = await desk()
    await ui.press("esc", "up", "up", "enter")
    assert "Walkup, Express" in ui.text
    await ui.press("d", "down", "enter")
    assert (ui.screen, "Continue" in ui.text) == ("Title", False)
