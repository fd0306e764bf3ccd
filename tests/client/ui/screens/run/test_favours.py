"""Favours: who gives which, and calling one in."""

from tests.support.build_screens import prose
from tests.support.drawn import drawn_pack
from walkup_server.content.schema.floors import Mark


def guests():
    return drawn_pack("&@D\n.&.", D=Mark(hostage="date"))


async def test_with_none_owed_the_key_says_so(desk):
    ui = await desk(guests())
    await ui.press("C")
    assert (ui.screen, "Nobody owes you" in ui.text, "C favours" in ui.text) == (
        "Play",
        True,
        False,
    )


async def test_one_is_hinted_at_explained_and_called_in(desk):
    ui = await desk(guests())
    await ui.press("l")
    assert "C favours" in ui.text
    await ui.press("C")
    assert "Puts six minutes back on the clock." in ui.speak()
    await ui.press("enter")
    assert (ui.screen, ui.view.vitals.favours, "22:54 66m" in ui.text) == ("Play", (), True)


async def test_a_second_click_calls_one_in(desk):
    ui = await desk(guests())
    await ui.press("h", "l", "C")
    for held in (2, 1):
        await ui.click("Puts six")
        assert len(ui.view.vitals.favours) == held


async def test_one_that_works_by_itself_is_shown_and_never_sent(desk):
    ui = await desk(guests())
    await ui.press("h", "C")
    assert ("works by itself" in ui.text, "call it in" in ui.text) == (True, False)
    assert (await ui.press("enter"), ui.view.vitals.favours) == ([], ("house_call",))


async def test_a_hostages_card_names_the_favour_and_the_gift_that_can_replace_it(desk):
    ui = await desk(guests())
    await ui.press("x", "j")
    assert "Favour: House call. The next wound" in prose(ui)
    assert "If you hold that one or three already, a small gift instead: heals 12" in prose(ui)
    await ui.press("esc", "h", "x", "j")
    assert "You hold that one already" in prose(ui)
