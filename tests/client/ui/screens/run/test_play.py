"""The play screen: keys become commands."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.screens import sit
from tests.support.towers import act
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.actions import Move, Wait
from walkup_protocol.messages import Join, Snapshot


async def test_walking_into_furniture_and_using_it_offers_what_it_allows(desk):
    ui = await desk(drawn_pack("+@t."))
    await ui.press("l", "e")
    assert all(verb in ui.text for verb in ("Vault the table", "Flip the table", "Push the table"))
    await ui.choose("Vault")
    assert ui.view.at == (4, 1)


async def test_a_watcher_has_look_map_pack_history_and_the_next_run_in_their_own_size(hosted):
    ada, _ = await hosted.player(), await hosted.player("bob")
    await act(ada, *[Move("n")] * 4)
    ui = await sit(hosted, size=(120, 40))
    while "► ada" not in ui.text:
        await ui.press("down")
    await ui.press("enter", "k", ".", "f")
    assert "Watching ada" in ui.text.split("\n")[39]
    assert (ui.view.tiles, ui.view.turn) == (ada.mirror.tiles, 4)
    for key, text in (
        ("x", "move cursor"),
        ("m", "Floor 1  Lobby"),
        ("i", "First aid"),
        ("M", "without a sound"),
    ):
        await ui.press(key)
        assert text in ui.text
        await ui.press("esc")
    await ui.press("tab")
    assert "Watching bob" in ui.text


async def test_a_key_pressed_too_early_is_kept_and_one_key_follows(hosted):
    await hosted.open(drawn_pack("@....g\n......", g=enemy("lookout", "e")))
    ann, bob = await sit(hosted, "ann"), await hosted.visit("bob")
    await ann.choose("New party")
    await ann.press("enter")
    await ann.until("/join/")
    await bob.ask(Join(ann.remote.party.invite), Snapshot)
    await ann.until("Here now: ann, bob")
    await ann.press("enter", ".", ".")
    await ann.until("to move 30s")
    assert "Waiting for bob. Your key is kept." in ann.text
    await act(bob, Wait())
    while ann.view.state != "waiting" or ann.view.turn < 1:
        await ann.receive()
    await ann.press("F")
    assert ann.view.order == "follow"


async def test_several_things_to_use_are_a_choice(desk):
    ui = await desk(drawn_pack("+@&"))
    await ui.press("e")
    assert "Untie the doctor" in ui.text
    await ui.press("down", "enter")
    assert (ui.view.tally.rescued, ui.view.terrain(ui.view.here - 1).id) == (0, "open_door")


async def test_text_mode_names_what_stops_a_step(desk):
    ui = await desk(drawn_pack("@="))
    ui.app.context.prefer(Preferences(text_mode=True))
    ui.speak()
    await ui.press("l")
    assert ui.speak() == ["The glass is in the way."]


async def test_a_lesson_stops_asking_for_a_takedown_once_he_is_down(desk):
    pack = drawn_pack("@g..", g=enemy("lookout", "e"))
    ((name, zone),) = pack.zone.items()
    plan = replace(zone.plan, lessons={"takedown": (1, 1, 4, 1)})
    ui = await desk(replace(pack, zone={name: replace(zone, plan=plan)}))
    assert "Walk into him from behind" in ui.text
    await ui.press("l")
    assert "Walk into him from behind" not in ui.text
    assert "Go on through the far door" in ui.text


async def test_one_key_waits_until_something_happens_and_any_other_stops_it(desk):
    ui = await desk(drawn_pack("@.."))
    await ui.press("R")
    assert (ui.view.turn, "nothing happens" in ui.text) == (30, True)
    ui.app.press("R", 10)
    await ui.until("Any key stops")
    ui.app.press("l", 11)
    await ui.settle()
    assert (ui.view.at, ui.view.turn < 60) == ((1, 1), True)


async def test_one_key_heals_and_the_hints_offer_it(desk):
    ui = await desk(drawn_pack("@g", g=enemy("bruiser")))
    await ui.press("T")
    assert "You are not hurt" in ui.text
    while "T HEAL" not in ui.text:
        await ui.press(".")
    low = ui.view.vitals.health
    await ui.press("T")
    assert ui.view.vitals.health > low


async def test_exploring_names_what_it_stops_beside(desk):
    ui = await desk(drawn_pack("@...&"))
    await ui.press("o")
    assert "You stop beside the doctor" in ui.text


async def test_an_arrow_that_is_given_to_an_action_still_moves_in_menus(desk):
    ui = await desk(drawn_pack("@.."))
    ui.app.context.prefer(Preferences(keys={"wait": ("down",), "help": ("up",)}))
    await ui.press("down", "esc", "down", "down", "up")
    assert (ui.view.turn, "► Settings" in ui.text) == (1, True)
