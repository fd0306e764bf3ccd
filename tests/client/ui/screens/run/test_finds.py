"""The list of what has been found, and the way on that was chosen."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack, item, tile
from tests.support.screens import believe
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.view import Task
from walkup_server.content.schema.floors import Mark

STATION = Mark(terrain="strongbox", container="first_aid_station")


def stocked():
    return drawn_pack("@.U.....\n.....v..\n...&....", U=STATION, v=item("vest"))


async def test_it_lists_the_nearest_first_with_figures_and_travels(desk):
    ui = await desk(stocked())
    ui.app.context.prefer(Preferences(text_mode=True))
    await ui.press("G")
    ui.speak()
    rows = [one.label[2].text.strip() for one in ui.app.screens[-1].describe().lists[0]]
    assert rows == ["2 steps, east", "3 steps, south-east", "5 steps, east"]
    await ui.press("up")
    assert any("weight +2" in line for line in ui.speak())
    await ui.press("enter")
    assert (ui.screen, ui.view.at) == ("Play", (6, 2))


async def test_a_station_is_walked_up_to_and_never_used(desk):
    ui = await desk(stocked())
    await ui.press("G")
    await ui.click("2 steps")
    await ui.click("2 steps")
    await ui.press("G", "enter")
    assert (ui.view.turn, ui.view.vitals.offer, "next to you" in ui.text) == (1, (), True)


async def test_with_nothing_found_it_says_so(desk):
    ui = await desk(drawn_pack("@.."))
    await ui.press("G")
    assert "nothing here to go back for" in ui.text
    await ui.press("enter")
    assert ui.screen == "Play"


async def test_the_chosen_stairs_are_kept_until_the_list_chooses_the_others(desk):
    ui = await desk(drawn_pack("S..@....<", "@.", S=tile("service_stairs")))
    ui.view.place = replace(ui.view.place, routes=tuple(stocked().zone) * 2)
    await ui.press("<", "enter")
    assert ui.view.at == (9, 1)
    await ui.press(*["left"] * 5, "<")
    assert (ui.screen, ui.view.at, "G lists the other way" in ui.text) == ("Play", (9, 1), True)
    await ui.press("G", "down", "enter", "right", "right", "<")
    assert ui.view.at == (1, 1)


async def test_a_switch_is_listed_and_walked_up_to_while_the_objective_needs_it(desk):
    ui = await desk(drawn_pack("@....T", T=tile("time_lock")))
    for _ in range(2):
        believe(ui, tally={"task": Task("hold_out", 1, bars=True, terrain="time_lock")})
        await ui.press("G")
        assert "Time lock" in ui.text
        await ui.press("enter")
    assert (ui.view.at, "next to you" in ui.text) == ((5, 1), True)
    believe(ui, tally={"task": None})
    await ui.press("G")
    assert "Time lock" not in ui.text


async def test_barred_stairs_are_listed_with_a_warning(desk):
    ui = await desk(drawn_pack("@..<", "@."))
    believe(ui, tally={"task": Task("find_key", 1, bars=True)})
    await ui.press("G")
    assert "The stairs are shut" in ui.text


async def test_enter_takes_up_a_walk_to_a_known_place_that_something_has_stopped(desk):
    ui = await desk(drawn_pack("@......v\n#####.##\n#####w##", v=item("vest"), w=item("bandage")))
    await ui.press("G", "enter")
    assert ui.view.at != (8, 1) and "Enter keep going" in ui.text
    await ui.press("enter")
    assert ui.view.at == (8, 1) and "Enter keep going" not in ui.text
