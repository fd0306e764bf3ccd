"""The cross-section: on arrival, on its key and in the recap."""

import pytest
from msgspec.structs import replace

from tests.support.build_screens import drawn, generous, prose
from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import CLIMB, believe, room, sit
from tests.support.towers import act
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_protocol.actions import Move, Stairs
from walkup_protocol.view import Climb, Crew, Lieutenant, Mate, Storey
from walkup_server.content.loader import built_in

TITLE = "─ The climb ─"


async def upstairs(desk, pack, **options):
    ui = await desk(pack, **options)
    await ui.press("l", "<")
    drawn(ui)
    return ui


async def test_it_greets_a_new_floor_and_the_next_key_is_played(desk):
    ui = await upstairs(desk, drawn_pack("@<", "@.."))
    assert (ui.screen, TITLE in ui.text, "23:00 Basement" in ui.text) == ("Play", True, True)
    assert "Floor 2, where you are: 23:00 Basement" in ui.speak()
    await ui.press("l")
    assert (drawn(ui), ui.view.at, TITLE in ui.text) == ("Play", (2, 1), False)


@pytest.mark.parametrize("by_click", [False, True])
async def test_esc_or_a_click_on_it_only_closes_it(desk, by_click):
    ui = await upstairs(desk, drawn_pack("@<", "@.."))
    await ui.press("click:" + ui.where(TITLE, dy=2) if by_click else "esc")
    assert (drawn(ui), ui.view.at, TITLE in ui.text) == ("Play", (1, 1), False)


async def test_an_offer_waits_until_it_is_closed(desk):
    ui = await upstairs(desk, generous("@<", "@.."))
    assert (drawn(ui), TITLE in ui.text) == ("Play", True)
    await ui.press("esc")
    assert (drawn(ui), TITLE in ui.text) == ("Offer", False)


async def test_keys_typed_ahead_are_played_as_if_it_were_not_there(desk):
    ui = await desk(drawn_pack("@<", "@.."))
    await ui.press("l")
    for key in ("<", "l", "esc"):
        ui.app.press(key, ui.now)
        drawn(ui)
    while ui.remote.waiting:
        await ui.receive()
        drawn(ui)
    assert (ui.view.at, "Back to the game" in ui.text) == ((2, 1), True)


async def test_it_greets_a_floor_only_once(desk):
    ui = await upstairs(desk, drawn_pack("@<", "@.."))
    for key in "><":
        await ui.press(key)
        assert (drawn(ui), TITLE in ui.text) == ("Play", False)
    assert ui.view.place.floor == 2


async def test_it_stays_away_from_a_fight_and_gives_way_to_a_partys(desk):
    ui = await upstairs(desk, drawn_pack("@<", "@...g", g=enemy("bruiser", "e")))
    assert TITLE not in ui.text
    ui = await upstairs(desk, drawn_pack("@<", "@.."))
    ui.view.crew = Crew(0, 0, (Mate(0, 2, (1, 1), 9, 9, "ready"),), engaged=True)
    assert (drawn(ui), TITLE in ui.text) == ("Play", False)


async def test_a_watcher_gets_it_only_by_asking(hosted):
    await hosted.open(drawn_pack("@<", "@.."))
    ada, ui = await hosted.player(), await sit(hosted)
    await ui.choose("ada")
    await act(ada, Move("e"), Stairs("up"))
    await ui.until("Floor 2")
    assert (drawn(ui), TITLE in ui.text) == ("Play", False)
    await ui.press("S")
    assert "23:00 Basement" in ui.text


def far_up(ui, floors, floor):
    storeys = [Storey(n, "executive", 240 - n, "tricks", "sprinkler_test") for n in range(floor)]
    posts = [floors // 4, floors // 2 + 1, floors - 1]
    lieutenants = tuple(Lieutenant("comptroller", n, "danger_money", "waiting") for n in posts)
    ui.view.climb = Climb(tuple(replace(o, floor=o.floor + 1) for o in storeys), lieutenants)
    believe(ui, place={"floor": floor, "floors": floors})


@pytest.mark.parametrize("size", [SMALLEST, NARROWEST, (120, 36)])
@pytest.mark.parametrize(("floors", "floor"), [(8, 2), (8, 6), (8, 8), (30, 2), (30, 17), (30, 30)])
async def test_any_tower_fits_from_roof_to_ground_and_leaves_the_player_in_view(
    desk, size, floors, floor
):
    ui = await desk(drawn_pack("@" + "." * 19), size=size)
    far_up(ui, floors, floor)
    ui.app.run.shows_section = True
    for part in ("┴", f"{floor} │■ @", "╧══", "@··"):
        assert part in ui.text.replace("│ ■ ■ @", "│■ @").replace("@ · · ", "@··"), ui.text


async def test_its_key_shows_the_route_the_lieutenants_the_rules_the_plan_and_the_heat(desk):
    ui = await desk(room(), size=(100, 50))
    believe(ui, place={"floor": 2, "floors": 8}, tally={"tower_rules": ("blackout",)})
    ui.view.climb = replace(CLIMB, heat_rules=("paired_patrols",))
    await ui.press("S")
    say = ui.app.context.say
    for text in (prose(ui), " ".join(ui.speak())):
        for part in (
            "23:08 Atrium",
            "+Medical stores",
            "Bailiff beaten (Barricades)",
            "Actuary fell back here (Mined loot)",
            "Broker waits (Danger money)",
            "His plan: The getaway",
            say("tower_rule.blackout.about"),
            say("tower_rule.danger_money.about"),
            say("tower_rule.paired_patrols.about"),
            "keep moving",
        ):
            assert part in text
    await ui.press("S")
    assert ui.screen == "Play"


@pytest.mark.parametrize("size", [SMALLEST, (120, 36)])
async def test_the_recap_has_it(desk, size):
    ui = await upstairs(desk, drawn_pack("@<", "@g", g=enemy("bruiser")), size=size)
    while not ui.view.summary:
        await ui.press(".")
    await ui.press("enter")
    assert all(part in ui.text for part in ("23:00 Lobby", "23:00 Basement", "The last wounds"))
    await ui.press("S")
    assert ui.screen == "ClimbPage"


@pytest.mark.parametrize(("game", "is_told"), [("tower", True), ("outbreak", False)])
async def test_help_explains_it_only_in_a_game_that_has_it(desk, game, is_told):
    ui = await desk(built_in(game))
    await ui.press("?")
    said = ui.speak()
    for title in ("The clock", "Marks and signs", "Favours", "Lieutenants"):
        assert (title in said) == is_told
