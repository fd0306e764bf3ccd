"""Choosing a perk, and using it."""

import pytest
from msgspec.structs import replace

from tests.support.build_screens import drawn, generous, in_language, prose, suppose
from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import playing, room
from walkup_client.displays.cells.hud.layout import NARROWEST, SMALLEST
from walkup_client.ui.input.keys import HELD
from walkup_protocol.actions import Ability
from walkup_protocol.view import Crew, Mate
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark


async def test_a_perk_is_chosen_from_a_menu_and_its_ability_used(desk):
    pack = drawn_pack("U@....", U=Mark(terrain="strongbox", container="first_aid_station"))
    ui = await desk(replace(pack, perk={"slide": pack.perk["slide"]}))
    await ui.press("h", "z")
    assert "in silence" in ui.text
    await ui.press("enter", "z", "enter", "l")
    assert ui.view.at == (5, 1)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("size", [SMALLEST, NARROWEST])
async def test_the_offer_shows_the_whole_of_even_the_longest_descriptions(desk, size, language):
    ui = await in_language(await desk(room(), size=size), language)
    say = ui.app.context.say
    by_length = sorted(ui.view.catalogue.perks, key=lambda one: len(say(f"perk.{one}.about")))
    suppose(ui, offer=tuple(by_length[-3:]))
    await ui.press("z")
    for name in by_length[-3:]:
        assert say(f"perk.{name}.about") in prose(ui)


async def test_the_offer_tells_family_capstone_cost_combinations_and_effects(desk):
    ui = await desk(room())
    suppose(ui, perks=("bad_news",), offer=("listen", "soft_target", "high_noon"))
    await ui.press("z")
    say, spoken = ui.app.context.say, " ".join(ui.speak())
    cost = ui.view.catalogue.perks["listen"].stamina
    for text in (prose(ui), spoken):
        assert f"Ghost, {cost} stamina" in text
        assert "Cowboy, capstone" in text
        assert f"Combines with {say('perk.bad_news.name')} (shaken)." in text
        assert f"Focused: {say('effect.focused.about')}" in text
        assert all(say(f"perk.{one}.about") in text for one in ui.view.vitals.offer)


async def test_a_digit_or_a_click_selects_and_only_enter_or_a_second_click_takes(desk):
    ui = await desk(generous("@<", "@."))
    _, second, third = ui.view.vitals.offer
    await ui.press("z", "2")
    assert (ui.app.screens[-1].selected, ui.view.vitals.perks) == (second, ())
    for _ in range(2):
        await ui.click(ui.app.context.say(f"perk.{third}.name") + "  ", dy=1)
    assert ui.view.vitals.perks == (third,)


async def test_the_offer_opens_by_itself_once_on_each_floor(desk):
    ui = await desk(generous("@<", "@."))
    assert drawn(ui) == "Offer"
    await ui.press("esc", "l")
    assert (drawn(ui), "A perk is waiting" in ui.text) == ("Play", True)
    await ui.press("<")
    drawn(ui)
    await ui.press("esc")
    assert (ui.view.place.floor, drawn(ui)) == (2, "Offer")


@pytest.mark.parametrize("is_guarded", [False, True])
async def test_a_perk_that_is_earned_midway_is_offered_once_no_fight_is_on(hosted, is_guarded):
    await hosted.open(drawn_pack("@.g" if is_guarded else "@..", g=enemy("lookout", "e")))
    ui = await playing(hosted)
    assert drawn(ui) == "Play"
    next(iter(hosted.tower.registry.live.values())).match.run.seats[0].perks_owed = 1
    await ui.press("l")
    if is_guarded:
        assert (drawn(ui), bool(ui.view.vitals.offer)) == ("Play", True)
        await ui.press("l")
    assert drawn(ui) == "Offer"
    await ui.press("esc", ".")
    assert drawn(ui) == "Play"


@pytest.mark.parametrize(("game", "is_told"), [("tower", True), ("outbreak", False)])
async def test_help_says_that_rescues_earn_perks_only_where_they_do(desk, game, is_told):
    ui = await desk(built_in(game))
    await ui.press("?")
    assert ("earns everyone a perk" in " ".join(ui.speak())) == is_told


async def test_the_offer_stays_shut_with_an_enemy_in_view(desk):
    ui = await desk(generous("@...g", g=enemy("bruiser", "e")))
    assert ui.view.vitals.offer
    assert drawn(ui) == "Play"


async def test_the_offer_stays_shut_in_the_tutorial(desk):
    ui = await desk(generous("@."))
    ui.view.tally = replace(ui.view.tally, lesson="walk")
    assert drawn(ui) == "Play"


async def test_the_offer_stays_shut_in_a_partys_fight_and_gives_way_to_one(desk):
    ui = await desk(generous("@."))
    ui.view.crew = Crew(0, 0, (Mate(0, 1, (1, 1), 9, 9, "ready"),))
    assert drawn(ui) == "Offer"
    ui.view.crew = replace(ui.view.crew, engaged=True)
    assert drawn(ui) == "Play"
    ui.view.crew = replace(ui.view.crew, engaged=False)
    assert drawn(ui) == "Offer"


async def test_keys_typed_ahead_of_the_offer_are_played_and_pick_nothing(desk):
    ui = await desk(generous("@<", "@.."))
    drawn(ui)
    await ui.press("esc", "l")
    for key in ("<", "l", "enter"):
        ui.app.press(key, ui.now)
        drawn(ui)
    while ui.remote.waiting:
        await ui.receive()
        drawn(ui)
    await ui.press("esc")
    assert (drawn(ui), ui.view.at, ui.view.vitals.perks) == ("Offer", (2, 1), ())


@pytest.mark.parametrize("key", ["enter", HELD + "enter"])
async def test_a_held_enter_picks_nothing(desk, key):
    ui = await desk(generous("@."))
    ui.app.press("enter", ui.now)
    drawn(ui)
    ui.now += 0.6
    for _ in range(60):
        ui.now += 0.03
        ui.app.press(key, ui.now)
        assert drawn(ui) == "Offer"
    await ui.press("enter")
    assert len(ui.view.vitals.perks) == 1


async def test_an_enter_that_comes_with_the_offer_picks_nothing(desk):
    ui = await desk(generous("@."))
    drawn(ui)
    ui.app.press("enter", ui.now + 0.2)
    assert (ui.screen, ui.remote.waiting) == ("Offer", False)


async def test_in_a_fight_each_ability_is_two_keys_away_even_with_an_offer_waiting(desk):
    ui = await desk(generous("@...g", g=enemy("bruiser", "e")))
    suppose(ui, perks=("momentum", "slide", "listen"))
    await ui.press("z", "enter")
    assert ui.screen == "_Which"
    await ui.press("esc", "z")
    assert "Choose a perk" in ui.text
    await ui.press("2")
    assert ui.app.run.last_sent == Ability("listen")


async def test_one_offer_follows_another_that_was_put_off(desk):
    ui = await desk(generous("@<", "@."))
    await ui.press("l", "<")
    drawn(ui)
    await ui.press("esc")
    for _ in range(2):
        assert drawn(ui) == "Offer"
        await ui.press("enter")
    assert (drawn(ui), len(ui.view.vitals.perks)) == ("Play", 2)
