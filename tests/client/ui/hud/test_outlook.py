"""The clock, the heat, the rules and the favours in the sidebar."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import believe, room
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_client.ui.state.clock import wall_time
from walkup_protocol.view import Clock
from walkup_server.content.loader import built_in

RULES = ("blackout", "vests", "manhunt")
FAVOURS = ("paging", "stalling", "house_call")


def test_the_time_is_counted_back_from_midnight():
    assert [wall_time(n) for n in (240, 46, 0, -65)] == ["20:00", "23:14", "00:00", "01:05"]


@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
@pytest.mark.parametrize(
    ("minutes", "shown", "tone"),
    [(11, "23:49 11m", "bright"), (10, "23:50 10m", "bad"), (-3, "00:03 late", "danger")],
)
async def test_the_clock_warns_of_midnight(desk, size, minutes, shown, tone):
    ui = await desk(room(), size=size)
    believe(ui, tally={"clock": Clock(minutes, 60, 25)})
    assert (shown in ui.text, "Turn 0" in ui.text) == (True, True)
    assert ui.app.describe().layers[0].sidebar.status.clock.time.tone == tone


async def test_the_clock_runs_with_the_turns_and_each_minute_is_spoken_once(desk):
    ui = await desk(room())
    assert "23:00, 60 minutes to midnight" in ui.speak()
    await ui.press("R")
    assert ("23:01 59m" in ui.text, "23:01, 59 minutes to midnight" in ui.speak()) == (True, True)
    await ui.press(".")
    assert not any("midnight" in line for line in ui.speak())


async def test_it_names_the_rules_the_favours_and_what_the_heat_brings(desk):
    ui = await desk(room())
    tally = {"tower_rules": RULES, "heat": 1, "heat_tenths": 7, "next_rule": "radio_checks"}
    believe(ui, tally=tally | {"takeoff": 12}, vitals={"favours": FAVOURS[:2]})
    for text in ("!Vests for all", "+Stalling", "Heat 2 ■■■■■■■··", "brings Radio", "OFF IN 12"):
        assert text in ui.text
    await ui.press("P")
    said = ui.speak()
    assert "Next: Heat 2: 70%, brings Radio checks." in said
    assert "Rules in force: Blackout, Vests for all, Manhunt." in said
    assert "Favours: Paging, Stalling." in said


async def test_overtimes_rules_share_a_line(desk):
    ui = await desk(room())
    ladder = ui.view.catalogue.overtime["express"]
    believe(ui, tally={"tower_rules": ("blackout", *ladder[:5])}, climb={"overtime": 5})
    assert ("!Blackout" in ui.text, "!Overtime 5" in ui.text) == (True, True)
    assert "Tripwires" not in ui.text


@pytest.mark.parametrize("count", range(1, 7))
async def test_the_enemies_keep_every_row_that_they_have_without_a_clock(desk, count):
    ui = await desk(
        drawn_pack("\n".join(["@....g", *[".....g"] * (count - 1)]), g=enemy("lookout"))
    )
    await ui.press(".", ".")

    def fight():
        rows = [row[57:] for row in ui.text.split("\n")[:18]]
        return [(y, row) for y, row in enumerate(rows) if y > 3 and {*row} & {*"%█"}]

    believe(ui, tally={"clock": None, "next_rule": ""})
    before = fight()
    tally = {"clock": Clock(5, 60, 25), "tower_rules": RULES, "next_rule": "lockdown"}
    believe(ui, tally=tally | {"heat_tenths": 0}, vitals={"favours": FAVOURS})
    assert len(before) >= count
    assert fight() == before


async def test_with_little_room_rules_and_favours_are_counted(desk):
    ui = await desk(drawn_pack("@...g\n" + "....g\n" * 3, g=enemy("bruiser", "e")))
    believe(ui, tally={"tower_rules": RULES}, vitals={"favours": FAVOURS})
    assert "3 rules  3 favours" in ui.text
    await ui.click("3 favours")
    assert ui.screen == "Favours"


async def test_a_game_with_no_clock_shows_none_of_it(desk):
    ui = await desk(built_in("undercroft"))
    sidebar = ui.app.describe().layers[0].sidebar
    assert (sidebar.status.clock, sidebar.outlook) == (None, None)
    assert "│ Turn 0" in ui.text.split("\n")[0]
    assert not {"climb", "favours"} & {one.intent for one in ui.app.screens[-1].actions()}


async def test_a_tower_that_sends_none_of_it_can_be_played(desk):
    ui = await desk(drawn_pack("@<", "@."))
    view = ui.view
    view.catalogue = replace(view.catalogue, favours={}, overtime={})
    believe(ui, tally={"clock": None, "next_rule": ""})
    view.climb = None
    await ui.press("S")
    assert "no clock" in ui.text
    await ui.press("esc", "C", "enter", "G", "esc", "m", "esc", "<", "<")
    assert view.place.floor == 2
