"""The way to the stairs, and their signs."""

import pytest

from tests.support.build_screens import in_language, prose
from tests.support.drawn import drawn_pack, enemy, item, tile
from tests.support.screens import FORK, believe, signed
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_protocol.view import Route, Task

PLAIN_FORK = FORK.replace("&", ".")
TIME_LOCK = Task("hold_out", 1, bars=True, terrain="time_lock")


def meanings(ui, sign):
    say = ui.app.context.say
    return say(f"prize.{sign.prize}.about"), say(f"tower_rule.{sign.hazard}.about")


async def climb(ui):
    for _ in range(5):
        if ui.view.place.floor == 1:
            await ui.press("<")
            assert ui.screen == "Play"
    return ui.view.climb.storeys[1]


async def test_with_the_stairs_unseen_the_key_heads_for_their_mark_and_tells_the_sign(desk):
    ui = await desk(signed(PLAIN_FORK.replace("S", "."), "@."))
    await ui.press("<")
    assert (ui.view.at != (1, 1), "Prize: " in ui.text) == (True, True)
    assert (await climb(ui)).floor == 2


@pytest.mark.parametrize("which", [0, 1])
async def test_a_fork_is_asked_about_once_and_each_way_keeps_its_signs_promise(desk, which):
    ui = await desk(signed(PLAIN_FORK, "@.", fork=True))
    sign = ui.view.place.signs[which]
    await ui.press("<")
    assert "Not seen yet" in ui.text
    await ui.press(*["down"] * which, "enter")
    above = await climb(ui)
    assert (above.prize, above.hazard) == (sign.prize, sign.hazard)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_the_question_holds_the_longest_signs_whole(desk, size, language):
    ui = await in_language(await desk(signed(FORK, "@.", fork=True), size=size), language)
    signs = Route("unfinished", "tricks", "tripwires"), Route("security", "guests", "searchlight")
    believe(ui, place={"signs": signs})
    await ui.press("<")
    assert all(text in prose(ui) for sign in signs for text in meanings(ui, sign))
    assert ui.app.context.say("terrain.service_stairs.name") in prose(ui)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_a_barred_fork_says_so_and_keeps_every_answer_in_view(desk, size, language):
    pack = signed(FORK.replace("@...", "@..T"), "@.", fork=True, T=tile("time_lock"))
    ui = await in_language(await desk(pack, size=size), language)
    signs = Route("unfinished", "tricks", "tripwires"), Route("security", "guests", "searchlight")
    believe(ui, place={"signs": signs}, tally={"task": TIME_LOCK})
    await ui.press("<")
    say = ui.app.context.say
    for word in ("refusal.barred", "terrain.time_lock.name", "terrain.service_stairs.name"):
        assert say(word) in prose(ui), ui.text
    assert all(text in prose(ui) for sign in signs for text in meanings(ui, sign)), ui.text


@pytest.mark.parametrize("steps", ["", "l"])
@pytest.mark.parametrize(
    ("mark", "task", "end"),
    [
        (tile("time_lock"), TIME_LOCK, (5, 1)),
        (item("stair_key"), Task("find_key", 1, bars=True), (6, 1)),
    ],
)
async def test_barred_stairs_offer_the_way_to_what_opens_them(desk, mark, task, end, steps):
    ui = await desk(drawn_pack("@<...X", "@.", X=mark))
    await ui.press(*steps)
    believe(ui, tally={"task": task})
    await ui.press("<")
    assert "The stairs are shut" in prose(ui)
    await ui.press("enter")
    assert ui.view.at == end


async def test_whoever_chooses_barred_stairs_anyway_is_told_but_not_asked_again(desk):
    ui = await desk(drawn_pack("T@...<", "@.", T=tile("time_lock")))
    believe(ui, tally={"task": TIME_LOCK})
    await ui.press("<", "down", "enter", "h", "h")
    believe(ui, tally={"task": TIME_LOCK})
    await ui.press("<")
    assert (ui.screen, ui.view.at, "Start the time lock." in prose(ui)) == ("Play", (6, 1), True)


async def test_each_sign_is_on_its_own_card_and_shown_underfoot(desk):
    ui = await desk(signed("S.@.<", "@.", fork=True))
    main, service = ui.view.place.signs
    await ui.press("x", "l", "l")
    assert all(text in prose(ui) for text in meanings(ui, main))
    await ui.press("esc", "h", "h")
    for text in (prose(ui), " ".join(ui.speak())):
        assert all(one in text for one in meanings(ui, service))


async def test_in_a_fight_the_sign_underfoot_is_brief(desk):
    ui = await desk(signed("@<...g", "@.", g=enemy("bruiser", "e")))
    await ui.press("l")
    (line,) = ui.app.describe().layers[0].card
    assert "Hazard: " in line[0].text


async def test_a_sign_that_has_been_in_view_costs_no_key(desk):
    ui = await desk(signed("@<", "@."))
    await ui.press("l", "<")
    assert ui.view.place.floor == 2


async def test_a_key_that_outruns_the_sign_asks_first(desk):
    ui = await desk(signed("@+<", "@."))
    for key in "lll<":
        ui.app.press(key, ui.now)
    await ui.settle()
    assert (ui.screen, ui.view.place.floor) == ("StairsQuestion", 1)
    assert all(text in prose(ui) for text in meanings(ui, ui.view.place.signs[0]))
    await ui.press("enter")
    assert ui.view.place.floor == 2
