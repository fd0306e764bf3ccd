"""Marks: on the map, under the cursor, in the list and in words, and the way to one."""

import pytest

from tests.support.build_screens import prose
from tests.support.drawn import drawn_pack
from tests.support.screens import FORK, signed
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_protocol.actions import Explore, Travel
from walkup_protocol.view import Mark
from walkup_shared.geometry.grid import cell, has

WARD = """
    @...#.........
    ....#.........
    ....+........&
"""


@pytest.mark.parametrize("style", [DisplayStyle(), DisplayStyle(colours=0, unicode=False)])
async def test_a_mark_is_its_subjects_glyph_in_brackets_on_the_map_and_the_plan(desk, style):
    ui = await desk(drawn_pack(WARD), style=style)
    assert "(&)" in ui.text
    await ui.press("m")
    inside = ui.text[ui.text.index("Floor 1  Lobby") : ui.text.index("Esc back")]
    assert "(&)" in inside


async def test_marks_that_share_a_square_share_a_sign_and_a_card(desk):
    ui = await desk(drawn_pack(WARD))
    (doctor,) = ui.view.marks
    ui.view.marks += (Mark("gear", "kind.vest", doctor.at),)
    await ui.press("hover:" + ui.where("(&])"))
    assert all(one in ui.text for one in ("Somewhere about here", "Favour: House call", "vest"))


async def test_no_sign_covers_what_is_in_sight(desk):
    ui = await desk(drawn_pack(WARD))
    crowd = [Mark("enemy", "kind.lookout", (x, 2)) for x in (2, 7) for _ in range(7)]
    ui.view.marks = tuple(crowd)
    in_the_room, beyond = ui.app.run.mark_signs()
    assert (in_the_room.glyphs, len(beyond.glyphs)) == ((), 7)
    assert not any(has(ui.view.sight, cell(*at)) for at, _ in beyond.glyphs)


async def test_the_look_cursor_stops_on_a_mark_explains_it_and_sets_out(desk):
    ui = await desk(drawn_pack(WARD))
    (mark,) = ui.view.marks
    await ui.press("x", "tab")
    assert "Doctor somewhere about here Favour: House call." in prose(ui)
    await ui.press("enter")
    assert ui.app.run.last_sent == Explore(hands_off=True, toward=mark.at)


async def test_the_list_has_marks_first_with_favours_and_signs(desk):
    ui = await desk(signed(FORK.replace("@.", "@&"), "@.", fork=True))
    await ui.press("G")
    rows, say = [line.removeprefix("> ") for line in ui.speak()][-9:], ui.app.context.say
    rows = rows[rows.index("Go to") + 1 :]
    assert rows[0] == "Doctor, about 6 east, House call"
    assert rows[3].startswith("Doctor, 1 step, east")
    for sign in ui.view.place.signs:
        names = say(f"prize.{sign.prize}.name"), say(f"tower_rule.{sign.hazard}.name")
        assert any("+{} !{}".format(*names) in row for row in rows[1:3])


async def test_enter_goes_the_rest_of_the_way_to_a_chosen_mark(desk):
    ui = await desk(drawn_pack(WARD))
    (mark,) = ui.view.marks
    await ui.press("G", "enter")
    assert ui.app.run.last_sent == Explore(hands_off=True, toward=mark.at)
    assert (ui.view.marks, ui.view.tally.rescued) == ((), 0)
    assert ("Enter goes the rest" in ui.text, "Enter keep going" in ui.text) == (True, True)
    await ui.press("enter")
    assert (ui.view.tally.rescued, "keep going" in ui.text) == (1, False)


async def test_after_a_click_on_a_mark_the_list_selects_its_subject(desk):
    ui = await desk(drawn_pack(WARD.replace("@...", "@&..")))
    await ui.click("(&)", dx=1)
    await ui.press("G", "enter")
    assert ui.app.run.last_sent == Travel((14, 3))


async def test_another_journey_puts_the_mark_out_of_mind(desk):
    ui = await desk(drawn_pack(WARD))
    await ui.press("G", "enter", "tile:1,1", "enter")
    assert (ui.view.at, ui.view.tally.rescued) == ((1, 1), 0)


async def test_the_surveys_tell_of_marks(desk):
    ui = await desk(signed(FORK, "@.", fork=True))
    ui.view.marks += (Mark("enemy", "kind.lookout", (7, 2)),)
    ui.speak()
    await ui.press("I", "O", "V")
    said = ui.speak()
    assert "Doctor, marked: about 6 east. Favour: House call." in said
    assert "Lookout, marked: about 6 east." in said
    assert sum("marked" in line and "Hazard: " in line for line in said) == 2
    await ui.press("G")
    assert "Lookout" not in " ".join(ui.speak())
